"""Every type but names keeps its shape."""

import ipaddress
import json
import re
from datetime import date, datetime

import phonenumbers
import pytest
from faker import Faker
from stdnum import iban, luhn
from stdnum.br import cpf
from stdnum.cn import ric
from stdnum.de import idnr
from stdnum.in_ import aadhaar, pan
from stdnum.jp import in_ as my_number
from stdnum.mx import curp, rfc
from stdnum.pl import pesel
from stdnum.tr import tckimlik
from stdnum.us import ssn

from streamer import lang, pii
from streamer.spans import Mention
from streamer.surrogates.kinds.places import places
from streamer.surrogates.lexicon import lexicon
from streamer.text import fold


def pattern(text):
    return re.sub("[a-z]", "a", re.sub("[A-Z]", "A", re.sub(r"\d", "0", text)))


def sample(locale, method, count=60, **options):
    faker = Faker(locale)
    faker.seed_instance(3)
    return [getattr(faker, method)(**options) for _ in range(count)]


@pytest.mark.parametrize(
    ("type", "values", "scheme"),
    [
        ("CARD", sample("en_US", "credit_card_number"), luhn),
        ("ACCOUNT", ["4111111111111111"], luhn),
        ("IBAN", sample("de_DE", "iban") + sample("en_GB", "iban"), iban),
        ("IBAN", [*sample("es_ES", "iban"), "ES9121000418450200051332", "BE71096123456769"], iban),
        ("ID", sample("en_US", "ssn"), ssn),
        ("ID", ["390.533.447-05"], cpf),
        ("ID", ["44051401359"], pesel),
        ("ID", ["17291716060"], tckimlik),
        ("ID", sample("en_IN", "aadhaar_id"), aadhaar),
        ("ID", sample("es_MX", "curp"), curp),
        ("ID", sample("es_MX", "rfc"), rfc),
        ("ID", ["11010519491231002X"], ric),
        ("ID", ["36574261809"], idnr),
        ("ID", ["ABCPE1234F"], pan),
        ("ID", ["621498320257"], my_number),
    ],
)
def test_a_valid_number_gets_a_valid_one(fake, type, values, scheme):
    valid = [value for value in values if scheme.is_valid(value)]
    assert valid
    for value in valid:
        surrogate = fake(type, value)
        assert scheme.is_valid(surrogate)
        assert len(surrogate) == len(value)
        assert surrogate[-4:] != value[-4:]


@pytest.mark.parametrize("region", ["US", "IN", "DE", "MX", "JP", "CN", "GB"])
def test_a_phone_keeps_its_country_and_is_one_entity_in_both_forms(fake, region):
    number = phonenumbers.example_number_for_type(region, phonenumbers.PhoneNumberType.MOBILE)
    forms = (phonenumbers.PhoneNumberFormat.INTERNATIONAL, phonenumbers.PhoneNumberFormat.NATIONAL)
    written = [phonenumbers.format_number(number, form) for form in forms]
    fakes = [fake("PHONE", text) for text in written]
    assert list(map(pattern, fakes)) == list(map(pattern, written))
    abroad, at_home = (phonenumbers.parse(text, region) for text in fakes)
    assert abroad == at_home != number
    assert abroad.country_code == number.country_code
    assert phonenumbers.is_valid_number(abroad) or region == "GB"  # whose reserved mobiles count as invalid


def test_the_same_digits_get_one_surrogate_under_any_type(fake):
    types = ("ACCOUNT", "ID", "CARD", "PHONE", "SECRET", "USERNAME", "BADGE")
    assert len({fake(type, "04155550132") for type in types}) == 1


