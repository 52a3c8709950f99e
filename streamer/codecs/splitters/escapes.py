"""Escapes that a writer or a transport put into text."""

import html
import re
from collections.abc import Iterator

from streamer.codecs.codings import ENTITY, multibyte
from streamer.codecs.fields import Field
from streamer.codecs.splitters.piece import Paths, Piece, decoded, path_by_label

# A quote before a word opens the next string, and so does not close this one.
_QUOTED = re.compile(
    r'"(?<!\\")([^"\\\n]*+(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2})[^"\\\n]*+)++)(?:"(?!\w)|$)'
)
# JSON that is still escaped, although the quotes around it are gone.
_UNQUOTED = re.compile(r'\{\\{1,7}"[^"\\\n]{1,80}+\\{1,7}":(?:[^"\\\n]|\\.)*+')
# What a server has to escape. `C:\x64` has none of it.
_HEX_SIGN = re.compile(r"\\x(?:2[27]|5[cC]|0[9aAdD])|" + multibyte(r"\\x")).search


def styled(field: Field) -> list[Piece]:
    return decoded(field, "styled")


def octal(field: Field, _: Paths) -> list[Piece]:
    return decoded(field, "octal")


def entities(field: Field, _: Paths) -> list[Piece]:
    first = next((each for each in ENTITY.finditer(field.text) if html.unescape(each[0]) != each[0]), None)
    return decoded(field, "entities", first.start()) if first else []


def hexadecimal(field: Field, _: Paths) -> list[Piece]:
    return decoded(field, "hex", sign.start()) if (sign := _HEX_SIGN(field.text)) else []


def quoted(field: Field, _: Paths) -> Iterator[Piece]:
    for match in _QUOTED.finditer(field.text):
        is_hex = "\\x" in match[1].replace("\\\\", "")
        if not is_hex or _HEX_SIGN(match[1]):
            path = path_by_label(field, match.start())
            value = field.child(*match.span(1), "hex" if is_hex else "quoted", path)
            yield Piece(*match.span(1), [value], match.start())
    for match in _UNQUOTED.finditer(field.text):
        yield Piece(*match.span(), [field.child(*match.span(), "quoted")])
