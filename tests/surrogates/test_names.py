import importlib
import random
import re
import unicodedata
from collections import Counter
from itertools import product

import pytest
from faker import Faker

from streamer.spans import Mention
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.lexicon import lexicon

LOCALES = ["en_US", "en_IN", "de_DE", "es_MX", "ja_JP", "zh_CN"]


def faker_names(locale):
    return importlib.import_module(f"faker.providers.person.{locale}").Provider


def scripts(text):
    return {unicodedata.name(c).replace("-", " ").split()[0] for c in text if c.isalpha()}


def people(locale, count):
    """Distinct people. Faker has too few Han given names, so those are recombined."""
    source, draw = faker_names(locale), random.Random(1)
    given, family = sorted(source.first_names), sorted(source.last_names)
    han, seen = sorted(set("".join(given))), {}
    while len(seen) < count:
        if locale in ("ja_JP", "zh_CN"):
            name = draw.choice(family) + draw.choice(han) + draw.choice(han)
        else:
            name = f"{draw.choice(given)} {draw.choice(family)}"
        seen.setdefault(name.casefold(), name)
    return list(seen.values())


@pytest.mark.parametrize("locale", LOCALES)
def test_many_people_get_as_many_surrogates_with_no_placeholder(surrogates, metrics, locale):
    count = 100_000 if locale == "ja_JP" else 20_000  # Japan's lists are the shortest
    mentions = [Mention("PERSON", name) for name in people(locale, count)]
    fakes = [fake for at in range(0, count, 2000) for fake in surrogates.assign(mentions[at : at + 2000])]
    assert len(set(fakes)) == count
    assert ("surrogates", "placeholder") not in metrics.counters()


@pytest.mark.parametrize("locale", LOCALES)
def test_98_percent_keep_their_locale(surrogates, locale):
    """Judged from outside: the surrogate's family name is in Faker's list for the original's locale."""
    faker = Faker(locale)
    faker.seed_instance(2)
    unspaced = locale in ("ja_JP", "zh_CN")
    pairs = [(faker.first_name(), faker.last_name()) for _ in range(500)]
    names = [f"{family}{given}" if unspaced else f"{given} {family}" for given, family in pairs]
    families = tuple(faker_names(locale).last_names)
    if locale == "ja_JP":  # 500 people are too many for Faker's 50 families
        families += tuple(lexicon(locale).family_likelihoods)
    fakes = surrogates.assign([Mention("PERSON", name) for name in names])
    kept = sum(fake.startswith(families) if unspaced else fake.split()[-1] in families for fake in fakes)
    assert kept >= 490


@pytest.mark.parametrize(
    "name",
    [
        "शङ्कर त्रिवेदी",
        "Ευδοκία Καραβέλλη",
        "Анна Петрова",
        "김민수",
        "محمد علي",
        "ジョン・ミラー",
        "ሰላም ተስፋዬ",
        "さくら",
    ],
)
def test_the_script_stays(fake, name):
    surrogate = fake("PERSON", name)
    assert scripts(surrogate) == scripts(name)
    assert not set(surrogate.split()) & set(name.split())


def test_the_surroundings_settle_a_name_of_two_locales(fake):
    german, mexican = (lexicon(locale).given_likelihoods for locale in ("de_DE", "es_MX"))
    assert fake("PERSON", "Claudia", context="Hallo, ich bin und das ist mein Konto").lower() in german
    assert fake("PERSON", "Daniel", context="hola, me llamo gracias").lower() in mexican


def test_one_entity_however_it_is_written(fake):
    given, family = fake("PERSON", "Anna Lee").split()
    assert fake("PERSON", "ANNA LEE") == f"{given} {family}".upper()
    assert fake("PERSON", "anna  lee") == f"{given}  {family}".lower()
    assert fake("PERSON", "Anna\nLee") == f"{given}\n{family}"
    assert fake("PERSON", "Lee, Anna") == f"{family}, {given}"
    assert fake("PERSON", "Dr. Anna Lee Jr.") == f"Dr. {given} {family} Jr."
    assert unicodedata.normalize("NFKC", fake("PERSON", "Ａｎｎａ　Ｌｅｅ")) == f"{given} {family}"
    assert fake("PERSON", "山田太郎様") == fake("PERSON", "山田 太郎").replace(" ", "") + "様"


def test_a_span_of_two_people_is_two_entities(fake):
    assert (
        fake("PERSON", "Anna Lee / 山田太郎")
        == f"{fake('PERSON', 'Anna Lee')} / {fake('PERSON', '山田太郎')}"
    )


def test_shape_and_gender_stay(fake):
    names = faker_names("en_US")
    assert fake("PERSON", "Jennifer") in names.first_names_female
    assert fake("PERSON", "Robert Smith").split()[0] in names.first_names_male
    assert fake("PERSON", "Mrs. Taylor Brown").split()[1] in names.first_names_female
    assert fake("PERSON", "Mr. Wilson").split()[1] in names.last_names
    assert re.fullmatch(r"[A-Z]\. \w+-\w+'s", fake("PERSON", "J. Smith-Jones's"))


def test_no_part_of_the_original_survives(surrogates):
    names = people("en_US", 3000) + people("ja_JP", 1000)
    for name, surrogate in zip(names, surrogates.assign([Mention("PERSON", n) for n in names]), strict=True):
        parts = name.lower().split() if name.isascii() else name
        assert not any(part in surrogate.lower() for part in parts if len(part) != 2)


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("Tuan Nguyen", r"(?!Tuan)\w+ \w+"),  # a title in Indonesian
        ("van der Berg", r"van der (?!Berg)\w+"),
        ("Mr. and Mrs. Oakhurst", r"Mr\. and Mrs\. (?!Oakhurst)\w+"),
    ],
)
def test_only_titles_and_particles_stay_before_a_name(fake, text, shape):
    assert re.fullmatch(shape, fake("PERSON", text))


