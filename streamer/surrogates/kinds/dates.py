"""Birth dates, whole or partial. The surrogate is a few years off, on another day of another month."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from streamer import lang, pii
from streamer.spans import Mention
from streamer.surrogates import locales
from streamer.surrogates.identity.dates import UNITS, YMD, ParsedDate, Place, Role
from streamer.surrogates.identity.words import CALENDARS, ERAS
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.kinds.codes import Code
from streamer.surrogates.scripts import scramble
from streamer.surrogates.value import Attempt, Bucket, Piece, Value
from streamer.surrogates.writing import in_case_of, splice
from streamer.text import lower

_LONGEST_WORDED = 60
_YEARS_OFF = (-4, -3, -2, -1, 1, 2, 3, 4)
_EPOCH = date(1970, 1, 1)
# How many of its units make a day, by a number's digits. With 6 to 8 it is more likely a date such as 850314.
_UNITS_A_DAY = {
    **dict.fromkeys(range(1, 6), 1),
    **dict.fromkeys(range(9, 11), 86_400),
    **dict.fromkeys(range(11, 14), 86_400_000),
    **dict.fromkeys(range(14, 17), 86_400_000_000),
}
_COUNT = re.compile(r"(?!(?:19|20)\d\d(?:[01]\d[0-3]\d{5,7})?$)-?[1-9]\d*")  # not 1985, nor 198503141200
_MOST_DAYS = 47_000  # to the year 2098


def read_date(text: str, mention: Mention) -> list[Piece] | None:
    if parsed := parse_date(text, mention.context):
        return [parsed]
    if mention.type == pii.BIRTH_DATE and (epoch := read_epoch(text)):
        return [epoch]
    worded = WordedDate(text, mention.type)
    return [worded] if worded.has_month() else None


def read_epoch(text: str) -> "EpochDate | None":
    unit = _UNITS_A_DAY.get(len(text.lstrip("-")))
    is_count = unit and _COUNT.fullmatch(text) and abs(int(text)) // unit < _MOST_DAYS
    return EpochDate(text, unit) if unit and is_count else None


def parse_date(text: str, context: str = "") -> "Date | None":
    try:
        return Date(text, context)
    except (ValueError, OverflowError):
        return None


class Date(ParsedDate, Value):
    unique = False

    def __init__(self, text: str, context: str = "") -> None:
        super().__init__(text)
        self._context = context

    def _fields(self, stored: str) -> tuple[int, int, int]:
        year, first, second = map(int, stored.split("-"))
        return (year, second, first) if self._swapped else (year, first, second)

    def propose(self, attempt: Attempt) -> str | None:
        if attempt.answer:
            offered = Date(attempt.answer)
            return self._stored(offered._year, offered._month, offered._day)
        rng = attempt.rng
        year = self._year and self._year + rng.pick(_YEARS_OFF)
        month = self._month and rng.between(1, 12)
        day = self._day and (rng.between(13, 28) if self._day > 12 else rng.between(1, 12))
        return self._stored(year, month, month if self._day == self._month else day)

    def leaks_original(self, surrogate: str) -> bool:
        year, month, day = self._fields(surrogate)
        # Not a leak, but as wrong: a past date, such as a birth, must not move to the future.
        if self._year and (year == self._year or _moves_to_future(self._year, year)):
            return True
        return bool({month, day} & {self._month, self._day} - {0})

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        return self._written(dict(zip(YMD, self._fields(surrogate), strict=True)), rng)

    def _written(self, fields: dict[Role, int], rng: KeyedRandom) -> str:
        places = sorted(self._roles)
        return splice(self._text, places, [self._token(place, fields, rng) for place in places])

    def _token(self, place: Place, fields: dict[Role, int], rng: KeyedRandom) -> str:
        role, old = self._roles[place], self._text[slice(*place)]
        if role == "unknown":
            return in_case_of(old, _other_word(lower(old), rng))
        if role == "time":
            return _time_like(old, rng)
        era = next((name for name, start in ERAS.items() if fields["year"] > start), "明治")
        if role == "era":
            return era
        if role == "weekday":
            weekday = date(*fields.values()).weekday() if all(fields.values()) else rng.below(7)
            return in_case_of(old, self._named[role].names[weekday])
        number = fields[role]
        if role in self._named:
            return in_case_of(old, self._month_name(lower(old), number))
        if role == "year" and len(old) <= 2:
            return str(number - ERAS[era]) if self._era else f"{number % 100:02}"
        if not old.isdecimal():
            return f"{number}{in_case_of(old[-2:], ordinal_ending(number))}"
        return f"{number:02}" if self._padded() else str(number)

    def _month_name(self, old: str, number: int) -> str:
        """April, abril and mei are of several languages, so the text around them chooses."""
        language = (locales.locale_around(f"{self._text} {self._context}") or "")[:2]
        word = self._calendar_word(old, language) if language in CALENDARS else self._named["month"]
        own = _months_like(old, [language]) if language not in CALENDARS else []
        if not own and word and word.role == "month" and word.names:
            return word.names[number]
        return (own or _months_like(old, list(lang.packs())) or list(map(str, range(1, 13))))[number - 1]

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
        if not UNITS.keys().isdisjoint(self._text):
            return "units"
        roles = [self._roles[place] for place in sorted(self._roles)]
        return "".join(role[0] for role in roles if role in YMD)

    def bucket(self) -> Bucket | None:
        if not (self._year and self._month and self._day) or self._month == self._day:
            return None
        return Bucket(pii.DATE, self._format(), f"{self._year // 10}{'late' if self._day > 12 else 'early'}")


class EpochDate(Value):
    """A count of days, or of seconds or their fractions, since 1970."""

    family = "epoch"
    unique = False
    has_year = True

    def __init__(self, text: str, unit: int) -> None:
        self.canonical, self._unit = text, unit
        self._day = _EPOCH + timedelta(int(text) // unit)

    def formers(self) -> Sequence[Value]:
        return [Code(self.canonical, pii.BIRTH_DATE)]

    def from_formers(self, surrogates: Sequence[str]) -> str | None:
        return "-" * self.canonical.startswith("-") + surrogates[0] if surrogates[0].isdecimal() else None

    def propose(self, attempt: Attempt) -> str | None:
        if 0 < (number := int(self.canonical)) <= 31:  # far likelier a day or a month in a field of its own
            return str(attempt.rng.between(1, 12) if number <= 12 else attempt.rng.between(13, 28))
        days = attempt.rng.pick(_YEARS_OFF) * 365 + attempt.rng.pick((-1, 1)) * attempt.rng.between(32, 180)
        return self.moved(self._day, timedelta(days), attempt.rng)

    def leaks_original(self, surrogate: str) -> bool:
        today = date.today()
        is_future = int(surrogate) // self._unit >= (today - _EPOCH).days
        return surrogate == self.canonical or (is_future and self.is_past(today))

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        return surrogate

    def day(self, near: date) -> date:
        return self._day

    def is_past(self, today: date) -> bool:
        return self._day < today

    def moved(self, day: date, shift: timedelta, rng: KeyedRandom) -> str:
        return str(int(self.canonical) + shift.days * self._unit)


class WordedDate(Code):
    """14 Nisan 1990. Canonical forms do not know its month, so it is a code, but its surrogate is a date."""

    unique = False

    def has_month(self) -> bool:
        places = [place for place, part in enumerate(self._parts) if lower(part) in lang.months()]
        self._flexible = places[0] if places else self._flexible
        return len(places) == 1 and len(self._text) <= _LONGEST_WORDED

    def propose(self, attempt: Attempt) -> str | None:
        return " ".join([self._run(lower(run), attempt.rng) for run in self._parts[1::2]])

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        parts, runs = self._parts.copy(), surrogate.split(" ")
        if len(runs) != len(parts) // 2:  # stored as a code, or first seen with other spaces
            return super().write("".join(runs), rng)
        parts[1::2] = map(in_case_of, parts[1::2], runs)
        return "".join(parts)

    @staticmethod
    def _run(run: str, rng: KeyedRandom) -> str:
        if not run.isdecimal():
            return _other_word(run, rng)
        if len(run) == 4 and 1900 < int(run) < 2100:
            years = [year for off in _YEARS_OFF if not _moves_to_future(int(run), year := int(run) + off)]
            return str(rng.pick(years))
        if len(run) == 2 and 0 < int(run) <= 31:
            return str(rng.pick([day for day in range(10, 29) if day != int(run)]))
        return scramble(run, rng)

    def leaks_original(self, surrogate: str) -> bool:
        return surrogate.replace(" ", "") == self.canonical


def _other_word(word: str, rng: KeyedRandom) -> str:
    """For a word that canonical forms do not know: another month of its language, or another number."""
    if months := _months_like(word, list(lang.packs())):
        at = months.index(word)
        return rng.pick([other for other in months[at + 1 :] + months[:at] if " " not in other] or months)
    if word in lang.date_words():
        return word
    for run in (run.split("/") for pack in lang.packs().values() for run in pack.date_numbers):
        if word in run:
            at = run.index(word)
            return rng.pick(run[max(at - 1, 0) : at] + run[at + 1 : at + 2])
    return scramble(word, rng)


def _months_like(word: str, languages: list[str]) -> list[str]:
    """The twelve in the word's own form, such as the genitive, from the first language that has the word."""
    for language in languages if word in lang.months() else ():
        months = [spellings.split("/") for spellings in lang.packs()[language].months] if language else []
        for own in months:
            if word in own:
                return [month[min(own.index(word), len(month) - 1)] for month in months]
    return []


def _moves_to_future(old_year: int, new_year: int) -> bool:
    return old_year <= date.today().year <= new_year


def ordinal_ending(number: int) -> str:
    return "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def _time_like(old: str, rng: KeyedRandom) -> str:
    if not old.strip("0:.,"):  # midnight only says that there is no time
        return old
    hour, _, rest = old.partition(":")
    low, high = (1, 9) if len(hour) == 1 else (1, 12) if 0 < int(hour) <= 12 else (13, 23)
    sixtieths = re.sub(r"\d\d", lambda _: f"{rng.below(60):02}", rest[:5])
    return f"{rng.between(low, high):0{len(hour)}}:{sixtieths}{scramble(rest[5:], rng)}"
