"""The structured data of RFC 5424: `[id@32473 name="value" …]`."""

import re
from collections.abc import Iterator

from streamer.codecs.fields import Field, Scope
from streamer.codecs.splitters.json import STRING_BODY
from streamer.codecs.splitters.piece import Paths, Piece, pair

_NAME = r"[\w.:-]{1,64}+"
_PARAMETER = re.compile(rf' ({_NAME})="({STRING_BODY})"')
# An id is one that IANA lists, or else ends in an enterprise's number.
_ELEMENT = re.compile(
    rf'\[(?:(timeQuality|origin|meta)|([\w.-]{{1,64}}+)@[0-9.]++)(?: {_NAME}="{STRING_BODY}")++\]'
)


def split(field: Field, paths: Paths) -> Iterator[Piece]:
    for element in _ELEMENT.finditer(field.text):
        scope = Scope(field.scope, (*field.path, element[1] or element[2]))
        fields = []
        for match in _PARAMETER.finditer(field.text, *element.span()):
            fields += pair(field, paths, scope, match[1], match.span(), match.span(2), "parameter")
            fields[-1].written = (*field.path, match[1])
        yield Piece(*element.span(), fields)
