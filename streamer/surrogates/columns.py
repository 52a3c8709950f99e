"""A given name and a family name in fields of their own are one person."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import islice

from streamer import lang
from streamer.codecs.fields import Field, Path, Scope
from streamer.text import is_unspaced, name_words

People = tuple[str, ...]

_LONGEST_FIELD_NAME = 4  # words
_MOST_PEOPLE, _MOST_NAMESAKES = 64, 4
_GROUPS: tuple[lang.FieldGroup, ...] = ("given_names", "family_names")
_FAMILIES_FIRST = {
    name for own in lang.locales().values() if own.family_first for name in own.names["family"]
}


def full_names(names: Iterable[tuple[Field, str]]) -> dict[Field, tuple[str, str]]:
    """Of the fields that hold a name, each that is half of one, with both halves in their spoken order."""
    halves: dict[Hashable, dict[str, list[tuple[Field, str]]]] = {}
    for field, name in names:
        if not field.is_key and (half := _half(field.path)):
            group, owner = half
            halves.setdefault((field.scope, owner), {}).setdefault(group, []).append((field, name))
    wholes = {}
    for own in halves.values():
        for family_field, family in own.get("family_names", ())[:1]:
            # Beside a surname, `name` may be the given name or the whole.
            given_names = (each for each in own.get("given_names", ()) if family not in each[1].split())
            if found := next(given_names, None):
                given_field, given = found
                is_family_first = is_unspaced(family) or (not family.isascii() and family in _FAMILIES_FIRST)
                whole = (family, given) if is_family_first else (given, family)
                wholes[given_field] = wholes[family_field] = whole
    return wholes


def people_by_scope(
    names: list[tuple[Field, str]], halves: dict[Field, tuple[str, str]]
) -> tuple[People, dict[Scope | None, People]]:
    """A message's people with their halves joined, and the people of each object that has halves.

    An object's own come last, so that its e-mail address is theirs, after the first few who may be their family.
    """
    sharing: dict[str, dict[str, None]] = {}
    for whole in halves.values():
        for half in whole:
            sharing.setdefault(half, {})[" ".join(whole)] = None
    by_scope: dict[Scope | None, list[str]] = {field.scope: [] for field in halves}
    everyone = []
    for field, name in names:
        everyone.append(person := " ".join(halves.get(field, [name])))
        others = [each for half in halves.get(field, ()) for each in islice(sharing[half], _MOST_NAMESAKES)]
        by_scope.get(field.scope, []).extend([*others, person])
    return _latest(everyone), {scope: _latest(own) for scope, own in by_scope.items() if len(by_scope) > 1}


def _latest(people: list[str]) -> People:
    return tuple(islice(dict.fromkeys(reversed(people)), _MOST_PEOPLE))[::-1]


@lru_cache(maxsize=4096)
def _half(path: Path) -> tuple[str, Path] | None:
    """Which half the field holds, and whose: what is left of `billing_first_name` without `first name`."""
    words = name_words(path[-1][-60:]) if path else []
    for size in range(_LONGEST_FIELD_NAME, 0, -1):
        for start in range(len(words) - size + 1):
            for group in _GROUPS:
                if "".join(words[start : start + size]) in lang.field_names(group):
                    return group, (*path[:-1], *words[:start], *words[start + size :])
    return None
