"""Our lists of harmless words that are rare enough to look like names."""

from functools import cache

import regex

from training.names import TEXT

_WORD = regex.compile(r"[\p{L}\p{M}]{2,}")


@cache
def listed_words(name: str) -> list[str]:
    """Those of a language, or the `brands` or `places`."""
    path = TEXT / f"words_{name}.txt"
    entries = path.read_text(encoding="utf-8").split() if path.exists() else []
    return [entry.replace("_", " ") for entry in entries]


def is_listed(text: str, language: str) -> bool:
    """Whether it has words, and all of them are in the language's list."""
    words = _WORD.findall(text.lower())
    return bool(words) and _lowered(language).issuperset(words)


@cache
def _lowered(language: str) -> frozenset[str]:
    return frozenset(map(str.lower, listed_words(language)))
