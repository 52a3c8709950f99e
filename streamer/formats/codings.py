"""The ways in which a value is written into the text around it."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from urllib.parse import quote, unquote_plus

Edit = tuple[int, int, str]


class Coding(Enum):
    PLAIN = auto()
    QUOTED = auto()  # inside double quotes, with backslash escapes
    NUMBER = auto()  # a JSON number
    BARE = auto()  # a logfmt value without quotes
    QUERY = auto()  # a value in a query string or form
    PERCENT = auto()  # any other percent-encoded text
    STYLED = auto()  # text broken up by terminal colours or invisible characters
    CELL = auto()
    QUOTED_CELL = auto()


@dataclass(frozen=True, slots=True)
class _Rules:
    escape: re.Pattern[str] | None = None
    unescape: Callable[[str], str] = str
    write: Callable[[str], str] = str
    # A replacement that matches this is valid only inside quotes, which the field then gains.
    needs_quotes: re.Pattern[str] | None = None


def _backslash(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _double_quotes(text: str) -> str:
    return text.replace('"', '""')


def _unquote(escape: str) -> str:
    # A lone high byte is not UTF-8: older clients send Windows-1252.
    return unquote_plus(escape, "cp1252" if len(escape) == 3 else "utf-8")


_BACKSLASHED = r'\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt]'
_PERCENT = "(?i:%[cd][0-9a-f]{0}|%e[0-9a-f]{0}{0}|%f[0-4]{0}{0}{0}|%[0-9a-f][0-9a-f])".format(
    "%[89ab][0-9a-f]"
)
INVISIBLE = re.compile(r"\x1b\[[0-9;]{0,40}[A-Za-z]|[\u00ad\u200b\u2060\ufeff\x00-\x08]")

_RULES = {
    Coding.PLAIN: _Rules(),
    Coding.QUOTED: _Rules(re.compile(_BACKSLASHED), lambda escape: json.loads(f'"{escape}"'), _backslash),
    Coding.NUMBER: _Rules(
        write=_backslash, needs_quotes=re.compile(r"^(?!-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?$)")
    ),
    Coding.BARE: _Rules(write=_backslash, needs_quotes=re.compile(r'[\s"]')),
    Coding.QUERY: _Rules(re.compile(_PERCENT + r"|\+"), _unquote, lambda text: quote(text, "[]*")),
    Coding.PERCENT: _Rules(re.compile(_PERCENT), _unquote, lambda text: quote(text, "[]*")),
    Coding.STYLED: _Rules(INVISIBLE, lambda _: ""),
    Coding.CELL: _Rules(write=_double_quotes, needs_quotes=re.compile(r'[,;|\t"\r\n]')),
    Coding.QUOTED_CELL: _Rules(re.compile('""'), lambda _: '"', _double_quotes),
}


def decode(coding: Coding, raw: str) -> str:
    rules = _RULES[coding]
    return rules.escape.sub(lambda match: rules.unescape(match[0]), raw) if rules.escape else raw


def encode(coding: Coding, raw: str, edits: list[Edit]) -> list[Edit]:
    """Turns ordered edits of the decoded text into edits of `raw`."""
    rules = _RULES[coding]
    written = [(start, end, rules.write(text)) for start, end, text in edits]
    if rules.needs_quotes and any(rules.needs_quotes.search(text) for _, _, text in edits):
        return _quote(raw, written, rules.write)
    if not rules.escape:
        return written
    # After each escape: where it ends in the decoded text, and how much longer `raw` is by then.
    ends, shifts, visible = [0], [0], [True]
    for match in rules.escape.finditer(raw):
        length = len(rules.unescape(match[0]))
        ends.append(match.start() - shifts[-1] + length)
        shifts.append(match.end() - ends[-1])
        visible.append(length > 0)

    def shift(position: int, is_end: bool) -> int:
        passed = bisect_right(ends, position) - 1
        if is_end and not visible[passed]:  # a colour code just after a value is not part of it
            passed = bisect_left(ends, position) - 1
        return position + shifts[max(passed, 0)]

    return [(shift(start, False), shift(end, end > start), text) for start, end, text in written]


def _quote(raw: str, edits: list[Edit], write: Callable[[str], str]) -> list[Edit]:
    quoted = [(0, 0, '"')]
    position = 0
    for start, end, text in [*edits, (len(raw), len(raw), '"')]:
        if (kept := raw[position:start]) != write(kept):
            quoted.append((position, start, write(kept)))
        quoted.append((start, end, text))
        position = end
    return quoted
