"""Random values for the slots of the training sentences."""

import random
import re
import string
from datetime import date, timedelta
from functools import cache
from pathlib import Path

from babel.dates import format_date
from faker import Faker

TEXT = Path(__file__).parent / "text"
SLOT_TYPES = {
    **dict.fromkeys(["name", "first", "last", "user"], "PERSON"),
    **dict.fromkeys(["address", "street", "zip"], "ADDRESS"),
    **dict.fromkeys(["id", "digits", "card"], "ACCOUNT"),
    **{"phone": "PHONE", "email": "EMAIL", "date": "DATE", "secret": "SECRET", "url": "URL"},
}
_LATIN = """en_US en_GB en_IN en_IE en_NG en_KE en_PK en_TH en_NZ de_DE es_MX es_ES fr_FR it_IT pt_BR nl_NL
    pl_PL cs_CZ sv_SE da_DK no_NO fi_FI hu_HU ro_RO hr_HR sl_SI tr_TR id_ID et_EE lt_LT is_IS vi_VN""".split()
_LOCALES = {
    "en": ["en_US"] * 5 + ["en_GB", "en_IN", "en_IN"],
    "de": ["de_DE", "de_DE", "de_AT", "de_CH"],
    "es": ["es_MX", "es_ES"],
    **{tag[:2]: [tag] for tag in "ja_JP zh_CN fr_FR pt_BR it_IT nl_NL pl_PL tr_TR ru_RU el_GR".split()},
    **{tag[:2]: [tag] for tag in "hi_IN ar_AA ko_KR vi_VN".split()},
}
_OTHER_SCRIPTS = ["zh_CN", "ja_JP", "hi_IN", "ru_RU", "ko_KR", "el_GR", "ar_AA", "zh_CN"]
_TITLE = re.compile(r"^(?:\S{2,}\. ?|(?:Herr|Frau|Miss|Mrs?|Ms|Dr) )+")
_KATAKANA = (
    "アイウエオカキクケコサシスセソタチツテトナニネノハヒフヘホマミムメモヤユヨラリル"
    "ルレロワンンーーガギグゲゴザジズダデドバビブベボパペポ"
)


@cache
def _faker(locale: str) -> Faker:
    return Faker(locale, use_weighting=False)


@cache
def listed_names(language: str) -> list[list[str]]:
    """Family names and given names, to add to Faker's."""
    return [
        line.split() for line in (TEXT / f"names_{language}.txt").read_text(encoding="utf-8").splitlines()
    ]


@cache
def listed_words(language: str) -> list[str]:
    """Harmless words that the tokenizer has to split, as it does names."""
    path = TEXT / f"words_{language}.txt"
    return path.read_text(encoding="utf-8").split() if path.exists() else []


@cache
def known_names() -> frozenset[str]:
    fakers = [_faker(locale) for locale in _LATIN[:12]]
    return frozenset(n.lower() for f in fakers for _ in range(4000) for n in (f.first_name(), f.last_name()))


@cache
def _common_characters(locale: str) -> str:
    """The first level of the national character set."""
    encoding, rows = ("euc_jp", range(0xB0, 0xCF)) if locale == "ja_JP" else ("gb2312", range(0xB0, 0xD7))
    return bytes(byte for row in rows for cell in range(0xA1, 0xFF) for byte in (row, cell)).decode(encoding)


def _code(pattern: str) -> str:
    pools = {"#": string.digits, "?": string.ascii_uppercase, "*": string.ascii_letters + string.digits}
    return "".join(random.choice(pools.get(character, character)) for character in pattern)


