"""Dates, whole or partial. The surrogate is a few years off, on another day of another month."""

import re
from datetime import date

from streamer.surrogates.dice import Dice
from streamer.surrogates.kinds.calendar_words import CalendarWord, calendar_word
from streamer.surrogates.scripts import scramble
from streamer.surrogates.value import Draft, Shelf, Value
from streamer.surrogates.writing import SPACED_WORD, UNSPACED, in_case_of, splice

_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867}
_UNITS = {"年": "year", "月": "month", "日": "day", "년": "year", "월": "month", "일": "day"}
_TOKEN = re.compile(
    r"(?P<time>\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?)(?:\s?[+-]\d\d:?\d\d)?"
    rf"|(?P<number>\d+)(?:st|nd|rd|th)?|{'|'.join(_ERAS)}|{SPACED_WORD}|{UNSPACED}",
    re.IGNORECASE,
)
_FILLERS = frozenset(
    ["of", "the", "on", "at", "de", "del", "t", "z", "am", "pm", "utc", "gmt", "生", *_UNITS]
)
_COMPACT = (
    re.compile(r"((?:19|20)\d\d)([01]\d)([0-3]\d)"),
    re.compile(r"([0-3]\d)([0-3]\d)((?:19|20)\d\d)"),
)
_LAST_YEAR_OF_TWO_DIGITS = 2039
_YEARS_OFF = (-4, -3, -2, -1, 1, 2, 3, 4)

_Place = tuple[int, int]


def read_date(text: str) -> "Date | None":
    try:
        return Date(text)
    except (ValueError, OverflowError):
        return None


