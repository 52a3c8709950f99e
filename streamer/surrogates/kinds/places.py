"""The words that addresses are made of, and the locale that they point to."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from streamer import lang
from streamer.surrogates import locales
from streamer.surrogates.identity.words import STREET_WORDS
from streamer.surrogates.lexicon import lexicon, provider
from streamer.surrogates.scripts import script_of
from streamer.surrogates.words import Words

DIRECTIONS = ("North", "South", "East", "West")

STREET_WORDS_OF = {
    name: frozenset(pack.street_words) for pack in lang.packs().values() for name in pack.locales
}
_NONE = Words(())
_US_STATE_AND_ZIP = re.compile(r"\b([A-Z]{2}),? +\d{5}(?:-\d{4})?\W*$")
_CLUES = {name: re.compile(own.address_clues or "(?!)") for name, own in lang.locales().items()}


@dataclass(frozen=True)
class Places:
    streets: Words
    towns: Words
    regions: Words = _NONE
    region_codes: Sequence[str] = ()
    kinds: Words = _NONE  # of street: Ridge, Harbor
    # Real names by the character that ends them, such as 区, without that character.
    by_mark: Mapping[str, Words] = field(default_factory=dict)


@cache
def places(locale: str) -> Places:
    """A language pack's names come first, being those that real addresses have most often."""
    family, own = lexicon(locale).family["m"], lang.locales().get(locale) or lang.Locale()
    if locale == "ja_JP":
        return _japanese(own)
    if locale == "zh_CN":
        source = provider("address", locale)
        provinces = [province for province in source.provinces if province.endswith("省")]
        return Places(Words([*source.districts, *source.cities]), Words(source.cities), Words(provinces))
    streets = Words(own.streets) if own.streets else family
    if locale == "es_MX":
        source = provider("address", locale)
        codes, states = zip(*source.states, strict=True)
        plain_codes = [code for code in codes if code.isalpha()]
        return Places(streets, Words(own.towns), Words(states), plain_codes, Words(source.street_prefixes))
    if locale in ("en_US", "en_IN", "de_DE"):
        source = provider("address", locale)
        rare_kinds = source.street_suffixes if own.street_kinds else ()
        kinds = Words(own.street_kinds, [kind for kind in rare_kinds if kind.lower() not in STREET_WORDS])
        towns = Words(own.towns or source.cities)
        return Places(streets, towns, Words(source.states), getattr(source, "states_abbr", ()), kinds)
    return Places(streets, Words(own.towns) if own.towns else family)


def _japanese(own: lang.Locale) -> Places:
    source = provider("address", "ja_JP")
    rare = [town for town in source.towns if re.fullmatch("[^市区郡町村都道府県街]{2,}", town)]
    units = [unit for city in source.cities for unit in re.findall("(.{2,}?)([市区郡])", city)]
    stems = {mark: [stem for stem, each in units if each == mark] for mark in "市区郡"}
    by_mark = {mark: Words(stems[mark], rare) for mark in "区郡"}
    towns = Words([town for listed in own.regions.values() for town in listed], stems["市"] + stems["区"])
    return Places(Words(own.streets, rare), towns, Words(source.prefectures), by_mark=by_mark)


def address_locale(text: str, words: Sequence[str], context: str) -> str:
    """`words` are in lower case. Empty for a script that Faker has no names in."""
    scripts = [script_of(word[0]) for word in words if not word[0].isdecimal()]
    if {"CJK", "HIRAGANA", "KATAKANA"}.intersection(scripts):
        if _CLUES["zh_TW"].search(text):  # traditional Chinese, which would pass for Japanese
            return "zh_CN"
        by_form = next((locale for locale in ("zh_CN", "ja_JP") if _CLUES[locale].search(text)), None)
        by_characters = locales.han_locale_by_characters
        return by_characters(text) or by_form or by_characters(context) or "ja_JP"
    if other := next((script for script in scripts if script != "LATIN"), None):
        return locales.BY_SCRIPT.get(other, "")
    if (end := _US_STATE_AND_ZIP.search(text)) and end[1] in places("en_US").region_codes:
        return "en_US"
    scores = {
        locale: len(STREET_WORDS_OF[locale].intersection(words)) + 2 * bool(_CLUES[locale].search(text))
        for locale in locales.LATIN_LOCALES
    }
    for locale in scores:
        scores[locale] += 2 * (not places(locale).towns.likelihoods.keys().isdisjoint(words[1:] or words))
    most = max(scores.values())
    best = [locale for locale, score in scores.items() if score == most]
    around = locales.locale_around(context) if len(best) > 1 else None
    return around if around and around in best else best[0]
