"""Dates other than birth dates. All those of a message or conversation move by the same number of weeks."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from streamer import lang
from streamer.spans import Mention
from streamer.surrogates import locales
from streamer.surrogates.identity.dates import TOKEN, UNITS, CalendarWord, Place, Role
from streamer.surrogates.identity.spelling import normalized
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.kinds.dates import Date, EpochDate, ordinal_ending, read_epoch
from streamer.surrogates.writing import in_case_of, in_width_of
from streamer.text import any_phrase, lower

# Each changes both the day and the month of any date: 13 weeks can be three months to the day.
_WEEKS = [weeks for weeks in range(5, 48) if weeks not in (13, 26, 35, 39)]
_LONGEST = 100  # characters
_ORDER = "o"  # the entry of a conversation's memory that says whether it writes the day first
_HOUR = r"\d\d?(?:\.\d\d)? ?(?:[ap]\.?m\b|o'clock|uhr\b|[時时点시分분])|\d\d?h(?:\d\d)?\b"
_JOINT = re.compile(r" ?[-–—~〜] ?| [^\W\d_]{1,7} ")
_DAY = r"\b(\d\d?(?:st|nd|rd|th|\.)?)"
_TWO_DAYS = re.compile(rf"{_DAY}({_JOINT.pattern}){_DAY}(?![\w:])")
_DAY_IN_WORDS = re.compile(rf"\b{any_phrase(lang.days())}\b", re.IGNORECASE)
_ORDINAL = re.compile(r"\b0?([1-9]\d?)(?:st|nd|rd|th)\b")
_DAYS = {name.replace(" ", ""): number for name, number in lang.days().items()}
_DAY_NAMES = {number: name.replace(" ", "-") for name, number in lang.days().items()}


def moved_dates(mentions: Sequence[Mention], rng: KeyedRandom) -> list[str | None]:
    """For the dates of one message. None for one that cannot be read as a date."""
    readings = _read_in_one_order(mentions)
    events = [piece for pieces in readings for piece in pieces if not isinstance(piece, str)]
    today, days = date.today(), {}
    near = next((event.day(today) for event in events if event.has_year), today.replace(month=1))
    for event in events:
        near = days[event] = event.day(near)
    # Backwards only if nothing can leave the future. A conversation's next turn may always name a day to come.
    is_past = [event.is_past(today) for event in events if event.has_year]
    is_backwards = mentions[0].memory is None and is_past and all(is_past)
    shift = timedelta(weeks=rng.pick(_WEEKS) * (-1 if is_backwards else 1))
    texts = [
        "".join([each if isinstance(each, str) else each.moved(days[each], shift, rng) for each in pieces])
        for pieces in readings
    ]
    return [
        _written_like(mention.text, text) if text and not (mention.numeric and text[0] == "0") else None
        for mention, text in zip(mentions, texts, strict=True)
    ]


def _in_digits(day: re.Match[str]) -> str:
    number = _DAYS.get("".join(filter(str.isalpha, day[0].lower())))
    return f"{number}{ordinal_ending(number)}" if number else day[0]


def _written_like(original: str, text: str) -> str:
    if old := _DAY_IN_WORDS.search(original):
        text = _ORDINAL.sub(lambda day: in_case_of(old[0], _DAY_NAMES.get(int(day[1]), day[0])), text)
    return in_width_of(original, text)


class _Event(Date):
    """No fingerprint is made of it, so it may know all that the language packs do."""

    _TOKEN = re.compile(
        rf"{_HOUR}|{any_phrase(month for month in lang.months() if ' ' in month)}\b|{TOKEN.pattern}", re.I
    )

    def __init__(self, text: str, context: str, day_first: bool) -> None:
        self._day_first = day_first
        self.shows_day_first: bool | None = None
        self.is_ambiguous = False
        super().__init__(text, context)
        self.has_year, self.has_month = bool(self._year), bool(self._month)

    def _calendar_word(self, word: str, language: str) -> CalendarWord | None:
        month = lang.months().get(lower(word))
        return super()._calendar_word(word, language) or (CalendarWord("month", month, {}) if month else None)

    def _order(self, numbers: list[Place], values: list[int]) -> tuple[Role, ...]:
        order = super()._order(numbers, values)
        after_first = self._text[numbers[0][1] :][:1] if numbers else ""
        if set(order[:2]) != {"day", "month"} or after_first in (".", *UNITS):
            return order
        if max(values[:2]) > 12:
            self.shows_day_first = values[0] > 12
            return order
        self.is_ambiguous = True
        return ("day", "month", "year") if self._day_first else ("month", "day", "year")

    def day(self, near: date) -> date:
        """What it leaves out is taken from the date near it."""
        month = self._month or (7 if self._year else near.month)
        first = date(self._year or near.year, month, 1)
        return first + timedelta((self._day or 15) - 1)

    def is_past(self, today: date) -> bool:
        return (self._year, self._month or 12, self._day or 31) < (today.year, today.month, today.day)

    def moved(self, day: date, shift: timedelta, rng: KeyedRandom) -> str:
        new = day + shift
        year = new.year if self._month else day.year + (1 if shift.days > 0 else -1)
        return self._written({"year": year, "month": new.month, "day": new.day}, rng)

    def _token(self, place: Place, fields: dict[Role, int], rng: KeyedRandom) -> str:
        role, old = self._roles[place], self._text[slice(*place)]
        stays = role in ("time", "weekday") or (role == "unknown" and old[0].isdecimal())
        return old if stays else super()._token(place, fields, rng)


_Pieces = list[str | _Event | EpochDate]


def _read_in_one_order(mentions: Sequence[Mention]) -> list[_Pieces]:
    """03/04/2027 is read as the other dates show, or else so that the dates lie closest, or else by language."""
    readings = [_read(mention, day_first=False) for mention in mentions]
    events, memory = _events(readings), mentions[0].memory
    day_first = next((each.shows_day_first for each in events if each.shows_day_first is not None), None)
    if any(event.is_ambiguous for event in events):
        others = [_read(mention, day_first=True) for mention in mentions]
        if day_first is None and memory and _ORDER in memory:
            day_first = memory[_ORDER] == "d"
        if day_first is None and (gain := _spread(events) - _spread(_events(others))):
            day_first = gain > 0
        if day_first is None:
            own = lang.locales().get(locales.locale_around(f"{mentions[0].text} {mentions[0].context}") or "")
            day_first = bool(own and not own.month_first)
        readings = others if day_first else readings
    if memory is not None and day_first is not None:
        memory.pop(_ORDER, None)
        memory[_ORDER] = "d" if day_first else "m"
    return readings


def _events(readings: list[_Pieces]) -> list[_Event]:
    return [piece for pieces in readings for piece in pieces if isinstance(piece, _Event)]


def _spread(events: list[_Event]) -> int:
    days = [event.day(date.today()) for event in events]
    return (max(days) - min(days)).days if days else 0


def _read(mention: Mention, day_first: bool) -> _Pieces:
    """A date, or two with what joins them."""

    def event(text: str) -> _Event | None:
        with suppress(ValueError, OverflowError, IndexError):
            return _Event(text, mention.context, day_first)
        return None

    text = normalized(mention.text)
    if len(text) <= _LONGEST:
        text = _DAY_IN_WORDS.sub(_in_digits, text)
    if len(text) > _LONGEST or (mention.numeric and not text.lstrip("-").isdecimal()):
        return []
    if (mention.numeric or len(text) > 8) and (epoch := read_epoch(text)):
        return [epoch]
    pairs = [(text[: joint.start()], joint[0], text[joint.end() :]) for joint in _JOINT.finditer(text)]
    days = _TWO_DAYS.search(text) if " " in text else None
    is_range = days and days[2].strip().lower() not in lang.date_words()  # not "March 3 at 7"
    if days and is_range and any(lower(word) in lang.months() for word in re.findall(r"[^\W\d]+", text)):
        # "3-7 March" is written out, since it may come to straddle two months.
        before, after = text[: days.start()], text[days.end() :]
        pairs.insert(0, (before + days[1] + after, days[2], before + days[3] + after))
    for first, joint, second in pairs:
        if (start := event(first)) and (end := event(second)) and start.has_month and end.has_month:
            return [start, joint, end]
    return [whole] if (whole := event(text)) else []