@pytest.mark.parametrize(
    ("type", "text", "shape"),
    [
        ("PHONE", "(415) 555-0132 ext. 12", r"\(\d{3}\) 555-\d{4} ext\. \d\d"),
        ("PHONE", "０９０－０４２８－７３１６", "０９０－[０-９]{4}－[０-９]{4}"),
        ("CARD", "XXXX-XXXX-XXXX-1234", r"XXXX-XXXX-XXXX-\d{4}"),
        ("ADDRESS", "XXX-XX-9957", r"XXX-XX-\d{4}"),
        ("ACCOUNT", "EMP35475", r"EMP\d{5}"),
        ("ACCOUNT", "LEE35475", r"(?!LEE)[A-Z]{3}\d{5}"),
        ("BADGE", "ab-12-Cd", r"[a-z]{2}-\d\d-[A-Z][a-z]"),
        ("EMAIL", "Lori74@green.com", r"[A-Z][a-z]+\d\d@example\.(com|org|net)"),
        ("EMAIL", "b@a-long-company-name.co.uk", r"[a-z]@[a-z]+\.example\.(com|org|net)"),
        ("USERNAME", "@xtucker_9", r"@[a-z]+_\d"),
        ("IP", "::ffff:198.51.100.214", r"::ffff:2[45]\d(\.\d+){3}"),
        ("IP", "192.168.1.7:8080", r"10(\.\d+){3}:8080"),
        ("IP", "[2a02:8071::17]:443", r"\[2001:db8::\w+\]:443"),
        ("MAC", "AA-BB-CC-00-11-22", "02(-[0-9A-F]{2}){5}"),
        (
            "URL",
            "https://www.quill.net/~tamsin/cv.pdf",
            r"https://www\.\w+\.example\.(com|org|net)/~(?!tam)\w{6}/\w\w\.pdf",
        ),
        (
            "ADDRESS",
            "8264 Larkmoor Dr, Apt 17C, Duluth, MN 55811",
            r"\d{4} \w+ Dr, Apt \d\d[A-Z], \w+, [A-Z]{2} \d{5}",
        ),
        ("ADDRESS", "Hauptstraße 5\n10115 Berlin", r"(?!Haupt)\w+straße \d\n\d{5} (?!Berlin)\w+"),
        ("ADDRESS", "H.No. 341, Tilak Marg, Udupi-759315", r"H\.No\. \d{3}, \w+ Marg, \w+-\d{6}"),
        ("ADDRESS", "山口県川崎市上野27丁目11番", r"(?!山口)\w+[都道府県](?!川崎)\w+市\w+\d\d丁目\d\d番"),
        ("ADDRESS", "深圳市南山区科技路88号", r"(?!深圳)\w+市\w+区\w+路\d\d号"),
        ("DATE", "昭和50年11月23日", r"昭和\d\d年\d\d?月\d\d日"),
        ("DATE", "5. März 1980", r"\d\d?\. [A-Z]\w+ 19\d\d"),
    ],
)
def test_shape(fake, type, text, shape):
    surrogate = fake(type, text)
    assert re.fullmatch(shape, surrogate)
    assert surrogate != text


def test_an_address_is_one_entity_and_keeps_no_name_or_number(fake):
    surrogate = fake("ADDRESS", "12 Park Avenue, Lake Forest, IL 60045")
    assert not set(re.findall(r"\w+", surrogate)) & {"12", "Park", "Lake", "Forest", "IL", "60045"}
    shouted = fake("ADDRESS", "12 PARK AVE LAKE FOREST IL 60045")
    assert shouted == surrogate.upper().replace("AVENUE", "AVE").replace(",", "")


@pytest.mark.parametrize(
    ("type", "text", "shape"),
    [
        (
            "ADDRESS",
            "7 Quarry Road, Lake Elsmere, GU 96910",
            r"\d \w+ Road, (Port|Fort|Mount|New) \w+, [A-Z]{2} \d{5}",
        ),
        ("ADDRESS", "山东省济南市魏都东风路9号", r"[^省]+省[^省]+号"),
        ("ADDRESS", "西藏自治区拉萨市东风路9号", r"[^省]+省[^省]+号"),
        ("ADDRESS", "Grand Marais, MN 55604", r"(Lake|Port|Fort|Mount|New) \w+, [A-Z]{2} \d{5}"),
        ("ADDRESS", "Oakhurst GmbH", r"(?!Oakhurst)\w+ GmbH"),
        ("PERSON", "Oakhurst LLC", r"(?!Oakhurst)\w+ LLC"),
        ("ACCOUNT", "XXX-XX", "XXX-XX"),
        ("ACCOUNT", "CLAIM-204861", r"CLAIM-(?!204861)\d{6}"),
    ],
)
def test_what_is_only_form_keeps_its_role(fake, type, text, shape):
    assert re.fullmatch(shape, fake(type, text))


def test_a_state_and_a_zip_code_outweigh_a_foreign_street_word(fake):
    town, state = re.fullmatch(
        r".*, (\w+), (\w\w) \d{5}", fake("ADDRESS", "52 Marlow Rue, Elsmere, KY 41018")
    ).groups()
    assert town.lower() in places("en_US").towns.likelihoods
    assert state in places("en_US").region_codes


def test_a_japanese_town_lies_in_its_prefecture(fake):
    region, town = re.match("(.{2,3}[都道府県])(.+?)市", fake("ADDRESS", "岐阜県多治見市笠原3丁目")).groups()
    assert town in lang.locales()["ja_JP"].regions[region]


