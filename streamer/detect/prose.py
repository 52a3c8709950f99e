"""Whether a value stands among a person's words or a machine's. Each value is judged by its own surroundings."""

import re

from streamer.spans import Span

_BEFORE, _AFTER = 100, 50
LOG_LEVELS = ("TRACE", "DEBUG", "INFO", "WARN", "WARNING", "ERROR", "FATAL")
_MACHINE_MARK = re.compile(
    rf"""
    \d:\d\d:\d\d                        # a clock with seconds
    | \w=[^\s=]                         # name=value
    | (?<![\w:/.])/\w[\w.-]{{0,40}}+/   # a path
    | \w::\w | \b0x[0-9a-fA-F]
    | \[\d{{1,9}}+\] | \w\(\d{{1,9}}+\) # a process id or an error number
    | \b(?:{"|".join(LOG_LEVELS)})\b
    """,
    re.VERBOSE,
)
# In a transcript the clock stands before a speaker.
_SPOKEN_AT = re.compile(
    r"\d:\d\d:\d\d\]?[ -]{1,3}(?:<\w{1,30}>|(?!Error|Warn|Info|Debug|Not)(?:[A-Z][a-z]+ ?){1,3}:) "
)
_CLOCK_AFTER = re.compile(r"[T, :_-]{1,3}\d\d?:\d\d")
_CLOCK_BEFORE = re.compile(r"\d:\d\d(?::\d\d)?(?: ?[AP]M)?[, -]{1,3}\Z")
_CLOCK = re.compile(r"\d:\d\d")


def is_prose(text: str, span: Span) -> bool:
    """A value alone in its field is not: there is no word to say what it is."""
    before, after = text[max(0, span.start - _BEFORE) : span.start], text[span.end : span.end + _AFTER]
    around = _SPOKEN_AT.sub("", before.rpartition("\n")[2]) + " " + after.partition("\n")[0]
    return any(map(str.isalpha, before + after)) and not _MACHINE_MARK.search(around)


def is_timestamp(text: str, span: Span) -> bool:
    """A date with a time of day says when something was logged or sent."""
    return bool(
        _CLOCK_AFTER.match(text, span.end)
        or _CLOCK_BEFORE.search(text, max(0, span.start - 16), span.start)
        or _CLOCK.search(text, span.start, span.end + 3)
    )
