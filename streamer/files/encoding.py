"""Decides once what a source is, and turns it into UTF-8.

What cannot be decoded comes out as a byte that is not UTF-8, so that only the message around it is rejected.
"""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain

from streamer.codecs.binary import is_binary
from streamer.errors import Rejected

_HEAD_BYTES = 1 << 16
_SEPARATORS = re.compile(rb"[\x00-\x2f:-?]+")  # never part of a character of several bytes
_WESTERN, _OTHER_LATIN = "cp1252", ("cp1250", "cp1254", "cp1257", "cp1258")
_SURE = 0.1  # under this confidence, the choice among those rests on an accent or two
# Windows-1252 decodes nearly anything, but these are another script, or UTF-8. 0x81 is no character in it.
_NOT_WESTERN, _UNDEFINED = re.compile(rb"[\x80-\xff]{4}|[\xc2\xc3][\x80-\xbf]"), b"\x81"
_KINDS = {
    "zip": "a zip archive",
    "x-tar": "a tar archive",
    "vnd.openxmlformats-officedocument.spreadsheetml.sheet": "an xlsx workbook",
    "vnd.openxmlformats-officedocument.wordprocessingml.document": "a docx document",
}
codecs.register_error("streamer.mark", lambda error: ("\udcff", error.end))


def is_utf8(data: bytes, *, whole: bool = True) -> bool:
    try:
        codecs.utf_8_decode(data, "strict", whole)
    except UnicodeDecodeError:
        return False
    return True


def declared_encoding(head: bytes, given: str | None) -> str | None:
    """The one given, or the one that a byte order mark names. Raises `Rejected` if the source is not text."""
    head = head[:_HEAD_BYTES]
    if b"\0" in head or not is_utf8(head, whole=False) or head.startswith(b"%PDF-"):
        import chardet

        found = chardet.detect(head)
        if found["encoding"] in ("UTF-16", "UTF-32"):
            return given or found["encoding"]
        if not found["encoding"] and (kind := found["mime_type"] or "") != "application/octet-stream":
            name = _KINDS.get(kind.partition("/")[2], f"a file of type {kind}")
            raise Rejected("binary", f"{name}, not text; unpack or export it first")
    # Cut into lines, binary data would partly pass for text. One bad line does not make a file binary.
    lines = head.decode(given or "latin-1", "replace").split("\n")
    if len(lines) > 3 and 2 * sum(map(is_binary, lines)) > len(lines):
        raise Rejected("binary", "binary data; if it is UTF-16, pass --encoding utf-16-le")
    return given or ("utf-8" if head.startswith(codecs.BOM_UTF8) else None)


def to_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    decoder = codecs.getincrementaldecoder(encoding)("streamer.mark")
    for chunk in chunks:
        if (text := decoder.decode(chunk)) or not chunk:
            yield text.encode(errors="surrogateescape")
    yield decoder.decode(b"", True).encode(errors="surrogateescape")


def guessed_to_utf8(blocks: Iterator[bytes], name: str) -> Iterator[bytes]:
    """Blocks of whole lines. The first that is not ASCII decides, since ASCII tells nothing."""
    for block in blocks:
        if block.isascii():
            yield block
            continue
        encoding, rest = _guess(block), chain([block], blocks)
        if encoding:
            print(f"streamer: {name}: read as {encoding}; if that is wrong, pass --encoding", file=sys.stderr)
        if encoding == _WESTERN:
            yield from to_utf8((_NOT_WESTERN.sub(_UNDEFINED, each) for each in rest), encoding)
        else:
            yield from to_utf8(rest, encoding) if encoding else rest


def _guess(block: bytes) -> str | None:
    """None for UTF-8, which a few damaged lines do not overturn."""
    if is_utf8(block):
        return None
    telling = [line for line in block.splitlines(keepends=True) if not line.isascii()]
    other = [line for line in telling if not is_utf8(line)]
    if 2 * len(other) <= len(telling):
        return None
    import chardet

    # A log's English would drown the few words that tell.
    words = b" ".join(word for word in _SEPARATORS.split(b"".join(other)) if not word.isascii())
    found = chardet.detect(words, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)
    name = codecs.lookup(found["encoding"] or _WESTERN).name
    is_weak = name in _OTHER_LATIN and found["confidence"] < _SURE
    return _WESTERN if is_weak or name.startswith("utf") else name