@pytest.mark.parametrize(
    "name",
    [
        "Li Da Wei",
        "Wang Xiao Ji",
        "KIM DA EUN",
        "nguyen van minh",
        "Trần Van Hùng",
        "Park Da-Bin",
        "Zhou Bin Bin",
    ],
)
def test_a_syllable_that_is_also_a_particle_goes(fake, name):
    old, new = (re.findall(r"\w+", each.lower()) for each in (name, fake("PERSON", name)))
    assert len(new) == len(old)
    assert not set(old) & set(new)
    assert fake("PERSON", name.upper()) == fake("PERSON", name.title()).upper()


@pytest.mark.parametrize(
    "name", ["Maria Da Silva", "JUAN DE LA CERDA", "Jan van Dijk", "Ramesh Kumar Ji", "Tom And Ann"]
)
def test_a_particle_among_other_names_stays(fake, name):
    small = {"da", "de", "la", "van", "ji", "and"}
    assert small & set(fake("PERSON", name).lower().split()) == small & set(name.lower().split())


def test_the_halves_of_a_double_name_have_one_role(fake):
    names = lexicon("en_US")
    for text, listed in [("Hudson-Webb", names.family_likelihoods), ("Mary-Beth", names.given_likelihoods)]:
        assert set(fake("PERSON", text).lower().split("-")) <= listed.keys()


def test_common_names_are_drawn_more_often():
    rng = KeyedRandom(b"")
    drawn = Counter(lexicon("en_US").family["m"].draw(rng, 5) for _ in range(2000))
    assert drawn["Smith"] > 5 * drawn["Huynh"] + 20


def test_a_batch_that_collides_with_itself_is_claimed_in_one_round(surrogates, vault):
    rounds, claim = [], vault.claim
    vault.claim = lambda offers: rounds.append(len(offers)) or claim(offers)
    names = ["".join(kana) for kana in product("カキクケコサシスセソ", repeat=3)]
    assert len(set(surrogates.assign([Mention("PERSON", name) for name in names]))) == len(names)
    assert rounds == [len(names)]


def test_lone_names_do_not_run_out(surrogates, metrics):
    names = {name.replace(" ", "").title() for name in people("en_US", 20_000)}
    assert len(set(surrogates.assign([Mention("PERSON", name) for name in names]))) == len(names)
    assert ("surrogates", "placeholder") not in metrics.counters()


@pytest.mark.parametrize("locale", ["fr_FR", "it_IT", "pt_BR", "nl_NL", "pl_PL", "tr_TR", "id_ID"])
def test_most_names_of_the_other_latin_languages_keep_theirs(surrogates, locale):
    faker = Faker(locale)
    faker.seed_instance(5)
    names = [Mention("PERSON", f"{faker.first_name()} {faker.last_name()}") for _ in range(200)]
    own = lexicon(locale).family_likelihoods
    assert sum(fake.split()[-1].lower() in own for fake in surrogates.assign(names)) >= 170


def test_the_packs_titles_and_particles_stay_but_a_name_like_one_does_not(fake):
    title, given, _ = fake("PERSON", "Pani Agnieszka Kowalska").split()
    assert (title, given in faker_names("pl_PL").first_names_female) == ("Pani", True)
    assert fake("PERSON", "Maria dos Santos").split()[1] == "dos"
    assert fake("PERSON", "محمد بن سلمان").split()[1] == "بن"
    for name in ("Anh Le Nguyen", "anh le nguyen", "Wang Ji", "Pani"):
        assert not set(fake("PERSON", name).split()) & set(name.split())


def test_a_title_before_the_span_shows_gender_and_role_but_a_verb_does_not(fake):
    people = ("Jennifer Lee", "Robert Lee")
    jennifer, robert = (fake("PERSON", person).split()[1] for person in people)
    for word_before, family in {"Mrs": jennifer, "pani": jennifer, "miss": robert, "to": robert}.items():
        assert fake("PERSON", "Lee", people=people, word_before=word_before) == family


def test_each_language_keeps_the_order_of_its_names(fake):
    assert re.fullmatch(r"\w+ \w+вна \w+а", fake("PERSON", "Анна Петровна Сидорова"))
    family, _, given = fake("PERSON", "Nguyễn Thị Hương").lower().split()
    assert family in lexicon("vi_VN").family_likelihoods
    assert given in lexicon("vi_VN").given["f"].likelihoods


@pytest.mark.parametrize(
    ("locale", "context"),
    [
        ("fr_FR", "je voudrais parler avec  , qui est dans le service"),
        ("it_IT", "ho parlato con   della fattura, ma non è arrivata"),
        ("pt_BR", "falei com   ontem, mas ela não respondeu ao pedido"),
        ("nl_NL", "ik heb met   gesproken, maar het is niet gelukt"),
        ("pl_PL", "rozmawiałem z  , ale to się nie udało"),
        ("tr_TR", "dün   ile konuştum ama bir cevap yok"),
        ("id_ID", "saya sudah bicara dengan   dan belum ada jawaban"),
        ("en_US", "I spoke to Dan and Ben about  , who is in Los Angeles"),
        ("en_US", "GET /de/la/en user=  host=a.de"),
    ],
)
def test_a_name_of_no_plain_origin_takes_the_language_around_it(fake, locale, context):
    given, family = fake("PERSON", "Laura Tavin", context=context).lower().split()
    assert given in lexicon(locale).given["f"].likelihoods
    assert family in lexicon(locale).family_likelihoods
