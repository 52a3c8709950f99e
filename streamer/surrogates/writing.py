"""Ways of writing that do not change which entity is meant: width, digits' script, case and spacing."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from string import ascii_letters

# Python's \w leaves out combining marks, which Indic and South-East Asian words are full of.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x1E00)) if unicodedata.category(c)[0] == "M")
LETTER = rf"(?:[^\W\d_]|[{_MARKS}])"
LETTER_OR_DIGIT = rf"(?:[^\W_]|[{_MARKS}])"
# Han, kana and Hangul, in which the parts of a name or an address need no space between them.
UNSPACED = (
    r"[\u3005\u3041-\u3096\u309d\u309e\u30a1-\u30fa\u30fc-\u30fe"
    r"\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\U00020000-\U0003134f]"
)
SPACED_WORD = rf"(?:(?!{UNSPACED}){LETTER})+"

_FULL_WIDTH_OFFSET = 0xFEE0
_SPELLED_OUT = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_WHITESPACE = re.compile(r"\s+")


def plain(text: str) -> str:
    """NFKC, with ASCII digits and without invisible characters."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text)
    table: dict[int, str] = {}
    for character in set(text):
        category = unicodedata.category(character)
        if category == "Nd":
            table[ord(character)] = str(int(character))
        elif category == "Cf":
            table[ord(character)] = ""
    return text.translate(table)


def in_width_of(original: str, text: str) -> str:
    """Undo `plain`: bring back the original's full-width forms and its script's digits."""
    table: dict[int, str] = {}
    for character in sorted(set(original)):
        simple = plain(character)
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


def fold(text: str) -> str:
    """Lower case and, for Latin letters, no accents: how a name stands in an e-mail address."""
    return text.lower() if text.isascii() else _fold_accents(text)


@lru_cache(maxsize=4096)
def _fold_accents(text: str) -> str:
    parts = unicodedata.normalize("NFD", text.casefold().translate(_SPELLED_OUT))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", parts))


def in_case_of(model: str, word: str) -> str:
    if model.islower():
        return word.lower()
    if model.isupper() and (len(model) > 1 or len(word) == 1):
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


def without_spaces(text: str) -> str:
    return "".join(text.split())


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
    pieces, used = [], 0
    for (start, end), word in zip(places, words, strict=True):
        pieces += [text[used:start], word]
        used = end
    return "".join(pieces) + text[used:]