class Date(Value):
    """03/04/2001 may be March or April, so the two are one entity, whose surrogate swaps in the same way.

    Either reading then agrees with the same date written out, and a day above 12 stays above 12.
    """

    family = "date"
    unique = False

    def __init__(self, text: str) -> None:
        self._text = text
        self._roles: dict[_Place, str] = {}
        self._named: dict[str, CalendarWord] = {}
        self._era = 0
        fields = self._read_fields()
        if not fields:
            raise ValueError
        self._year, self._month, self._day = (fields.get(role, 0) for role in ("year", "month", "day"))
        if 0 in fields.values() or ("year" in fields and not 1000 < self._year < 2200):
            raise ValueError
        date(self._year or 2000, self._month or 1, self._day or 1)
        self._swapped = self._month > self._day > 0
        self.canonical = self._stored(self._year, self._month, self._day)

    def _read_fields(self) -> dict[str, int]:
        text, numbers = self._text, []
        language = "de" if re.search(r"\d\. ", text) else "es" if " de " in text.lower() else "en"
        for token in _TOKEN.finditer(text):
            if token["number"]:
                compact = next(filter(None, (form.fullmatch(text, *token.span()) for form in _COMPACT)), None)
                numbers += [compact.span(group) for group in (1, 2, 3)] if compact else [token.span()]
            elif token["time"]:
                self._roles[token.span("time")] = "time"
            elif token[0] in _ERAS:
                self._roles[token.span()], self._era = "era", _ERAS[token[0]]
            elif token[0].lower() not in _FILLERS:
                word = calendar_word(token[0], language, prefer_short=" " not in text)
                if word and word.kind in self._named:
                    raise ValueError
                self._roles[token.span()] = word.kind if word else "unknown"
                self._named |= {word.kind: word} if word else {}
        fields = {"month": self._named["month"].number} if "month" in self._named else {}
        for place, role in zip(numbers, self._order(numbers), strict=True):
            digits = text[slice(*place)].lower().rstrip("stndrh")
            if role in fields:
                raise ValueError
            self._roles[place], fields[role] = role, int(digits)
            if role == "year" and len(digits) <= 2:
                fields[role] += self._era or (
                    2000 if 2000 + int(digits) <= _LAST_YEAR_OF_TWO_DIGITS else 1900
                )
        return fields

    def _order(self, numbers: list[_Place]) -> list[str]:
        """Which number is which field."""
        text = self._text
        units = [_UNITS.get(text[end:].lstrip()[:1], "") for _, end in numbers]
        if all(units):
            return units
        values = [int(text[start:end].lower().rstrip("stndrh")) for start, end in numbers]
        if "month" in self._named:
            return ["year", "day"][: len(values)] if values[0] > 31 else ["day", "year"][: len(values)]
        if values[0] > 31:
            if len(values) == 1 and values[0] < 1000:
                raise ValueError
            return ["year", "month", "day"][: len(values)]
        if len(values) == 1:
            return ["day"]
        if len(values) == 2 and values[1] > 31:
            return ["month", "year"]
        day_first = values[0] > 12 or (values[1] <= 12 and text[numbers[0][1]] == ".")
        return (["day", "month", "year"] if day_first else ["month", "day", "year"])[: len(values)]

    def _stored(self, year: int, month: int, day: int) -> str:
        return f"{year}-{day}-{month}" if self._swapped else f"{year}-{month}-{day}"

    def _fields(self, stored: str) -> tuple[int, int, int]:
        year, first, second = map(int, stored.split("-"))
        return (year, second, first) if self._swapped else (year, first, second)

    def propose(self, draft: Draft) -> str | None:
        if draft.answer:
            offered = Date(draft.answer)
            return self._stored(offered._year, offered._month, offered._day)
        dice = draft.dice
        year = self._year and self._year + dice.pick(_YEARS_OFF)
        month = self._month and dice.between(1, 12)
        day = self._day and (dice.between(13, 28) if self._day > 12 else dice.between(1, 12))
        return self._stored(year, month, month if self._day == self._month else day)

    def echoes(self, surrogate: str) -> bool:
        year, month, day = self._fields(surrogate)
        # Not an echo, but as wrong: a past date, such as a birth, must not move to the future.
        if self._year and (year == self._year or self._year <= date.today().year <= year):
            return True
        return bool({month, day} & {self._month, self._day} - {0})

    def write(self, surrogate: str, dice: Dice) -> str:
        fields = dict(zip(("year", "month", "day"), self._fields(surrogate), strict=True))
        places = sorted(self._roles)
        return splice(self._text, places, [self._token(place, fields, dice) for place in places])

    def _token(self, place: _Place, fields: dict[str, int], dice: Dice) -> str:
        role, old = self._roles[place], self._text[slice(*place)]
        if role == "unknown":
            return in_case_of(old, scramble(old, dice))
        if role == "time":
            return _time_like(old, dice)
        era = next((name for name, start in _ERAS.items() if fields["year"] > start), "明治")
        if role == "era":
            return era
        if role == "weekday":
            weekday = date(**fields).weekday() if all(fields.values()) else dice.below(7)
            return in_case_of(old, self._named[role].names[weekday])
        number = fields[role]
        if role in self._named:
            return in_case_of(old, self._named[role].names[number])
        if role == "year" and len(old) <= 2:
            return str(number - _ERAS[era]) if self._era else f"{number % 100:02}"
        if not old.isdecimal():
            return f"{number}{in_case_of(old[-2:], ordinal_ending(number))}"
        return f"{number:02}" if self._padded() else str(number)

    def _padded(self) -> bool:
        numbers = [
            self._text[slice(*place)] for place, role in self._roles.items() if role in ("month", "day")
        ]
        if any(number[0] == "0" for number in numbers):
            return True
        return all(len(number) > 1 for number in numbers) and self._format() not in ("named", "units")

    def _format(self) -> str:
        if "month" in self._named:
            return "named" if " " in self._text else "dashed"
        if not _UNITS.keys().isdisjoint(self._text):
            return "units"
        roles = [self._roles[place] for place in sorted(self._roles)]
        return "".join(role[0] for role in roles if role in ("year", "month", "day"))

    def shelf(self) -> Shelf | None:
        if not (self._year and self._month and self._day) or self._month == self._day:
            return None
        return Shelf("DATE", self._format(), f"{self._year // 10}{'late' if self._day > 12 else 'early'}")


def ordinal_ending(number: int) -> str:
    return "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def _time_like(old: str, dice: Dice) -> str:
    if not old.strip("0:.,"):  # midnight only says that there is no time
        return old
    hour, _, rest = old.partition(":")
    low, high = (1, 9) if len(hour) == 1 else (1, 12) if 0 < int(hour) <= 12 else (13, 23)
    sixtieths = re.sub(r"\d\d", lambda _: f"{dice.below(60):02}", rest[:5])
    return f"{dice.between(low, high):0{len(hour)}}:{sixtieths}{scramble(rest[5:], dice)}"
