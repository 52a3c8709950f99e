"""The names of months and weekdays, from Babel, loaded one language at a time."""

from functools import cache
from typing import Literal, NamedTuple

_LANGUAGES = ("en", "de", "es", "fr", "it", "pt", "nl", "ru", "hi")
_WIDTHS: tuple[Literal["wide", "abbreviated"], ...] = ("wide", "abbreviated")


class CalendarWord(NamedTuple):
    kind: str  # month or weekday
    number: int
    names: dict[int, str]  # all of its kind, language and width


def calendar_word(word: str, language: str, prefer_short: bool) -> CalendarWord | None:
    """Tries the given language first. `prefer_short` settles words like May, which are both widths."""
    for each in (language, *_LANGUAGES):
        if found := _words(each).get(word.lower()):
            same = [entry for entry in found if entry.kind == found[0].kind]
            return same[-1] if prefer_short else same[0]
    return None


@cache
def _words(language: str) -> dict[str, list[CalendarWord]]:
    from babel.dates import get_day_names, get_month_names

    table: dict[str, list[CalendarWord]] = {}
    for kind, source in (("month", get_month_names), ("weekday", get_day_names)):
        for width in _WIDTHS:
            names = {number: name.rstrip(".") for number, name in source(width, locale=language).items()}
            for number, name in names.items():
                table.setdefault(name.lower(), []).append(CalendarWord(kind, number, names))
    if "sep" in table:
        table.setdefault("sept", table["sep"])
    return table