def test_a_street_that_is_named_after_someone_keeps_a_given_name(fake):
    given = fake("ADDRESS", "Claudia-Zetkin-Straße 5, 10115 Berlin").partition("-")[0]
    assert given.lower() in lexicon("de_DE").given_likelihoods


def test_an_address_for_mail_keeps_its_locale(fake):
    assert fake("EMAIL", "klaus@firma.de").partition("@")[0] in map(fold, lexicon("de_DE").given_likelihoods)
    assert (
        fake("USERNAME", "wei88", context="用户登录").rstrip("0123456789")
        in lexicon("zh_Latn").given_likelihoods
    )


def test_ip_addresses_are_reserved_and_distinct(surrogates):
    addresses = {*sample("en_US", "ipv4_public", 2000), *sample("en_US", "ipv6", 200)}
    fakes = surrogates.assign([Mention("IP", address) for address in addresses])
    assert len(set(fakes)) == len(addresses)
    for old, new in zip(map(ipaddress.ip_address, addresses), map(ipaddress.ip_address, fakes), strict=True):
        assert new.version == old.version
        assert not new.is_global


FORMATS = ["%Y-%m-%d", "%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y", "%B %d, %Y", "%d-%b-%Y", "%Y%m%d", "%A, %d %B %Y"]


@pytest.mark.parametrize("day", [date(2001, 4, 3), date(2001, 12, 31), date(1984, 2, 29), date(1970, 6, 6)])
def test_a_date_is_one_date_in_every_format(fake, day):
    [new] = {datetime.strptime(fake("DATE", day.strftime(form)), form).date() for form in FORMATS}
    assert 0 < abs(new.year - day.year) <= 4
    assert new.month != day.month
    assert new.day != day.day
    assert fake("DATE", day.strftime("%A, %d %B %Y")).startswith(new.strftime("%A"))


def test_a_past_date_stays_in_the_past(fake):
    assert all(fake("DATE", f"{date.today().year - 1}-03-{day}") < str(date.today()) for day in range(13, 29))


@pytest.mark.parametrize("type", pii.TYPES)
def test_a_json_number_stays_a_number(fake, type):
    for number in (
        "4923815702648392",
        "0",
        "7",
        "-12.50",
        "0.0001234567",
        "1.5e10",
        "4.155550132e+21",
        "19871123",
        "14155550132",
    ):
        surrogate = fake(type, number, numeric=True)
        assert json.loads(surrogate) != json.loads(number)
    assert json.loads(fake(type, "e+21", numeric=True)) > 0  # a rule may have matched only a part


def test_short_codes_grow_when_they_run_out(surrogates):
    fakes = surrogates.assign([Mention("ACCOUNT", f"{number:03}") for number in range(1000)])
    assert len(set(fakes)) == 1000
    assert all(fake.isdecimal() for fake in fakes)


@pytest.mark.parametrize(
    "secret", ["ghp_" + "aB3" * 12, "AKIA" + "Q7" * 8, "eyJhbGciOiJub25lIn0.eyJhIjoxfQ.c2ln"]
)
def test_a_fake_secret_has_no_vendors_form(fake, secret):
    assert re.fullmatch(r"example[a-z0-9]{6}x+", surrogate := fake("SECRET", secret))
    assert len(surrogate) == len(secret)
    assert fake("SECRET", secret.swapcase()) != surrogate


def test_a_pem_key_keeps_its_lines_and_loses_its_armour(fake):
    pem = "-----BEGIN KEY-----\n" + "QUJD" * 16 + "\n-----END KEY-----"
    surrogate = fake("SECRET", pem)
    assert list(map(len, surrogate.split("\n"))) == list(map(len, pem.split("\n")))
    assert "-" not in surrogate


def test_a_birth_date_is_the_same_entity_as_a_date(fake):
    assert fake("BIRTH_DATE", "1987-11-23") == fake("DATE", "1987-11-23")


def test_coordinates_keep_their_precision_and_agree_alone_and_in_a_pair(fake):
    latitude, longitude = (
        fake("LOCATION", "48.858370", numeric=True),
        fake("LOCATION", "-122.29", numeric=True),
    )
    assert re.fullmatch(r"4[5-9]\.\d{6} -12[0-4]\.\d\d", f"{latitude} {longitude}")
    assert fake("LOCATION", "(48.85837, -122.29)") == f"({latitude[:-1]}, {longitude})"


