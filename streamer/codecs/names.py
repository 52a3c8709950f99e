"""Whether a word that stands where a name could is the name of a field. The language packs decide."""

from functools import cache, lru_cache
from typing import get_args

from streamer.lang import field_names
from streamer.lang.pack import FieldType
from streamer.text import name_words

LONGEST_NAME = 80


def is_personal(name: str) -> bool:
    """Whether it says that its value is personal or secret, as `billing_zip` and `Phone number` do."""
    return len(name) <= LONGEST_NAME and _ends_in(name, _personal())


def is_known(name: str) -> bool:
    """Whether it says anything about its value."""
    return len(name) <= LONGEST_NAME and _ends_in(name, _known())


@cache
def _personal() -> frozenset[str]:
    return field_names("tokens").union(field_names("codes"), *map(field_names, get_args(FieldType)))


@cache
def _known() -> frozenset[str]:
    return _personal().union(*map(field_names, ("people", "hints", "messages", "machine")))


@lru_cache(maxsize=8192)
def _ends_in(name: str, names: frozenset[str]) -> bool:
    words = name_words(name)
    while words:
        endings = ("".join(words[start:]) for start in range(max(len(words) - 4, 0), len(words)))
        if any(
            each in names or each.removesuffix("s") in names or each.removesuffix("es") in names
            for each in endings
        ):
            return True
        last = words.pop()
        if not (last.isdigit() or last.removesuffix("s") in field_names("fillers")):
            break
    return False
