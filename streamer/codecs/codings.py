"""The ways in which a value is written into the text around it."""

import html
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from json.encoder import encode_basestring
from operator import methodcaller
from typing import Literal
from unicodedata import normalize
from urllib.parse import quote, unquote_plus

from streamer.edits import Edit, OffsetMap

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
    "entities",  # text in XML or HTML
    "attribute",  # an attribute's value there, inside quotes
    "bare attribute",
    "cdata",
    "cef",  # a value in a CEF record's extension
    "parameter",  # a value in syslog's structured data
    "sql",  # inside single quotes, which are doubled
    "python",  # inside either kind of quotes, as `repr` writes it
    "hex",  # with bytes as `\x22`, as web servers log them
    "octal",  # with control characters as `#012`, as rsyslog writes them
    "printable",  # quoted-printable that no header announces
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


@lru_cache(maxsize=8192)  # some writers escape every letter beyond ASCII
def _unescape_json(escape: str) -> str:
    return str(json.loads(f'"{escape}"'))


def _double_quotes(text: str) -> str:
    return text.replace('"', '""')


@lru_cache(maxsize=1024)
def _unquote(escape: str) -> str:
    # A lone high byte is not UTF-8: older clients send Windows-1252.
    return unquote_plus(escape, "cp1252" if len(escape) == 3 else "utf-8")


_BACKSLASHED = r'\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt]'
_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"
is_number = re.compile(_NUMBER).fullmatch


def multibyte(mark: str) -> str:
    """A pattern for one character beyond ASCII, as UTF-8 bytes in hex that each follow `mark`."""
    tail = f"{mark}[89abAB][0-9a-fA-F]"
    return f"{mark}(?:[cdCD][0-9a-fA-F]{tail}|[eE][0-9a-fA-F]{tail * 2}|[fF][0-4]{tail * 3})"


def _from_hex(escape: str) -> str:
    data = bytes.fromhex(re.sub(r"\\x|=", "", escape))
    return data.decode("cp1252" if len(data) == 1 else "utf-8", "replace")


def _to_hex(mark: str, unsafe: str) -> Callable[[str], str]:
    def escape(match: re.Match[str]) -> str:
        return "".join(f"{mark}{byte:02X}" for byte in match[0].encode(errors="replace"))

    return partial(re.compile(f"[^ -~]|[{unsafe}]").sub, escape)


def _unbackslash(escape: str) -> str:
    if escape[1] == "x":
        return _from_hex(escape)
    if escape[1] in "uU":
        return chr(int(escape[2:], 16))
    return {"n": "\n", "r": "\r", "t": "\t"}.get(escape[1], escape[1])


def _escaping(escapes: dict[str, str]) -> Callable[[str], str]:
    return methodcaller("translate", str.maketrans(escapes))


def _backslashing(characters: str) -> Callable[[str], str]:
    return _escaping({each: "\\" + {"\n": "n", "\r": "r"}.get(each, each) for each in f"\\{characters}"})


def _unentity(entity: str) -> str:
    return html.unescape(entity).replace("\xa0", " ")


ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
# Tab, line feed, carriage return and escape, but not in "ticket #0123".
OCTAL = re.compile(r"#0(?:1[125]|33)(?:(?<=\S....)|(?![0-9]))")
_HEX = multibyte(r"\\x") + r"|\\x[0-9a-fA-F]{2}"
# A lone high byte counts only in capitals, or SQL's `LIKE '%David%'` would be one. A card's stripe is `%B41…`.
_PERCENT = multibyte("%") + "|%[0-7][0-9a-fA-F]|%[89A-F][0-9A-F](?![0-9]{12})"
INVISIBLE, ACCENTS = "\x00-\x08\u00ad\u200b\u2060\ufeff", "\u0300-\u036f\u3099\u309a"
_STYLING = re.compile(rf"\x1b\[[0-9;]{{0,40}}[A-Za-z]|[{INVISIBLE}]|[^\W_][{ACCENTS}]{{1,3}}")

_RULES: dict[Coding, _Rules] = {
    "plain": _Rules(),
    "quoted": _Rules(re.compile(_BACKSLASHED), _unescape_json, _backslash),
    "number": _Rules(write=_backslash, needs_quotes=re.compile(f"^(?!{_NUMBER}$)")),
    "bare": _Rules(write=_backslash, needs_quotes=re.compile(r'[\s"]')),
    "query": _Rules(re.compile(_PERCENT + r"|\+"), _unquote, lambda text: quote(text, "[]*")),
    "percent": _Rules(re.compile(_PERCENT), _unquote, lambda text: quote(text, "[]*"), is_partial=True),
    "styled": _Rules(_STYLING, lambda styling: normalize("NFC", styling) if styling[0].isalnum() else ""),
    "cell": _Rules(write=_double_quotes, needs_quotes=re.compile(r'[,;|\t"\r\n]')),
    "quoted cell": _Rules(re.compile('""'), lambda _: '"', _double_quotes),
    "entities": _Rules(ENTITY, _unentity, partial(html.escape, quote=False)),
    "attribute": _Rules(ENTITY, _unentity, html.escape),
    "bare attribute": _Rules(write=html.escape, needs_quotes=re.compile(r"^$|[\s=`]")),
    "cdata": _Rules(write=lambda text: text.replace("]]>", "]]]]><![CDATA[>")),
    "cef": _Rules(re.compile(r"\\[\\=|nr]"), _unbackslash, _backslashing("=\n\r")),
    "parameter": _Rules(re.compile(r'\\[\\"\]]'), _unbackslash, _backslashing('"]')),
    "sql": _Rules(re.compile(r"""''|\\['"\\]"""), lambda escape: escape[1], _escaping({"'": "''"})),
    "python": _Rules(
        re.compile(rf"""{_HEX}|\\u[0-9a-f]{{4}}|\\U000[0-9a-f]{{5}}|\\[\\'"nrt]"""),
        _unbackslash,
        _backslashing("'\"\n\r"),
    ),
    "hex": _Rules(re.compile(rf"""{_HEX}|\\[\\"nrt]"""), _unbackslash, _to_hex("\\x", r'"\\')),
    "octal": _Rules(OCTAL, lambda escape: chr(int(escape[1:], 8)), _escaping({"\n": "#012", "\t": "#011"})),
    "printable": _Rules(re.compile(multibyte("=")), _from_hex, _to_hex("=", "=")),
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
    if not (rules.escape and rules.escape.search(raw)):
        return edits
    in_raw = OffsetMap((*match.span(), rules.unescape(match[0])) for match in rules.escape.finditer(raw))
    return [
        (in_raw(start), in_raw.end(end) if end > start else in_raw(end), text) for start, end, text in edits
    ]


def _quote(raw: str, edits: list[Edit], write: Callable[[str], str]) -> list[Edit]:
    quoted = [(0, 0, '"')]
    position = 0
    for start, end, text in [*edits, (len(raw), len(raw), '"')]:
        if (kept := raw[position:start]) != write(kept):
            quoted.append((position, start, write(kept)))
        quoted.append((start, end, text))
        position = end
    return quoted