def test_coordinates_stay_on_the_globe_and_their_mean_gives_nothing_away(surrogates):
    def fakes(values):
        return list(map(float, surrogates.assign([Mention("LOCATION", value) for value in values])))

    assert fakes(["90.0"])[0] < 90
    assert fakes(["180.0"])[0] < 180
    coarse = [f"{tenths / 10}" for tenths in range(900)]
    assert all(float(old) != new for old, new in zip(coarse, fakes(coarse), strict=True))
    assert sum(fakes([f"45.100{n:03}" for n in range(1000)])) / 1000 == pytest.approx(47.5, abs=0.2)


@pytest.mark.parametrize(
    ("subnet", "kept"),
    [("198.51.100.0/24", 24), ("10.1.2.0/25", 25), ("10.1.2.6/31", 31), ("10.1.2.0/24", 48)],
)
def test_a_whole_subnet_maps_onto_itself_with_no_address_kept(surrogates, subnet, kept):
    addresses = list(map(str, ipaddress.ip_network(subnet)))
    fakes = surrogates.assign([Mention("IP", address, keep_prefix=kept) for address in addresses])
    assert sorted(fakes) == sorted(addresses)
    assert not any(old == new for old, new in zip(addresses, fakes, strict=True))


def test_an_address_that_keeps_a_prefix_is_another_entity(fake):
    assert not fake("IP", "2a02:8071:5::17").startswith("2a02")
    assert re.fullmatch(
        r"\[2a02:8071:5:[\w:]{15,}\]:443", fake("IP", "[2a02:8071:5::17]:443", keep_prefix=48)
    )


@pytest.mark.parametrize(
    ("locale", "text", "shape"),
    [
        ("fr_FR", "12 rue de la Paix, 75002 Paris", r"\d\d rue de la \w+, \d{5} (\w+)"),
        ("it_IT", "Viale Garibaldi 5, 20121 Milano", r"Viale \w+ \d, \d{5} (\w+)"),
        ("pt_BR", "Travessa das Flores, 12, Recife", r"Travessa das \w+, \d\d, (\w+)"),
        ("nl_NL", "Kerkstraat 12, 1012 AB Amsterdam", r"(?!Kerk)\w+straat \d\d, \d{4} [A-Z]{2} (\w+)"),
        ("pl_PL", "ul. Długa 5, 00-950 Warszawa", r"ul\. \w+ \d, \d\d-\d{3} (\w+)"),
        ("tr_TR", "Gül Sok. No:5, Kadıköy", r"\w+ Sok\. No:\d, (\w+)"),
        ("id_ID", "Jl. Sudirman No. 5, Jakarta", r"Jl\. \w+ No\. \d, (\w+)"),
        ("ru_RU", "г. Москва, ул. Тверская, д. 7", r"г\. (\w+), ул\. \w+, д\. \d"),
        ("ar_AA", "12 شارع النيل، القاهرة", r"\d\d شارع \w+، (\w+)"),
        ("vi_VN", "12 đường Lê Lợi, Huế", r"\d\d đường \w+ \w+, (\w+)"),
        ("ko_KR", "서울시 강남구 테헤란로 152", r"(\w+)시 \w+구 \w+로 \d{3}"),
    ],
)
def test_an_address_keeps_its_street_words_and_gets_a_town_of_its_language(fake, locale, text, shape):
    town = re.fullmatch(shape, fake("ADDRESS", text))[1]
    assert town in lang.locales()[locale].towns
    assert town not in text


