"""An address as its words and numbers, without case, punctuation or common abbreviations."""

import re

from streamer.surrogates.identity.spelling import CJK, SPACED_WORD
from streamer.surrogates.identity.words import (
    BUILDINGS,
    PLACE_MARKS,
    STREET_ENDINGS,
    STREET_WORDS,
    UNIT_ENDINGS,
)

_TOKEN = re.compile(
    r"\d+(?:(?:st|nd|rd|th)\b)?"
    rf"|[a-zäöüß]{{3,}}?(?=(?:{STREET_ENDINGS})\b)"  # Haupt|straße
    rf"|(?!h\.? ?no\b|c/){SPACED_WORD}"  # H.No. and C/ are form
    rf"|(?<=[0-9a-z])(?:{UNIT_ENDINGS})"
    rf"|{BUILDINGS}|{CJK}{{2,7}}?[{PLACE_MARKS}]|{CJK}+?(?={BUILDINGS})|{CJK}+",
    re.IGNORECASE,
)


class ParsedAddress:
    family = "address"

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = list(_TOKEN.finditer(text))
        self.words = [token[0].casefold() for token in self._tokens]
        self.canonical = " ".join([STREET_WORDS.get(word, word) for word in self.words])

    def is_code(self) -> bool:
        """Digits alone, or street words alone."""
        return all(word in STREET_WORDS for word in self.words) or all(map(str.isdecimal, self.words))
