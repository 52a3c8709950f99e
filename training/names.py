"""Names to put into texts: Faker's, the listed ones, and those found in the training text itself."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from faker import Faker
from faker.config import AVAILABLE_LOCALES

TEXT = Path(__file__).parent / "text"
LATIN_LOCALES = """en_US en_GB en_IN en_IE en_NG en_KE en_PK en_TH en_NZ de_DE es_MX es_ES fr_FR it_IT pt_BR nl_NL
    pl_PL cs_CZ sv_SE da_DK no_NO fi_FI hu_HU ro_RO hr_HR sl_SI tr_TR id_ID et_EE lt_LT is_IS vi_VN""".split()
OTHER_LOCALES = "zh_CN ja_JP hi_IN ru_RU ko_KR el_GR ar_AA th_TH uk_UA he_IL fa_IR bg_BG".split()
_LOCALES = {
    "en": ["en_US"] * 5 + ["en_GB", "en_IN", "en_IN"],
    "zh": ["zh_CN"] * 4 + ["zh_TW"],
    "ar": ["ar_AA", "ar_SA"],
    "es": ["es_MX", "es_ES"],
    "fr": ["fr_FR"],
    "kk": ["ru_RU"],
    "nb": ["no_NO"],
}
_POOL = 1500
_PARTICLES = "van|van der|de|von|da|di|del|de la|al|el|bin|dos|le".split("|")


@cache
def locales_of(language: str) -> list[str]:
    return (
        _LOCALES.get(language)
        or [each for each in AVAILABLE_LOCALES if each[:3] == f"{language}_"]
        or ["en_US"]
    )


@cache
def is_latin(locale: str) -> bool:
    return any("a" <= letter <= "z" for letter in _faker(locale).last_name() + _faker(locale).first_name())


@cache
def _faker(locale: str) -> Faker:
    return Faker(locale, use_weighting=False)


_pools: dict[tuple[str, str], list[str]] = defaultdict(list)


def fake(locale: str, method: str) -> str:
    """Faker is slow, so past a point its values are used again."""
    pool = _pools[locale, method]
    if (index := random.randrange(_POOL)) < len(pool):
        return pool[index]
    pool.append(getattr(_faker(locale), method)())
    return pool[-1]


class Names:
    def __init__(self, listed: Iterable[dict[str, Any]], found: Iterable[tuple[str, str]]) -> None:
        """`found` is a language and a name, for each name in the training text."""
        lists: dict[tuple[str, str], list[str]] = defaultdict(list)
        for row in listed:
            name, locale = row["name"], row["locale"]
            if max(name) < "\u0250" or "\u1e00" <= max(name) < "\u1f00":
                lists["latin", row["kind"]].append(name)
            if "-" not in locale:
                lists[locale, row["kind"]].append(name)
        for language, key in (("en", "latin"), ("ja", "ja")):
            lines = (TEXT / f"names_{language}.txt").read_text(encoding="utf-8").splitlines()
            lists[key, "family"] += lines[0].split() * 8
            lists[key, "given"] += lines[1].split() * 8
        lists["zh", "given"] = [name[1:] for name in lists["zh", "full"] if len(name) == 3]
        self._lists = lists
        self._known = {name.lower() for names in lists.values() for name in names}
        self._foreign = {
            language: [names.split() for names in kinds]
            for language, kinds in yaml.safe_load((TEXT / "names_foreign.yaml").read_bytes()).items()
        }
        self._found: dict[tuple[str, bool], list[str]] = defaultdict(list)
        for language, name in sorted(set(found)):
            if len(name) > 1 and not name.islower():
                self._found[language, is_full(name)].append(name)

    def is_known(self, word: str) -> bool:
        return word.lower() in self._known

    def first(self, language: str) -> str:
        return self._part(self._locale(language), "given")

    def last(self, language: str) -> str:
        if language in self._foreign and random.random() < 0.12:
            return self.transcribed(language, True)
        return self._part(self._locale(language), "family")

    def like(self, name: str, language: str) -> str:
        """Another name that could stand in this one's place."""
        found = self._found[language, is_full(name)]
        if len(found) > 30 and random.random() < (0.25 if is_latin(locales_of(language)[0]) else 0.5):
            return random.choice(found)  # these come inflected, and in the language's own spelling
        if language in self._foreign and not is_full(name) and random.random() < 0.3:
            return self.transcribed(language, random.random() < 0.7)
        if is_full(name) or (language in ("zh", "ko") and random.random() < 0.7):
            return self.full(language)
        return (
            self.first(language)
            if language in ("zh", "ko") or random.random() < 0.45
            else self.last(language)
        )

    def full(self, language: str) -> str:
        if language in self._foreign and random.random() < 0.17:
            joint = {"ja": "・", "zh": random.choice("··•‧")}.get(language, " ")
            return joint.join(self.transcribed(language, bool(n)) for n in range(random.choice([2, 2, 2, 3])))
        locale = self._locale(language)
        given, family, second = (self._part(locale, kind) for kind in ("given", "family", "family"))
        if locale[:2] in ("ja", "zh", "ko"):
            return family + " " * (random.random() < (0.25 if locale == "ja_JP" else 0.02)) + given
        middle = self._part(locale, "given")
        if locale == "vi_VN":
            return f"{family} {random.choice(['Văn ', 'Thị ', 'Minh ', 'Ngọc ', ''])}{given}"
        if locale == "ru_RU" and random.random() < 0.3:
            return random.choice(["{0} {1} {2}", "{2} {0} {1}", "{0} {1}"]).format(
                given, fake(locale, "middle_name"), family
            )
        if random.random() < 0.6:
            return f"{given} {family}" + f" {second}" * (locale[:2] in ("es", "pt") and random.random() < 0.5)
        forms = [f"{given} {middle} {family}", f"{given} {family} {second}"]
        if given[0].isupper():
            initial, particle = middle[0], random.choice(_PARTICLES)
            forms += [
                f"{given} {initial}. {family}",
                f"{initial}. {family}",
                f"{given[0]}.{initial}. {family}",
            ]
            forms += [
                f"{family}, {given}",
                f"{family} {given}",
                f"{given} {family}-{second}",
                f"{given} {initial}",
            ]
            forms += [f"{given} {particle} {family}"] * is_latin(locale)
        return random.choice(forms)

    def nickname(self) -> str:
        """As Chinese friends and colleagues call each other."""
        given, family = self._part("zh_CN", "given"), fake("zh_CN", "last_name")
        return random.choice(
            [
                f"小{family}",
                f"老{family}",
                f"阿{given[-1]}",
                f"小{given[-1]}",
                given[-1] * 2,
                family + given,
                family + given,
                given.rjust(2, "子"),
            ]
        )

    def _locale(self, language: str) -> str:
        home = random.choice(locales_of(language))
        if random.random() >= (0.5 if is_latin(home) else 0.03):
            return home
        return random.choice(
            OTHER_LOCALES if random.random() < 0.04 else LATIN_LOCALES[:2] * 6 + LATIN_LOCALES
        )

    def _part(self, locale: str, kind: str) -> str:
        key = "latin" if is_latin(locale) and locale != "vi_VN" else locale[:2]
        share = {"latin": 0.4, "ja": 0.9, "zh": 0.6 if kind == "given" else 0.15}.get(key, 0.5)
        if (listed := self._lists[key, kind]) and random.random() < share:
            return random.choice(listed)
        method = "first_name" if kind == "given" else "last_name"
        part = fake(locale, method)
        if kind == "given" and random.random() < (0.7 if key == "ko" else 0.08):  # a name on no list
            other = fake(locale, method)
            return part[: (len(part) + 1) // 2] + other[len(other) // 2 :]
        return part

    def transcribed(self, language: str, is_family: bool) -> str:
        name, other = random.choices(self._foreign[language][is_family], k=2)
        if random.random() < 0.35:
            return name
        return name[: max(2, len(name) // 2)] + other[random.randrange(1, max(2, len(other) - 1)) :]


def is_full(name: str) -> bool:
    return bool(re.search("[ ・·]|^[\u3400-\u9fff]{4}", name))
