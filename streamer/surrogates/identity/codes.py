"""A code as its letters and digits. Dialling prefixes and leading zeros come and go, so they are no part of it."""

import re

from streamer.surrogates.identity.spelling import LETTER_OR_DIGIT
from streamer.surrogates.identity.words import COUNTRY_CODES

RUNS = re.compile(f"({LETTER_OR_DIGIT}+)")
_SHORTEST_CORE = 6


class ParsedCode:
    """Phones, cards and ids are one family, so the same digits get one surrogate whatever they are called."""

    family = "code"

    def __init__(self, text: str, is_phone: bool) -> None:
        self._text = text
        self._parts = RUNS.split(text)
        characters = "".join(self._parts[1::2])
        lower = characters.lower()
        self._characters = lower if len(lower) == len(characters) else characters
        self._country, kept = (
            _dialling_prefix(text, characters, is_phone) if characters.isdecimal() else ("", 0)
        )
        self._prefix = characters[:kept]
        self.canonical = self._characters[kept:] or text


def _dialling_prefix(text: str, digits: str, is_phone: bool) -> tuple[str, int]:
    """The country code if one is written, and how many digits come before the subscriber's own."""
    country, kept = "", 0
    if text.lstrip("( ").startswith("+") or (is_phone and digits.startswith("00") and len(digits) > 10):
        start = 2 if digits.startswith("00") else 0
        codes = (digits[start : start + size] for size in (1, 2, 3))
        country = next((code for code in codes if code in COUNTRY_CODES), "")
        kept = start + len(country) if country else 0
    rest = digits[kept:].lstrip("0")
    # North America's trunk prefix. Chinese mobiles start alike, and merely keep their first digit by it.
    if len(rest) == 11 and rest[0] == "1":
        rest = rest[1:]
    return (country, len(digits) - len(rest)) if len(rest) >= _SHORTEST_CORE else ("", 0)