def test_a_month_of_several_languages_takes_the_one_around_it(fake):
    for code, month, context in [("pt", "de abril de", "eu nasci em"), ("nl", "april", "ik ben geboren op")]:
        for year in range(1980, 1990):
            words = fake("BIRTH_DATE", f"14 {month} {year}", context=context).split()
            assert words[len(words) // 2] in "/".join(lang.packs()[code].months).split("/")


def test_an_address_of_nothing_but_street_words_still_changes(fake):
    assert "Jardim" not in fake("ADDRESS", "Praça Jardim 12")


@pytest.mark.parametrize(
    ("code", "text"),
    [("tr", "14 Nisan 1990"), ("tr", "5 Nisan 1990"), ("pl", "14 kwietnia 1990 r."), ("ar", "14 مارس 1990")],
)
def test_a_date_gets_another_month_of_its_language(fake, code, text):
    day, month, year, *rest = fake("DATE", text).split()
    assert month.lower() in "/".join(lang.packs()[code].months).split("/")
    assert month not in text
    assert 1 <= int(day) <= 28
    assert 0 < abs(int(year) - 1990) <= 4
    assert rest == text.split()[3:]


@pytest.mark.parametrize(
    "text", ["fifth of March nineteen eighty five", "March twelfth, 1985", "thirty-first of May"]
)
def test_a_birth_date_in_words_gets_other_words_of_a_date(fake, text):
    pack = lang.packs()["en"]
    known = re.findall("[a-z]+", " ".join(pack.months + pack.date_words + pack.date_numbers))
    old, new = (re.findall("[a-z]+", each.lower()) for each in (text, fake("BIRTH_DATE", text)))
    assert set(new) <= set(known)
    assert [a for a, b in zip(old, new, strict=True) if a == b] == [a for a in old if a in pack.date_words]


@pytest.mark.parametrize(
    ("type", "form", "shape"),
    [
        ("PHONE", "41573621##", r"4\d\d555\d{4}"),
        ("PHONE", "+44 7400 1234##", r"\+44 7700 900\d{3}"),
        ("PHONE", "020 7123 45##", r"020 7946 0\d{3}"),
        ("PHONE", "06 12 34 56 ##", r"06 39 98 \d\d \d\d"),
        ("PHONE", "+49 30 123456##", r"\+49 30 23125\d{3}"),
        ("CARD", "60110009901394##", r"6011\d{12}"),
        ("CARD", "27209900000000##", r"2720\d{12}"),
        ("IP", "fd12:3456::1##", r"fd(?!12:3456).*"),
        ("IP", "100.70.1.1##", r"100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\..*"),
        ("IP", "169.254.3.1##", r"169\.254\.(?!3\.).*"),
    ],
)
def test_a_number_is_drawn_from_the_range_that_fits_it(surrogates, type, form, shape):
    fakes = surrogates.assign([Mention(type, form.replace("##", f"{n:02}")) for n in range(50)])
    assert [fake for fake in fakes if not re.fullmatch(shape, fake)] == []


def test_a_french_iban_keeps_its_national_key(fake):
    assert int(fake("IBAN", "FR7630006000011234567890189")[4:]) % 97 == 0


ENGLISH_DIGIT = "(?:zero|one|two|three|four|five|six|seven|eight|nine)"


@pytest.mark.parametrize(
    ("type", "text", "shape"),
    [
        ("PHONE", "six one seven double five, oh 3", rf"(?:{ENGLISH_DIGIT},? ){{6}}\d"),
        ("ACCOUNT", "Vier zwo acht", r"(?i:(?:null|eins|zwei|drei|vier|fünf|sechs|sieben|acht|neun) ?){3}"),
        ("PHONE", "幺三九一二三四", "[零一二三四五六七八九]{7}"),
        ("ACCOUNT", "4 3 1 8 7", r"(?:\d ){4}\d"),
        ("USERNAME", "U04R7ZMM4QK", r"U\d\d[A-Z]\d[A-Z]{3}\d[A-Z]{2}"),
        ("BIRTH_DATE", "17 June", r"[12]\d (?!June)[A-Z][a-z]+"),
    ],
)
def test_other_ways_of_giving_a_value_keep_their_shape(fake, type, text, shape):
    assert re.fullmatch(shape, fake(type, text))
    assert fake(type, text) != text


def test_an_address_in_a_host_name_or_a_frame_is_the_same_entity(fake):
    assert fake("IP", "10-84-213-57") == fake("IP", "10.84.213.57").replace(".", "-")
    both = ["3c:22:fb:0a:91:7e", "00:1b:44:11:3a:b7"]
    assert fake("MAC", ":".join(both)) == ":".join(fake("MAC", one) for one in both)


@pytest.mark.parametrize("text", ["48°51'29.6\"N 2°17'40.2\"E", "9°01′05″S, 104°00′00″W"])
def test_degrees_minutes_and_seconds_stay_a_place_in_their_band(fake, text):
    surrogate = fake("LOCATION", text)
    assert surrogate != text
    assert re.sub(r"\d", "0", surrogate) == re.sub(r"\d", "0", text)
    old, new = (re.findall(r"(\d+)°(\d+).(\d+)", each) for each in (text, surrogate))
    for (before, *_), (degrees, minutes, seconds) in zip(old, new, strict=True):
        assert int(degrees) // 5 == int(before) // 5
        assert max(int(minutes), int(seconds)) < 60


@pytest.mark.parametrize(("at", "dot"), [(" at ", " dot "), ("[at]", "."), (" (AT) ", " (DOT) ")])
def test_an_address_that_is_spelled_out_spells_its_surrogate(fake, at, dot):
    def spelled(address):
        return address.replace(".", dot).replace("@", at)

    known = fake("EMAIL", "ines.roth@mail.test")
    assert fake("EMAIL", spelled("ines.roth@mail.test")) == spelled(known)
    assert re.fullmatch(
        rf"\w+{re.escape(spelled('@example.'))}\w+", fake("EMAIL", spelled("odile@mail.test"))
    )
