"""Which script a character is in, and another character like it."""

import unicodedata
from functools import cache, lru_cache
from string import ascii_lowercase, digits

from streamer.surrogates.keyed_random import KeyedRandom

_VOWELS = "aeiou"
_CONSONANTS = "bcdfghjklmnprstvwz"
_BLOCK = 128
# Character sets that leave out a script's archaic letters.
_EVERYDAY = {"CYRILLIC": "koi8_r", "GREEK": "iso8859_7", "ARABIC": "iso8859_6"}


@lru_cache(maxsize=8192)
def script_of(character: str) -> str:
    """The first word of its Unicode name: LATIN, CJK, HIRAGANA, DEVANAGARI and so on."""
    if character in "々〆ヶ":
        return "CJK"
    return unicodedata.name(character, "UNKNOWN").replace("-", " ").split()[0]


def encodable(text: str, encoding: str) -> bool:
    """National character sets tell Japanese characters from simplified Chinese ones."""
    return len(text.encode(encoding, "ignore").decode(encoding)) == len(text)


def scramble(text: str, rng: KeyedRandom) -> str:
    """Digits for digits and letters for letters of the same script, in lower case. The rest stays."""
    return "".join([rng.pick(_alphabet(character)) for character in text])


def pronounceable(length: int, rng: KeyedRandom) -> str:
    return "".join([rng.pick(_VOWELS if place % 2 else _CONSONANTS) for place in range(length)])


@lru_cache(maxsize=8192)
def _alphabet(character: str) -> str:
    if character in digits:
        return digits
    category = unicodedata.category(character)
    if category[0] not in "LMN":
        return character
    script = script_of(character)
    if script == "CJK":
        return _common_han()
    start = ord(character) // _BLOCK * _BLOCK
    wanted = "Ll" if category in ("Lu", "Lt") else category
    alike = [
        other
        for other in map(chr, range(start, start + _BLOCK))
        if script_of(other) == script
        and unicodedata.category(other) == wanted
        and encodable(other, _EVERYDAY.get(script, "utf-8"))
        and unicodedata.normalize("NFKC", other).casefold() == other
    ]
    return "".join(alike) if script != "LATIN" and len(alike) > 1 else ascii_lowercase


@cache
def _common_han() -> str:
    """The everyday characters of GB 2312 that Japanese has too."""
    everyday = (
        bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF)
    )
    return "".join(character for character in everyday if encodable(character, "shift_jis"))
