"""Random values for the slots of our own training sentences."""

import random
import re
import string
import unicodedata
from datetime import date, timedelta
from functools import lru_cache

from babel.dates import format_date

from training.names import LATIN_LOCALES, OTHER_LOCALES, Names, fake, is_latin, locales_of
from training.records import SETTLED
from training.words import listed_words

# Any other slot is harmless.
SLOT_TYPES = {
    **dict.fromkeys(["name", "first", "last", "foreign", "nickname", "spelled"], "PERSON"),
    **dict.fromkeys(["address", "street", "zip"], "ADDRESS"),
    **dict.fromkeys(["id", "digits", "card"], "ACCOUNT"),
    **dict.fromkeys(["email", "said"], "EMAIL"),
    **{
        "user": "USERNAME",
        "phone": "PHONE",
        "date": "DATE",
        "secret": "SECRET",
        "answer": "SECRET",
        "url": "URL",
        "ip": SETTLED,
    },
}
_SERVICES = """root root root admin nobody daemon www-data postgres mysql nginx git ubuntu system SYSTEM Administrator
    anonymous guest unknown backup deploy jenkins redis kafka elastic ftp mail news sshd oracle default none""".split()
_DATE_FORMS = (
    "short|medium|long|long|yyyy-MM-dd|dd/MM/yyyy|M/d/yyyy|dd.MM.yyyy|dd-MMM-yyyy|d MMMM yyyy".split("|")
)
_STREETS = (
    "Street St Avenue Ave Road Rd Lane Drive Boulevard Way Court Place Close Terrace Highway Nagar".split()
)
_TRADES = """Motors Chemicals Logistics Insurance Staffing Construction Industries Holdings Foods Textiles Realty Bank
    Pharmacy Plumbing Engineering Consulting Freight Energy Systems Mutual Partners Brothers Enterprises""".split()
_POOLS = {
    "#": string.digits,
    "?": string.ascii_uppercase,
    "*": string.ascii_letters + string.digits,
    "%": "0123456789abcdef",
}


def _code(pattern: str) -> str:
    return "".join(random.choice(_POOLS.get(character, character)) for character in pattern)


def _ascii(name: str) -> str:
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name.lower())) or "kim"


@lru_cache(maxsize=20_000)
def _date(days: int, form: str, locale: str) -> str:
    return format_date(date(1935, 1, 1) + timedelta(days), form, locale)


