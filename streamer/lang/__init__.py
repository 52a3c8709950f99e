"""Every word of a human language that streamer knows, in one YAML file a language.

A stream mixes languages, so each accessor gives the union of all the packs.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from streamer.lang.pack import FieldGroup, FieldType, Gender, Locale, NameList, Pack, TitlePlace, Topic
from streamer.text import name_words

__all__ = ["FieldGroup", "FieldType", "Gender", "Locale", "NameList", "Pack", "Topic"]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # all strings: `no` and `on` are words here


@cache
def packs() -> Mapping[str, Pack]:
    """By language code. English comes first, and wins where two packs give a word different meanings."""
    paths = sorted(Path(__file__).parent.glob("*.yaml"), key=lambda path: (path.stem != "en", path.stem))
    return {path.stem: Pack.model_validate(yaml.load(path.read_bytes(), _LOADER)) for path in paths}


@cache
def field_names(group: FieldType | FieldGroup) -> frozenset[str]:
    """Each as its `text.name_words`, joined with nothing between them."""
    listed = (name for pack in packs().values() for name in pack.fields.get(group, ()))
    return frozenset("".join(name_words(name)) for name in listed)


@cache
def cues(topic: Topic) -> tuple[str, ...]:
    """Phrases for `text.any_phrase`, in lower case."""
    return tuple(dict.fromkeys(cue for pack in packs().values() for cue in pack.cues.get(topic, ())))


@cache
def titles(place: TitlePlace) -> Mapping[str, Gender]:
    """In lower case and without a full stop, each with the gender that it shows."""
    return {
        title: gender
        for pack in reversed(list(packs().values()))
        for gender, listed in pack.titles.get(place, {}).items()
        for title in listed
    }


@cache
def particles() -> frozenset[str]:
    return frozenset(word for pack in packs().values() for word in pack.particles)


@cache
def legal_forms() -> frozenset[str]:
    return frozenset(word for pack in packs().values() for word in pack.legal_forms)


@cache
def street_words() -> frozenset[str]:
    return frozenset(word for pack in packs().values() for word in pack.street_words)


@cache
def months() -> Mapping[str, int]:
    """Every spelling of a month, in lower case, with its number."""
    return _numbered([pack.months for pack in packs().values()], 1)


@cache
def date_words() -> frozenset[str]:
    return frozenset(word for pack in packs().values() for word in pack.date_words)


@cache
def days() -> Mapping[str, int]:
    return _numbered([pack.days for pack in packs().values()], 1)


@cache
def digit_words() -> Mapping[str, int]:
    return _numbered([pack.digits for pack in packs().values()], 0)


@cache
def locales() -> Mapping[str, Locale]:
    return {name: locale for pack in packs().values() for name, locale in pack.locales.items()}


def rules() -> list[dict[str, Any]]:
    return [rule for pack in packs().values() for rule in pack.rules]


def _numbered(lists: list[tuple[str, ...]], first: int) -> dict[str, int]:
    return {
        spelling: number
        for listed in reversed(lists)
        for number, spellings in enumerate(listed, first)
        for spelling in spellings.split("/")
    }