class Values:
    """The values of one example, mostly from one locale of its language."""

    def __init__(self, language: str, ordinary_words: list[str], among: int) -> None:
        self._language = language
        self._words = ordinary_words
        self._among = min(among, len(ordinary_words))
        self._locale = random.choice(_LOCALES[language])
        self._home = _faker(self._locale)

    def _anywhere(self, chance: float) -> Faker:
        if self._locale not in _LATIN and self._language != "de":
            chance /= 6
        if random.random() >= chance:
            return self._home
        return _faker(random.choice(_OTHER_SCRIPTS if random.random() < 0.12 else _LATIN))

    def _name_part(self, given: bool, source: Faker) -> str:
        def draw() -> str:
            if source.locales == ["ja_JP"]:
                return random.choice(listed_names("ja")[given])
            if self._language == "en" and source.locales[0] in _LATIN and random.random() < 0.15:
                return random.choice(listed_names("en")[given])
            return source.first_name() if given else source.last_name()

        part, other = draw(), draw()
        if source.locales[0] in ("ja_JP", "zh_CN") and random.random() < (0.3 if given else 0.05):
            # Nearly any character can stand in a name, and the lists hold few.
            at = random.randrange(len(part))
            character = (
                random.choice(_common_characters(source.locales[0])) if given or len(part) > 1 else part
            )
            return part[:at] + character + part[at + 1 :]
        if random.random() < 0.2 and len(part) > 1:  # a name on no list
            return part[: (len(part) + 1) // 2] + other[len(other) // 2 :]
        return part

    def first(self) -> str:
        return self._name_part(True, self._anywhere(0.4))

    def last(self) -> str:
        return self._name_part(False, self._anywhere(0.4))

    def name(self) -> str:
        source = self._anywhere(0.35)
        given, family = self._name_part(True, source), self._name_part(False, source)
        if source.locales == ["ja_JP"] and random.random() < 0.2:
            parts = (
                "".join(random.choices(_KATAKANA, k=random.randint(2, 6)))
                for _ in range(random.randint(1, 3))
            )
            return "・".join(parts)
        if source.locales[0][:2] in ("ja", "zh", "ko"):
            return family + random.choice(["", "", "", " "]) + given
        second, initial = self._name_part(False, source), _code("?")
        forms = [f"{given} {family}"] * 12 + [
            *[f"{given} {family} {second}"] * (8 if self._language == "es" else 1),
            *(f"{given} {initial}. {family}", f"{given} {initial} {family}", f"{initial}. {family}"),
            *(f"{family}, {given}", f"{family} {given}", f"{given} {family}-{second}", f"{given} {initial}"),
            *(_TITLE.sub("", source.name()), f"{given} {self._name_part(True, source)} {family}"),
        ]
        return random.choice(forms)

    def user(self) -> str:
        return _faker(random.choice(_LATIN[:12])).user_name()

    def address(self) -> str:
        return self._anywhere(0.35).address().replace("\n", random.choice([", ", ", ", ", ", " ", "\n"]))

    def street(self) -> str:
        source = self._anywhere(0.4)
        if self._language == "en" and random.random() < 0.3:
            name = random.choice([self._word().title(), source.last_name(), f"{random.randint(4, 20)}th"])
            kind = random.choice(
                "Street St Avenue Ave Road Rd Lane Drive Boulevard Way Court Place Nagar".split()
            )
            side = random.choice(["", "", "", "North ", "West ", "E ", "S "])
            number, street = random.randint(1, 10 ** random.randint(1, 5)), f"{side}{name} {kind}"
            return random.choice([f"{number} {street}"] * 5 + [f"{street} {number}", f"No {number} {street}"])
        return source.street_address().replace("\n", " ")

    def zip(self) -> str:
        return self._anywhere(0.2).postcode()

    def phone(self) -> str:
        if random.random() < 0.4:
            groups = [_code("#" * random.randint(2, 4)) for _ in range(random.randint(3, 4))]
            return random.choice([" ", "-", "", ""]).join(groups)
        return self._anywhere(0.4).phone_number()

    def email(self) -> str:
        return f"{self.user()}@{random.choice([self._home.free_email_domain, _faker('en_US').domain_name])()}"

    def date(self) -> str:
        day = date(1935, 1, 1) + timedelta(random.randrange(34_000))
        forms = [
            "short",
            "medium",
            "long",
            "long",
            "yyyy-MM-dd",
            "dd/MM/yyyy",
            "M/d/yyyy",
            "dd-MMM-yyyy",
            "d-M-yy",
        ]
        return format_date(day, random.choice(forms), "ar" if self._language == "ar" else self._locale)

    def id(self) -> str:
        joint = random.choice(["", "", " ", "-"])
        shape = random.random()
        if shape < 0.35:
            return joint.join(_code("#" * random.randint(2, 7)) for _ in range(random.randint(2, 3)))
        if shape < 0.8:
            parts = [
                "?" * random.randint(1, 4),
                "#" * random.choice([2, 3, 3, 4, 5, 6, 7, 8, 9]),
                random.choice(["", "", "?", "##", "??"]),
            ]
            return _code(joint.join(filter(None, parts[:: random.choice([1, 1, 1, -1])])))
        return _code("".join(random.choices("?#", k=random.randint(4, 12))) + "#")

    def digits(self) -> str:
        return _code("#" * random.choice([4, 4, 4, 4, 5, 6, 6, 9]))

    def card(self) -> str:
        return random.choice(["", " ", "-"]).join(_code("####") for _ in range(4))

    def secret(self) -> str:
        word = random.choice([self._word(), self._word().title(), _faker("en_US").first_name()])
        number = _code("#" * random.randint(1, 5))
        return random.choice(
            [word + random.choice(["", "", "@", "!", "_"]) + number, _code("*" * random.randint(7, 22))]
        )

    def url(self) -> str:
        site = _faker(random.choice(_LATIN[:12]))
        return random.choice([site.url(), site.url() + self.user(), f"www.{self.user()}.{site.tld()}"])

    def city(self) -> str:
        return self._anywhere(0.15).city()

    def country(self) -> str:
        return self._home.country()

    def company(self) -> str:
        # Faker's firms are mostly people's names, which would teach that names are harmless.
        name = self._home.company()
        return (
            name
            if re.search("Inc|LLC|Ltd|PLC|Group|GmbH|AG|S\\.|会社|公司", name)
            else self._word().title() + "ix"
        )

    def n(self) -> str:
        return str(random.randint(1, random.choice([9, 9, 30, 99, 500])))

    def amount(self) -> str:
        number = random.randint(1, 10 ** random.randint(2, 7))
        written = random.choice([f"{number:,}", f"{number / 100:,.2f}", str(number % 10_000)])
        forms = {"ja": ["{}円"], "zh": ["{}元"], "de": ["{} €", "{} Euro"]}
        return random.choice(
            forms.get(self._language, ["${}", "${}", "$ {}", "£{}", "{} dollars", "Rs {}"])
        ).format(written)

    def time(self) -> str:
        hour, minute = random.randint(1, 12), random.randrange(0, 60, 5)
        return random.choice([f"{hour}:{minute:02} pm", f"{hour} am", f"{hour + 11}:{minute:02}"])

    def _word(self) -> str:
        return self._words[random.randrange(self._among)]

    def word(self) -> str:
        """Now and then one that no dictionary has, since a rare word is not therefore a name."""
        word, other = self._word(), self._word()
        is_unspaced = self._language in ("ja", "zh")
        if (listed := listed_words(self._language)) and random.random() < (0.8 if is_unspaced else 0.3):
            return random.choice(listed)
        if is_unspaced:
            return word
        return word[: len(word) // 2 + 1] + other[len(other) // 3 :] if random.random() < 0.2 else word
