"""Writes a surrogate in its original's width, case and spacing."""

import re
from collections.abc import Iterable, Sequence
from string import ascii_letters

from anyascii import anyascii

from streamer.edits import apply_edits
from streamer.surrogates.identity.spelling import normalized
from streamer.text import fold

_FULL_WIDTH_OFFSET = 0xFEE0
_WHITESPACE = re.compile(r"\s+")


def in_width_of(original: str, text: str) -> str:
    """Undo `normalized`: bring back the original's full-width forms and its script's digits."""
    table: dict[int, str] = {}
    for character in sorted(set(original)):
        simple = normalized(character)
        if simple == character or len(simple) != 1:
            continue
        if character.isdecimal():
            zero = ord(character) - int(character)
            table.update({ord("0") + digit: chr(zero + digit) for digit in range(10)})
        elif simple in ascii_letters and ord(character) - ord(simple) == _FULL_WIDTH_OFFSET:
            table.update({ord(letter): chr(ord(letter) + _FULL_WIDTH_OFFSET) for letter in ascii_letters})
        elif not simple.isalnum() and simple not in original:
            table[ord(simple)] = character
    return text.translate(table)


def in_case_of(model: str, word: str) -> str:
    if model.islower():
        return word.lower()
    if model.isupper() and (len(model) > 1 or len(word) == 1):
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def romanized(word: str) -> str:
    """In lower-case ASCII letters. Han characters get their Mandarin reading."""
    return "".join(filter(str.isalpha, anyascii(word))).lower()


def in_script_of(model: str, word: str) -> str:
    """A word of another script is romanized to stand for a Latin one."""
    return (romanized(word).title() or word) if fold(model).isascii() and not fold(word).isascii() else word


def with_spaces_of(model: str, text: str) -> str:
    """Put the model's spaces and line breaks into the text, at the same offsets."""
    pieces, used, removed = [], 0, 0
    for gap in _WHITESPACE.finditer(model):
        offset = gap.start() - removed
        pieces += [text[used:offset], gap[0]]
        used, removed = offset, removed + len(gap[0])
    return "".join(pieces) + text[used:]


def splice(text: str, places: Sequence[tuple[int, int]], words: Iterable[str]) -> str:
    """The text with a word in each place. Places are in order."""
    return apply_edits(text, [(*place, word) for place, word in zip(places, words, strict=True)])
