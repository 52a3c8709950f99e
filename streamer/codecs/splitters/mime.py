"""E-mail's encodings: encoded words in headers, bodies in base64 or quoted-printable, and a form's parts."""

import binascii
import re
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from email.charset import BASE64, QP, Charset
from email.errors import HeaderParseError
from email.header import decode_header
from functools import partial

from streamer.codecs.binary import is_binary
from streamer.codecs.codings import multibyte
from streamer.codecs.fields import Field, Joined, Recoded
from streamer.codecs.splitters.piece import Paths, Piece, decoded

_WORD = r"=\?[\w*-]{1,40}+\?[bBqQ]\?[!->@-~]*+\?="
_WORDS = re.compile(rf"{_WORD}(?:\s*+{_WORD}){{0,50}}+")
_HEADERS = re.compile(r"^(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+)++(\r?\n)?", re.MULTILINE)
_ENCODING = re.compile(
    r"^content-transfer-encoding: *+(base64|quoted-printable)", re.IGNORECASE | re.MULTILINE
)
_CHARSET = re.compile(r'charset="?([\w-]{1,40})', re.IGNORECASE)
_BOUNDARY = re.compile(r'boundary=(?:"([^"\n]++)"|([^\s;]++))', re.IGNORECASE)
_DASHED_LINE = re.compile(r"\r?\n--(.*+)")
_BASE64_LINES = re.compile(r"[A-Za-z0-9+/]++(?:\r?\n[A-Za-z0-9+/]++)*+(?:(?:\r?\n)?=){0,2}")
# A line with its soft breaks, or the breaks between lines.
_PRINTABLE_LINE = re.compile(r"(?:=\r?\n|[^\r\n])++|[\r\n]++")
_FORM_FIELD = re.compile(r'form-data; name="([\w.\[\]-]{1,80}+)"\r?\n\r?\n((?:(?!\r?\n--).)*+)', re.DOTALL)
_FROM_URL_SAFE = str.maketrans("-_", "+/")
_PRINTABLE = re.compile(multibyte("=")).search


def form_fields(field: Field, _: Paths) -> Iterator[Piece]:
    for match in _FORM_FIELD.finditer(field.text):
        yield Piece(*match.span(), [field.child(*match.span(2), "plain", (*field.path, match[1]))])


def words(field: Field, _: Paths) -> Iterator[Piece]:
    """They are read in their line, since a header's name and the address after them say what they are."""
    members: list[Field] = []
    position = 0
    for match in _WORDS.finditer(field.text):
        with suppress(HeaderParseError, LookupError, ValueError):
            text = "".join(
                data.decode(charset.partition("*")[0]) for data, charset in decode_header(match[0]) if charset
            )
            word = Recoded(field.child(*match.span()), text, partial(_write_word, match[0].split("?")[2]))
            members += [field.child(position, match.start()), word]
            position = match.end()
    if members:
        joined = Joined([("", each) for each in [*members, field.child(position, len(field.text))]])
        joined.is_part = field.is_part
        yield Piece(0, len(field.text), [joined], members[1].offset)


def _write_word(method: str, text: str) -> str:
    charset = Charset("utf-8")
    charset.header_encoding = BASE64 if method in "bB" else QP
    return charset.header_encode(text.encode(errors="replace").decode())


def printable(field: Field, _: Paths) -> list[Piece]:
    """A line of a body, without its headers, is known by its characters beyond ASCII."""
    return decoded(field, "printable", sign.start()) if (sign := _PRINTABLE(field.text)) else []


def bodies(field: Field, _: Paths) -> Iterator[Piece]:
    text, position = field.text, 0
    if not _ENCODING.search(text):
        return
    boundaries = {quoted or bare for quoted, bare in _BOUNDARY.findall(text)}
    fields: list[Field] = []
    taken = 0
    while headers := _HEADERS.search(text, position):
        start = position = headers.end()
        if not (headers[1] and (encoding := _ENCODING.search(headers[0]))):
            continue
        charset = named[1] if (named := _CHARSET.search(headers[0])) else "utf-8"
        body: Field | None = None
        if encoding[1].lower() != "base64":
            lines = _DASHED_LINE.finditer(text, start)
            ends = (each.start() for each in lines if {each[1].rstrip(), each[1].rstrip()[:-2]} & boundaries)
            position = next(ends, len(text))
            body = _printable_body(field, start, position, charset)
        elif run := _BASE64_LINES.match(text, start):
            position = run.end()
            body = from_base64(field.child(start, position), charset)
        if body:
            body.is_part = False
            fields += [field.child(taken, start), body]
            taken = position
    if fields:
        yield Piece(0, taken, fields)


def _printable_body(field: Field, start: int, end: int, charset: str) -> Field | None:
    """Each line is written anew only if it changes."""
    lines: list[Field] = []
    for match in _PRINTABLE_LINE.finditer(field.text, start, end):
        line = field.child(*match.span())
        if match[0].strip():
            data = binascii.a2b_qp(match[0].encode(errors="replace"))
            text, own = _to_text(data, charset) or (data.decode("latin-1"), "latin-1")
            line = Recoded(line, text, partial(_write_printable, match[0], own))
        lines.append(line)
    return Joined([("", line) for line in lines]) if lines else None


def _write_printable(old: str, charset: str, text: str) -> str:
    new = binascii.b2a_qp(text.encode(charset, "replace"), istext=False).decode()
    new += "=\n" * (old.count("\n") - new.count("\n"))  # the body keeps its number of lines
    return new.replace("\n", "\r\n") if "\r" in old else new


def _to_text(data: bytes, charset: str) -> tuple[str, str] | None:
    for each in (charset, "utf-8"):
        with suppress(LookupError, ValueError):
            return data.decode(each), each
    return None


def from_base64(place: Field, charset: str = "utf-8", is_text: bool = True) -> Field | None:
    """The text that `place` holds in base64. Binary data has none, unless any reading of it will do."""
    packed = "".join(place.text.strip().splitlines()).rstrip("=").translate(_FROM_URL_SAFE)
    try:
        data = binascii.a2b_base64(packed + "=" * (-len(packed) % 4), strict_mode=True)
    except ValueError:
        return None
    text, charset = _to_text(data, charset) or ("", "utf-8")
    if not text or is_binary(text):
        if is_text:
            return None
        text = data.decode("latin-1")
    return Recoded(place, text, partial(_write_base64, place.text, charset))


def _write_base64(old: str, charset: str, text: str) -> str:
    new = b64encode(text.encode(charset, "replace"), b"-_" if "-" in old or "_" in old else None).decode()
    if "\n" not in old:
        return new
    return ("\r\n" if "\r" in old else "\n").join(new[at : at + 76] for at in range(0, len(new), 76))
