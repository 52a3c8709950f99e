"""The ways in which a value is written into the text around it."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from json.encoder import encode_basestring
from typing import Literal
from unicodedata import normalize
from urllib.parse import quote, unquote_plus

Edit = tuple[int, int, str]


# Strings, here and in detection, because an Enum's members are several times slower to reach and hash.
Coding = Literal[
    "plain",
    "quoted",  # inside double quotes, with backslash escapes
    "number",  # a JSON number
    "bare",  # a logfmt value without quotes
    "query",  # a value in a query string or form
    "percent",  # any other percent-encoded text
    "styled",  # text broken up by terminal colours, invisible characters or separate accents
    "cell",
    "quoted cell",
]


@dataclass(frozen=True, slots=True)
class _Rules:
    escape: re.Pattern[str] | None = None
    unescape: Callable[[str], str] = str
    write: Callable[[str], str] = str
    # A replacement that matches this is valid only inside quotes, which the field then gains.
    needs_quotes: re.Pattern[str] | None = None
    # Only some of the text is encoded, so a replacement is encoded only if what it replaces was.
    is_partial: bool = False


def _backslash(text: str) -> str:
    return encode_basestring(text)[1:-1]


def _double_quotes(text: str) -> str:
    return text.replace('"', '""')


def _unquote(escape: str) -> str:
    # A lone high byte is not UTF-8: older clients send Windows-1252.
    return unquote_plus(escape, "cp1252" if len(escape) == 3 else "utf-8")


_BACKSLASHED = r'\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt]'
_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"
is_number = re.compile(_NUMBER).fullmatch
_TAIL = "%[89ab][0-9a-f]"
# A lone high byte counts only in capitals, or SQL's `LIKE '%David%'` would be one.
_PERCENT = (
    f"(?i:%[cd][0-9a-f]{_TAIL}|%e[0-9a-f]{_TAIL * 2}|%f[0-4]{_TAIL * 3}|%[0-7][0-9a-f])|%[89A-F][0-9A-F]"
)
INVISIBLE, ACCENTS = "\x00-\x08\u00ad\u200b\u2060\ufeff", "\u0300-\u036f\u3099\u309a"
_STYLING = re.compile(rf"\x1b\[[0-9;]{{0,40}}[A-Za-z]|[{INVISIBLE}]|[^\W_][{ACCENTS}]{{1,3}}")

_RULES: dict[Coding, _Rules] = {
    "plain": _Rules(),
    "quoted": _Rules(re.compile(_BACKSLASHED), lambda escape: json.loads(f'"{escape}"'), _backslash),
    "number": _Rules(write=_backslash, needs_quotes=re.compile(f"^(?!{_NUMBER}$)")),
    "bare": _Rules(write=_backslash, needs_quotes=re.compile(r'[\s"]')),
    "query": _Rules(re.compile(_PERCENT + r"|\+"), _unquote, lambda text: quote(text, "[]*")),
    "percent": _Rules(re.compile(_PERCENT), _unquote, lambda text: quote(text, "[]*"), is_partial=True),
    "styled": _Rules(_STYLING, lambda styling: normalize("NFC", styling) if styling[0].isalnum() else ""),
    "cell": _Rules(write=_double_quotes, needs_quotes=re.compile(r'[,;|\t"\r\n]')),
    "quoted cell": _Rules(re.compile('""'), lambda _: '"', _double_quotes),
}


def decode(coding: Coding, raw: str) -> str:
    rules = _RULES[coding]
    return rules.escape.sub(lambda match: rules.unescape(match[0]), raw) if rules.escape else raw


def encode(coding: Coding, raw: str, edits: list[Edit]) -> list[Edit]:
    """Turns ordered edits of the decoded text into edits of `raw`."""
    rules = _RULES[coding]
    if rules.needs_quotes and any(rules.needs_quotes.search(text) for _, _, text in edits):
        return _quote(raw, [(start, end, rules.write(text)) for start, end, text in edits], rules.write)
    return [
        (start, end, text if rules.is_partial and "%" not in raw[start:end] else rules.write(text))
        for start, end, text in locate(coding, raw, edits)
    ]


def locate(coding: Coding, raw: str, edits: list[Edit]) -> list[Edit]:
    """Moves ordered edits of the decoded text to their places in `raw`."""
    rules = _RULES[coding]
    if rules.escape and rules.escape.search(raw):
        return _in_raw(rules.escape, rules.unescape, raw, edits)
    return edits


def _in_raw(
    escape: re.Pattern[str], unescape: Callable[[str], str], raw: str, edits: list[Edit]
) -> list[Edit]:
    # After each escape: where it ends in the decoded text, and how much longer `raw` is by then.
    ends, shifts, visible = [0], [0], [True]
    for match in escape.finditer(raw):
        length = len(unescape(match[0]))
        ends.append(match.start() - shifts[-1] + length)
        shifts.append(match.end() - ends[-1])
        visible.append(length > 0)

    def shift(position: int, is_end: bool) -> int:
        passed = bisect_right(ends, position) - 1
        if is_end and not visible[passed]:  # a colour code just after a value is not part of it
            passed = bisect_left(ends, position) - 1
        return position + shifts[max(passed, 0)]

    return [(shift(start, False), shift(end, end > start), text) for start, end, text in edits]


def _quote(raw: str, edits: list[Edit], write: Callable[[str], str]) -> list[Edit]:
    quoted = [(0, 0, '"')]
    position = 0
    for start, end, text in [*edits, (len(raw), len(raw), '"')]:
        if (kept := raw[position:start]) != write(kept):
            quoted.append((position, start, write(kept)))
        quoted.append((start, end, text))
        position = end
    return quoted
