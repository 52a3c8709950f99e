"""What the model is shown of a field: its words, with machine tokens and settled values made constant.

The model's cache is keyed on exactly this text, so a hit can never differ from a run.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache

from streamer.spans import Span

OPAQUE = "§"
_SETTLED = "\ue000"

# `Anna_Lee` in a path is not the machine's own.
_SEGMENT = r"(?![^/\s]{0,60}?(?<![A-Za-z])[A-Z][a-z]+[_.-][A-Z][a-z]+(?![A-Za-z]))[\w.~$*@+-]++"
_TOKENS = (
    r"(?=[a-fA-F-]*+\d)[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b",
    r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.,]*+(?:Z|[+-]\d\d:?\d\d)?",
    r"[A-Z][a-z]{2} ++\d\d? \d\d:\d\d:\d\d",
    r"(?!https?:)[a-z+]{2,16}+://[^\s\"'<>]*+",
    r"(?:localhost|[a-z][a-z0-9]*+(?:[.-][a-z0-9]++)++):\d{2,5}+\b",  # host and port
    r"1[4-9]\d{11}\b|\d++ ?(?:bytes|[KMG]i?B|[mnu]s)\b",
    r"(?:offset|checkpoint|generation|revision|epoch|pid|port|lag|size|count)[ =:]++\d++\b",
    r"\dx[0-9a-fA-F]{2,}+\b",
    r"(?=\d*+[a-f])(?=[a-f]*+\d)[0-9a-f]{12,}+\b",
    rf"(?<![:/])(?:/{_SEGMENT}){{2,}}+/?",
    r"[A-Za-z]:(?:\\++[\w.$-]++)++",
    r"[a-z][a-z0-9]*+(?:\.[a-z][a-z0-9_]*+)*+\.[A-Z][a-z]++[A-Z$][\w$.]*+",  # class names
    r"[a-z][a-z0-9]*+(?:\.[a-z][a-z0-9_]*+){2,}+\.[A-Z][\w$.]*+",
    r"Traceback \(most recent call last\)|[A-Z]\w{0,60}(?:Error|Exception|Warning)\b",
    r"[A-Za-z_]\w*+(?:::\w++)++",
)
_LOG_TOKENS = (
    r"[a-z]++_\w++(?=\()",  # functions
    r"https?://[^\s\"'<>]*+",
    r"(?=[A-Fa-f]*+\d)(?=\d*+[A-Fa-f])[0-9A-Fa-f]{6,}+\b",
    # Ids: letters follow digits, and there is no word in it or it is too long to be a login.
    r"(?=[A-Za-z_-]*+\d[\d_:-]*+[A-Za-z])(?:(?![\w:-]{0,16}?[a-z]{4})[\w:-]{6,}+|[\w-]{16,}+)",
    r'(?<=")[A-Z][\w -]{0,30}+/\d[^"]{0,400}+(?=")',  # user agents
    r"(?:[a-z0-9-]++\.){1,8}(?:com|net|org|io|internal|local|html?|php|js|css|png|jpg|gif|xml|json|log|conf|jar)\b",
    r"[A-Za-z]++(?:[_-][A-Za-z0-9]++){4,}+[\w~.]*+",  # package and resource names
    r"(?:[A-Za-z]++[_-]){1,3}+-?(?:\d{5}|\d++_\d)[\w-]*+",  # job_1700000000_0042
)


def _machine(tokens: Iterable[str]) -> str:
    # Most words are plain, and the look-ahead spares them every alternative.
    return rf"({_SETTLED}++|(?<![\w.-])(?=[\w/\"])(?![a-z]++ )(?:{'|'.join(tokens)}))"


_FILLER = r"([ \t]*+\r?\n\s*+)|([ \t]{2,}+|\t|(?:[.=_*~-] ?){4,}+)"
_PROSE = re.compile(f"{_machine(_TOKENS)}|{_FILLER}", re.ASCII)
_LOG = re.compile(
    rf"{_machine(_TOKENS + _LOG_TOKENS)}|{_FILLER}|(\d{{5}}\b)|(\d++(?:[.,:/_-]\d++)*+)", re.ASCII
)
# By group. Five digits stay five, since they may be an address's postal code.
_STAND_INS = ("", OPAQUE, "\n", " ", "12345", "1")


_DIGITS = bytes.maketrans(b"0123456789", b"1" * 10)
_LONGEST_REMEMBERED = 1000


def _stand_in(match: re.Match[str]) -> str:
    return _STAND_INS[match.lastindex or 0]


def blank(text: str, settled: Iterable[Span]) -> str:
    """Hides what is already known to go, so that the model spends no time on it."""
    pieces, position = [], 0
    for start, end, *_ in sorted(settled):
        if end > position:
            start = max(start, position)
            pieces += [text[position:start], _SETTLED * (end - start)]
            position = end
    return "".join([*pieces, text[position:]])


def view(text: str, prose: bool) -> str:
    """Numbers matter in prose; in a log they are counters, and left to the rules."""
    if prose:
        return _PROSE.sub(_stand_in, text)
    return (
        _log_view(_one_digit(text))
        if len(text) < _LONGEST_REMEMBERED
        else _log_view.__wrapped__(_one_digit(text))
    )


def _one_digit(text: str) -> str:
    """A log's view does not depend on which digits stand in it, so lines of one shape share the work."""
    return text.encode().translate(_DIGITS).decode()


@lru_cache(maxsize=8192)
def _log_view(text: str) -> str:
    return _LOG.sub(_stand_in, text)


def spans_in_text(text: str, prose: bool, spans: Iterable[Span], offset: int = 0) -> Iterator[Span]:
    """Carries spans of `view(text, prose)` back to `text`, and on by `offset`."""
    starts, ends, shifts = [-1], [-1], [0]  # of each stand-in in the view, and the text's lead after it
    for match in _PROSE.finditer(text) if prose else _LOG.finditer(_one_digit(text)):
        starts.append(match.start() - shifts[-1])
        ends.append(starts[-1] + len(_stand_in(match)))
        shifts.append(match.end() - ends[-1])
    for start, end, type, source, score in spans:
        before = bisect_right(ends, start) - 1
        if before + 1 < len(starts):
            start = min(start, starts[before + 1])
        touched = bisect_left(starts, end) - 1
        yield Span(
            start + shifts[before] + offset,
            max(end, ends[touched]) + shifts[touched] + offset,
            type,
            source,
            score,
        )
