"""Each locale's names, taken straight from Faker's lists; its generators are too slow for a stream."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from itertools import product, repeat
from typing import Any

from streamer import lang
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.words import Words

_COMMON_CHINESE_FAMILIES = 100
_UNSEEN_TRIGRAM = 1e-5  # the same for all, or the shortest lists would win every foreign word
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


@dataclass(frozen=True)
class Lexicon:
    """Names by gender, `f` or `m`. Family names differ by gender in a few languages only."""

    given: dict[str, Words]
    family: dict[str, Words]

    @cached_property
    def given_likelihoods(self) -> dict[str, float]:
        female, male = self.given["f"].likelihoods, self.given["m"].likelihoods
        return {**female, **male, **{word: max(female[word], male[word]) for word in female.keys() & male}}

    @cached_property
    def family_likelihoods(self) -> dict[str, float]:
        return self.family["f"].likelihoods | self.family["m"].likelihoods

    @cached_property
    def given_characters(self) -> frozenset[str]:
        return frozenset("".join(self.given_likelihoods))

    @cached_property
    def family_characters(self) -> frozenset[str]:
        return frozenset("".join(self.family_likelihoods))

    def spelling_score(self, word: str) -> float:
        """The mean log-frequency of the word's runs of three letters among this locale's names."""
        scores, unseen = self._trigram_scores, repeat(math.log(_UNSEEN_TRIGRAM))
        return sum(map(scores.get, _trigrams(word), unseen)) / len(word)

    def could_spell(self, word: str) -> bool:
        """Whether it is listed, or at most one of its runs of three letters is foreign to this locale's names."""
        is_listed = word in self.given_likelihoods or word in self.family_likelihoods
        return is_listed or sum(gram not in self._trigram_scores for gram in _trigrams(word)) <= 1

    @cached_property
    def _trigram_scores(self) -> dict[tuple[str, ...], float]:
        words = [word for own in (*self.given.values(), self.family["m"]) for word in own.sample()]
        counts, total = Counter(_trigrams("$^".join(words))), sum(map(len, words))
        return {gram: math.log(count / total + _UNSEEN_TRIGRAM) for gram, count in counts.items()}

    def gender_of(self, word: str) -> str:
        """`f` or `m` if the given name, in lower case, is clearly more common for one."""
        female, male = (
            self.given["f"].likelihoods.get(word, -99.0),
            self.given["m"].likelihoods.get(word, -99.0),
        )
        return "" if abs(female - male) < 1 else "f" if female > male else "m"


def _trigrams(word: str) -> Iterator[tuple[str, ...]]:
    marked = f"^{word.lower()}$"
    return zip(marked, marked[1:], marked[2:], strict=False)


def provider(kind: str, locale: str) -> Any:
    return import_module(f"faker.providers.{kind}.{locale}").Provider


@cache
def patronymics(locale: str, gender: str) -> Words:
    return Words(getattr(provider("person", locale), f"middle_names_{'female' if gender == 'f' else 'male'}"))


@cache
def lexicon(locale: str) -> Lexicon:
    """For a locale of Faker's, or ja_Kana, ja_Hira, ja_Latn or zh_Latn."""
    if locale.startswith("ja_"):
        return _japanese(locale)
    if locale in ("zh_CN", "zh_Latn"):
        return _chinese(locale)

    own = lang.locales().get(locale) or lang.Locale()

    def words(part: lang.NameList, attribute: str, fallback: str) -> Words:
        listed, *others = (
            _listed(provider("person", name), attribute, fallback) for name in (locale, *own.neighbours)
        )
        more = _pack_names(own, part)
        return Words([*listed, *more] if more else listed, [word for other in others for word in other])

    given = {
        "f": words("f", "first_names_female", "first_names"),
        "m": words("m", "first_names_male", "first_names"),
    }
    if hasattr(provider("person", locale), "last_names_female"):
        lists = {"f": "last_names_female", "m": "last_names_male"}
        return Lexicon(given, {gender: words("family", name, "last_names") for gender, name in lists.items()})
    return Lexicon(given, dict.fromkeys("fm", words("family", own.family_list, "last_names")))


def _listed(source: Any, attribute: str, fallback: str) -> Iterable[str]:
    words: Iterable[str] = getattr(source, attribute, None) or getattr(source, fallback)
    return words


def _pack_names(own: lang.Locale, part: lang.NameList) -> list[str]:
    pairs = product(own.name_starts.get(part, ""), own.name_ends.get(part, ()))
    return [*own.names.get(part, ()), *(start + end for start, end in pairs if start != end)]


def _japanese(locale: str) -> Lexicon:
    source = provider("person", "ja_JP")
    column = {"ja_JP": 0, "ja_Latn": 2}.get(locale, 1)
    table = _TO_HIRAGANA if locale == "ja_Hira" else {}

    own = lang.locales()[locale]

    def words(entries: Iterable[tuple[str, str, str]], part: lang.NameList) -> Words:
        weights = entries if isinstance(entries, Mapping) else dict.fromkeys(entries, 1.0)
        common = {entry[column].translate(table): weight for entry, weight in weights.items()}
        # Faker's given names are few, and some of them are rare.
        return Words(common | dict.fromkeys(own.names.get(part, ()), 3.0), _pack_names(own, part))

    given = {
        "f": words(source.first_name_female_pairs, "f"),
        "m": words(source.first_name_male_pairs, "m"),
    }
    return Lexicon(given, dict.fromkeys("fm", words(source.last_name_pairs, "family")))


def _chinese(locale: str) -> Lexicon:
    source = provider("person", "zh_CN")
    if locale == "zh_Latn":
        syllables = source.first_romanized_names
        doubled = [first + second.lower() for first in syllables for second in syllables]
        given, family = Words(syllables, doubled), Words(source.last_romanized_names)
        return Lexicon(dict.fromkeys("fm", given), dict.fromkeys("fm", family))

    def given_names(listed: list[str], gender: lang.NameList) -> Words:
        characters = lang.locales()[locale].name_starts[gender]
        pairs = [first + second for first in characters for second in characters]
        return Words(listed, [*characters, *pairs], lambda rng: rng.pick(pairs))

    ranked = sorted(source.last_names, key=source.last_names.get, reverse=True)
    common = {name: source.last_names[name] for name in ranked[:_COMMON_CHINESE_FAMILIES]}

    def any_family(rng: KeyedRandom) -> str:
        return str(rng.pick(ranked))

    return Lexicon(
        {"f": given_names(source.first_names_female, "f"), "m": given_names(source.first_names_male, "m")},
        dict.fromkeys("fm", Words(common, ranked, any_family)),
    )
