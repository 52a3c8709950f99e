"""Bytes to text, refusing what is not text."""

import codecs
import re

from streamer.errors import Rejected

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_NON_ASCII_RUN = re.compile(rb"[\x80-\xff]{4}")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    start = error.start
    # Western text has its accents one or two at a time. Anything else would be misread, and its names missed.
    if _NON_ASCII_RUN.match(error.object, start) and not _resumes(error.object, error.end):
        raise Rejected("encoding", "neither UTF-8, UTF-16 nor Windows-1252; convert it with iconv")
    return error.object[start : error.end].decode("cp1252", "replace"), error.end


def _resumes(data: bytes, position: int) -> bool:
    """Whether UTF-8 goes on from here, as it does after one stray byte."""
    return "\ufffd" not in codecs.getincrementaldecoder("utf-8")("replace").decode(
        data[position : position + 12]
    )


codecs.register_error("streamer.windows-1252", _as_windows_1252)


def to_text(message: str | bytes, max_bytes: int) -> str:
    """Bytes that are not UTF-8 are read as Windows-1252, which also lets a stray one through."""
    if len(message) > max_bytes:
        raise too_large(max_bytes)
    text = message if isinstance(message, str) else message.decode("utf-8", "streamer.windows-1252")
    if is_binary(text):
        raise Rejected("binary", "binary data, not text")
    return text


def is_binary(text: str) -> bool:
    if text.isprintable():
        return False
    controls = len(_CONTROL.findall(text))
    return text[0] == "\0" or (controls > 1 and controls * 50 > len(text))


def too_large(max_bytes: int) -> Rejected:
    return Rejected("too_large", f"longer than the limit of {max_bytes} bytes (limits.max_message_bytes)")