class Values:
    """Each public method fills the slot of its name."""

    def __init__(self, language: str, names: Names, words: list[str]) -> None:
        self._language = language
        self._names = names
        self._words = words

    def _locale(self, abroad: float = 0.0) -> str:
        home = random.choice(locales_of(self._language))
        if random.random() >= (abroad if is_latin(home) else abroad / 8):
            return home
        return random.choice(OTHER_LOCALES[:7] if random.random() < 0.15 else LATIN_LOCALES)

    def name(self) -> str:
        return self._names.full(self._language)

    def first(self) -> str:
        return self._names.first(self._language)

    def last(self) -> str:
        return self._names.last(self._language)

    def foreign(self) -> str:
        return self._names.transcribed(self._language, True)

    def nickname(self) -> str:
        return self._names.nickname()

    def spelled(self) -> str:
        return random.choice(" -").join(random.choice([str.upper, str.lower])(_ascii(self.last())))

    def user(self) -> str:
        first, last, word = (
            _ascii(self._names.first("en")),
            _ascii(self._names.last("en")),
            self._ascii_word(),
        )
        joint, number = random.choice(["", ".", ".", "_", "-"]), _code("#" * random.randint(1, 4))
        forms = [
            first,
            first,
            last,
            first[0] + last,
            first[0] + last,
            first + joint + last,
            first + joint + last,
        ]
        forms += [
            first + last[0],
            first + number,
            first[0] + last + number,
            f"{first[0]}.{last}",
            word + number,
        ]
        forms += [
            first.title() + joint + last.title(),
            first.title(),
            first[:2] + last[0],
            _code("?######").lower(),
        ]
        forms += [
            word + joint.strip(".") + random.choice([first, "user", self._ascii_word()]),
            (first[0] + last).upper(),
        ]
        return random.choice(forms)

    def service(self) -> str:
        return random.choice(_SERVICES)

    def address(self) -> str:
        return fake(self._locale(0.35), "address").replace("\n", random.choice([", ", ", ", ", ", " ", "\n"]))

    def street(self) -> str:
        if self._language == "en" and random.random() < 0.4:
            name = random.choice(
                [self.word().title(), self.last(), f"{self.first()} {self.last()}", f"{self.n()}th"]
            )
            side = random.choice(["", "", "", "North ", "West ", "E ", "S "])
            number, street = _code("#" * random.randint(1, 5)), f"{side}{name} {random.choice(_STREETS)}"
            return random.choice(
                [f"{number} {street}"] * 6 + [f"{street} {number}", f"{number} {street} #{self.n()}"]
            )
        return fake(self._locale(0.4), "street_address").replace("\n", " ")

    def zip(self) -> str:
        return fake(self._locale(0.2), "postcode")

    def phone(self) -> str:
        if random.random() < 0.4:
            groups = ["#" * random.randint(2, 4) for _ in range(random.randint(3, 4))]
            return _code(random.choice([" ", "-", "", ""]).join(groups))
        return fake(self._locale(0.4), "phone_number")

    def email(self) -> str:
        return f"{self.user()}@{fake('en_US', random.choice(['free_email_domain', 'domain_name']))}"

    def said(self) -> str:
        return self.email().lower().replace("@", " at ").replace(".", " dot ").replace("_", " underscore ")

    def date(self) -> str:
        language = self._language if self._language != "en" else random.choice(["en_US", "en_GB"])
        return _date(97 * random.randrange(350), random.choice(_DATE_FORMS), language)

    def day(self) -> str:
        form = random.choice([*_DATE_FORMS, "d MMMM", "MMMM d", "EEEE"])
        return _date(33_000 + 31 * random.randrange(24), form, self._language)

    def id(self) -> str:
        joint, shape = random.choice(["", "", " ", "-"]), random.random()
        if shape < 0.45:
            return _code(joint.join("#" * random.randint(2, 6) for _ in range(random.randint(2, 4))))
        if shape < 0.85:
            parts = [
                "?" * random.randint(1, 4),
                "#" * random.randint(3, 10),
                random.choice(["", "", "?", "##", "??"]),
            ]
            return _code(joint.join(filter(None, parts[:: random.choice([1, 1, 1, -1])])))
        return _code("".join(random.choices("?#", k=random.randint(4, 14))) + "#")

    def ref(self) -> str:
        """Of the same shapes as an id, so that only the words around it can tell them apart."""
        prefix = random.choice("ORD INV TKT PO SKU REQ INC RMA CASE JIRA".split())
        return random.choice(
            [self.id(), self.id(), _code("#" * random.randint(4, 12)), f"{prefix}-{self.num()}"]
        )

    def digits(self) -> str:
        return _code("#" * random.choice([3, 4, 4, 4, 4, 5, 6, 6, 9]))

    def card(self) -> str:
        return _code(
            random.choice(["", " ", "-"]).join(random.choice([["####"] * 4, ["####", "######", "#####"]]))
        )

    def secret(self) -> str:
        word = random.choice([self._ascii_word(), self._ascii_word().title(), fake("en_US", "first_name")])
        number, mark = (
            _code("#" * random.randint(1, 5)),
            random.choice(["", "", "@", "!", "_", "#", "-", "$"]),
        )
        other = self._ascii_word().title()
        forms = [word + mark + number, word + number + mark.strip("-_"), f"{word}{mark}{other}{mark}{number}"]
        return random.choice([*forms, _code("*" * random.randint(7, 32))])

    def answer(self) -> str:
        """To a security question."""
        return random.choice([self.word().title(), self.word(), self.city(), self.brand()])

    def url(self) -> str:
        return (
            random.choice(["https://", "http://www.", "www."])
            + f"{fake('en_US', 'domain_name')}/{self.user()}"
        )

    def link(self) -> str:
        return (
            random.choice(["https://", "https://", "www.", ""])
            + f"{self._ascii_word()}.{random.choice(['com', 'org', 'io'])}"
        )

    def city(self) -> str:
        if is_latin(locale := self._locale(0.15)) and random.random() < 0.5:
            return random.choice(listed_words("places"))
        return fake(locale, "city")

    def country(self) -> str:
        return fake(self._locale(), "country")

    def brand(self) -> str:
        return random.choice(listed_words("brands"))

    def company(self) -> str:
        # Faker's firms are mostly people's names, which would teach that names are harmless.
        name = fake(self._locale(0.3), "company")
        if re.search(r"Inc|LLC|Ltd|PLC|Group|Sons|GmbH|AG|KG|S\.|e\.[GV]\.|Grupo|会社|公司", name):
            return name
        trade = f"{random.choice([self.last(), self.word().title()])} {random.choice(_TRADES)}"
        return random.choice([self.brand(), f"{self.word().title()} {self.word().title()}", trade, trade])

    def n(self) -> str:
        return str(random.randint(1, random.choice([9, 9, 30, 99, 500])))

    def year(self) -> str:
        return str(random.randint(1990, 2030))

    def num(self) -> str:
        return _code("#" * random.choice([1, 2, 3, 3, 4, 4, 5, 5, 5, 6, 7, 8, 9, 10, 10, 12, 13, 16, 19]))

    def amount(self) -> str:
        number = random.randint(1, 10 ** random.randint(2, 7))
        written = random.choice([f"{number:,}", f"{number / 100:,.2f}", str(number % 10_000)])
        forms = {"ja": ["{}円"], "zh": ["{}元"], "en": ["${}", "${}", "$ {}", "£{}", "{} dollars", "Rs {}"]}
        return random.choice(forms.get(self._language, ["{} €", "{}"])).format(written)

    def time(self) -> str:
        hour, minute = random.randint(1, 12), random.randrange(0, 60, 5)
        return random.choice([f"{hour}:{minute:02} pm", f"{hour} am", f"{hour + 11}:{minute:02}"])

    def clock(self) -> str:
        forms = "####-##-## ##:##:##,###|####-##-##T##:##:##Z|Mar ## ##:##:##|##/##/## ##:##:##|###### ######"
        forms += "|##-## ##:##:##.###|## Oct #### ##:##:##|Tue Feb ## ##:##:## ####|##########.###|####.##.##"
        forms += "|##/##/#### #:##:## PM|########-##:##:##:###|####-##-##-##.##.##.######|##.##.#### ##:##"
        return _code(random.choice(forms.split("|")))

    def ip(self) -> str:
        return _code("1#.#.##.1##")

    def version(self) -> str:
        return _code(
            random.choice(
                ["#.#", "#.##.#", "v#.#.#", "##.#.####.##", "#.#.#-##", "#.##.#-rc#", "#.#.#.Final"]
            )
        )

    def hex(self) -> str:
        digits = _code("%" * random.choice([4, 6, 7, 8, 10, 12, 16, 32, 40]))
        return digits.upper() if random.random() < 0.25 else digits

    def path(self) -> str:
        return "".join(f"/{self._ascii_word()}" for _ in range(random.randint(1, 3)))

    def ident(self) -> str:
        words = [self._ascii_word() for _ in range(random.choice([1, 1, 2, 2, 2, 3, 4]))]
        if random.random() < 0.2:
            return words[0] + "".join(map(str.title, words[1:]))
        return random.choice("__--.").join(words + [self.num()] * (random.random() < 0.15))

    def host(self) -> str:
        word = self._ascii_word()
        stem = random.choice([word, word, word[:3], self.brand().lower(), f"{word}-{self._ascii_word()}"])
        name = stem + _code(random.choice(["", "", "#", "##", "-##", "-#", "-%%%%%"]))
        domain = random.choice(
            ["", "", "", ".local", f".{self._ascii_word()}.com", f".{word[:4]}.example.net"]
        )
        return name.upper() if random.random() < 0.1 else name + domain

    def word(self) -> str:
        """Now and then one that no dictionary has, since a rare word is not therefore a name."""
        word, other = random.choices(self._words, k=2)
        is_unspaced = self._language in ("ja", "zh")
        if (listed := listed_words(self._language)) and random.random() < (0.8 if is_unspaced else 0.3):
            return random.choice(listed)
        return (
            word[: len(word) // 2 + 1] + other[len(other) // 3 :]
            if not is_unspaced and random.random() < 0.1
            else word
        )

    def _ascii_word(self) -> str:
        word = self.word()
        return word if word.isascii() else random.choice(listed_words("en"))
