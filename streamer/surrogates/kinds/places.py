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
_CLUES = {name: re.compile(own.address_clues or "(?!)") for name, own in lang.locales().items()}


@dataclass(frozen=True)
class Places:
    streets: Words
    towns: Words
    kinds: Words  # of street: Ridge, Harbor
    regions: Words
    region_codes: Sequence[str]
    # Real names by the character that ends them, such as 区, without that character.
    by_mark: Mapping[str, Words] = field(default_factory=dict)


@cache
def places(locale: str) -> Places:
    names = lexicon(locale)
    family = names.family["m"]
    if (own := lang.locales().get(locale)) and own.towns:
        return Places(
            Words(own.streets) if own.streets else family, Words(own.towns), Words(()), Words(()), ()
        )
    if locale not in locales.MODEL_LOCALES:
        return Places(family, family, Words(()), Words(()), ())
    source = provider("address", locale)
    if locale == "ja_JP":
        towns = [city[:-1] for city in source.cities if re.fullmatch("[^市区郡町村街]{2,}[市区]", city)]
        streets = [town for town in source.towns if re.fullmatch("[^市区郡町村都道府県街]{2,}", town)]
        units = [unit for city in source.cities for unit in re.findall("(.{2,}?)([市区郡町])", city)]
        by_mark = {mark: Words([stem for stem, own in units if own == mark], streets) for mark in "市区郡町"}
        return Places(Words(streets), Words(towns), Words(()), Words(source.prefectures), (), by_mark)
    if locale == "zh_CN":
        provinces = [province for province in source.provinces if province.endswith("省")]
        return Places(
            Words([*source.districts, *source.cities]), Words(source.cities), Words(()), Words(provinces), ()
        )
    if locale == "es_MX":
        states = [name for _, name in source.states]
        kinds = Words(source.street_prefixes)
        return Places(
            family, family, kinds, Words(states), [code for code, _ in source.states if code.isalpha()]
        )
    if locale == "en_US":
        stems_of_towns = [*provider("person", locale).last_names][:300]
        towns = [
            stem + ending for stem in stems_of_towns for ending in ("ton", "ville", "field", "burg", "wood")
        ]
        kinds = Words([kind for kind in source.street_suffixes if kind.lower() not in STREET_WORDS])
        return Places(family, Words(towns), kinds, Words(source.states), source.states_abbr)
    return Places(
        family, Words(source.cities), Words(()), Words(source.states), getattr(source, "states_abbr", ())
    )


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
    scores = {
        locale: len(STREET_WORDS_OF[locale].intersection(words)) + 2 * bool(_CLUES[locale].search(text))
        for locale in locales.LATIN_LOCALES
    }
    for locale in scores:
        if locale in ("en_IN", "de_DE") or lang.locales()[locale].towns:  # the others' towns are made up
            scores[locale] += 2 * (not places(locale).towns.likelihoods.keys().isdisjoint(words[1:] or words))
    most = max(scores.values())
    best = [locale for locale, score in scores.items() if score == most]
    around = locales.locale_around(context) if len(best) > 1 else None
    return around if around and around in best else best[0]
