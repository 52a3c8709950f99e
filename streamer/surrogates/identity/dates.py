"""A date, whole or partial, as its year, month and day."""

import re
from datetime import date
from functools import cache
from typing import Literal, NamedTuple

from streamer.surrogates.identity.spelling import CJK, SPACED_WORD
from streamer.surrogates.identity.words import CALENDARS, DATE_FILLERS, DATE_UNITS, ERAS

Role = Literal["year", "month", "day", "weekday", "time", "era", "unknown"]
Place = tuple[int, int]

YMD: tuple[Role, ...] = ("year", "month", "day")
UNITS = {unit: role for role in YMD for unit in DATE_UNITS[role]}
TOKEN = re.compile(
    r"(?P<time>\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?)(?:\s?[+-]\d\d:?\d\d)?"
    rf"|(?P<number>\d+)(?:st|nd|rd|th)?|{'|'.join(ERAS)}|{SPACED_WORD}|{CJK}",
    re.IGNORECASE,
)
_COMPACT = (
    re.compile(r"((?:19|20)\d\d)([01]\d)([0-3]\d)"),
    re.compile(r"([0-3]\d)([0-3]\d)((?:19|20)\d\d)"),
)
_LAST_YEAR_OF_TWO_DIGITS = 2039


class CalendarWord(NamedTuple):
    role: Role
    number: int
    names: dict[int, str]  # all of its role, language and width


class ParsedDate:
    """03/04/2001 may be March or April, so the two are one entity, whose surrogate swaps in the same way.

    Either reading then agrees with the same date written out, and a day above 12 stays above 12.
    """

    family = "date"
    _TOKEN = TOKEN

    def __init__(self, text: str) -> None:
        """Raises `ValueError` or `OverflowError` if the text is no date."""
        self._text = text
        self._roles: dict[Place, Role] = {}
        self._named: dict[Role, CalendarWord] = {}
        self._era = 0
        fields = self._read_fields(self._read_words())
        self._year, self._month, self._day = (fields.get(role, 0) for role in YMD)
        if not fields or 0 in fields.values() or ("year" in fields and not 1000 < self._year < 2200):
            raise ValueError
        date(self._year or 2000, self._month or 1, self._day or 1)
        self._swapped = self._month > self._day > 0
        self.canonical = self._stored(self._year, self._month, self._day)

    def _stored(self, year: int, month: int, day: int) -> str:
        return f"{year}-{day}-{month}" if self._swapped else f"{year}-{month}-{day}"

    def _read_words(self) -> list[Place]:
        """Gives each word its role, and returns where the numbers are."""
        text, numbers = self._text, []
        language = "de" if re.search(r"\d\. ", text) else "es" if " de " in text.lower() else "en"
        for token in self._TOKEN.finditer(text):
            if token["number"]:
                compact = next(filter(None, (form.fullmatch(text, *token.span()) for form in _COMPACT)), None)
                numbers += [compact.span(group) for group in (1, 2, 3)] if compact else [token.span()]
            elif token["time"]:
                self._roles[token.span("time")] = "time"
            elif token[0] in ERAS:
                self._roles[token.span()], self._era = "era", ERAS[token[0]]
            elif token[0].lower() not in DATE_FILLERS:
                word = self._calendar_word(token[0], language)
                if word and word.role in self._named:
                    raise ValueError
                self._roles[token.span()] = word.role if word else "unknown"
                self._named |= {word.role: word} if word else {}
        return numbers

    def _read_fields(self, numbers: list[Place]) -> dict[Role, int]:
        fields: dict[Role, int] = {"month": self._named["month"].number} if "month" in self._named else {}
        written = [self._text[start:end].lower().rstrip("stndrh") for start, end in numbers]
        order = self._order(numbers, list(map(int, written)))[: len(numbers)]
        for place, digits, role in zip(numbers, written, order, strict=True):
            if role in fields:
                raise ValueError
            self._roles[place], fields[role] = role, int(digits)
            if role == "year" and len(digits) <= 2:
                fields[role] += self._era or (
                    2000 if 2000 + int(digits) <= _LAST_YEAR_OF_TWO_DIGITS else 1900
                )
        return fields

    def _order(self, numbers: list[Place], values: list[int]) -> tuple[Role, ...]:
        """Which number is which field."""
        following = [self._text[end:].lstrip()[:1] for _, end in numbers]
        if all(unit in UNITS for unit in following):
            return tuple(UNITS[unit] for unit in following)
        if "month" in self._named:
            return ("year", "day") if values[0] > 31 else ("day", "year")
        if values[0] > 31:
            if len(values) == 1 and values[0] < 1000:
                raise ValueError
            return YMD
        if len(values) == 1:
            return ("day",)
        if len(values) == 2 and values[1] > 31:
            return ("month", "year")
        day_first = values[0] > 12 or (values[1] <= 12 and self._text[numbers[0][1]] == ".")
        return ("day", "month", "year") if day_first else ("month", "day", "year")

    def _calendar_word(self, word: str, language: str) -> CalendarWord | None:
        """Tries the given language first. A word of both widths, like May, is short in a date without spaces."""
        for each in (language, *CALENDARS):
            if found := _calendar(each).get(word.lower()):
                same = [entry for entry in found if entry.role == found[0].role]
                return same[0] if " " in self._text else same[-1]
        return None


@cache
def _calendar(language: str) -> dict[str, list[CalendarWord]]:
    table: dict[str, list[CalendarWord]] = {}
    for listed in map(str.split, CALENDARS[language]):
        role: Role = "month" if len(listed) == 12 else "weekday"
        names = dict(enumerate(listed, 1 if role == "month" else 0))
        for number, name in names.items():
            table.setdefault(name.lower(), []).append(CalendarWord(role, number, names))
    if "sep" in table:
        table.setdefault("sept", table["sep"])
    return table
