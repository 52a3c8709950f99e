"""Security events in CEF and LEEF: a header with `|` between its parts, then pairs up to the line's end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from streamer.codecs.codings import Coding
from streamer.codecs.fields import Field, Scope
from streamer.codecs.names import LONGEST_NAME
from streamer.codecs.splitters.piece import NAME, Paths, Piece, pair

_PART = r"((?:[^|\\\n]|\\.){0,1024}+)\|"
_HEADER = re.compile(
    rf"CEF: ?[01]\|{_PART * 6}|LEEF:[12](?:\.0)?\|{_PART * 4}(?:(?P<delimiter>[^\w\n|]|0?x[0-9A-Fa-f]{{2}}|)\|)?"
)
_HEADER_NAMES = ("deviceVendor", "deviceProduct", "deviceVersion", "deviceEventClassId", "event", "severity")
_REST_OF_LINE = re.compile(r"[^\r\n]*+")
_is_domain_login = re.compile(r"[\w.-]++\\[\w.$-]++").fullmatch


def split(field: Field, paths: Paths) -> Iterator[Piece]:
    text, position = field.text, 0
    while header := _HEADER.search(text, position):
        is_cef = header[1] is not None
        scope = Scope(field.scope, field.path)
        parts = zip(_HEADER_NAMES, range(1, 7) if is_cef else range(7, 11), strict=False)
        fields = [field.child(*header.span(n), "plain", (*field.path, name), scope) for name, n in parts]
        rest = _REST_OF_LINE.match(text, header.end())
        assert rest
        delimiter = header["delimiter"] or "\t"
        delimiter = chr(int(delimiter[-2:], 16)) if len(delimiter) > 1 else delimiter
        fields += _extension(
            field,
            paths,
            scope,
            *rest.span(),
            " " if is_cef or delimiter not in rest[0] else delimiter,
            is_cef,
        )
        position = rest.end()
        yield Piece(header.start(), position, fields)


def _extension(
    field: Field, paths: Paths, scope: Scope, start: int, end: int, delimiter: str, is_cef: bool
) -> list[Field]:
    text = field.text
    names = list(re.compile(rf"(?<![^{re.escape(delimiter)}])({NAME})=(?!=)").finditer(text[start:end]))
    edges = [*(start + name.start() for name in names), end]
    fields = [field.child(start, edges[0])]
    for name, (first, after) in zip(names, pairwise(edges), strict=True):
        raw = text[start + name.end() : after].rstrip(delimiter)
        # Many devices leave the backslash of `CORP\nancy` as it is.
        coding: Coding = "cef" if is_cef and not _is_domain_login(raw) else "plain"
        extent = start + name.end(), start + name.end() + len(raw)
        fields += pair(field, paths, scope, name[1], (first, after), extent, coding)
    # `cs1Label=phone` names the value of `cs1`.
    labels = {
        each.path[-1][:-5]: each
        for each in fields[1:]
        if each.path[-1].endswith("Label") and not each.is_dropped
    }
    for each in fields[1:]:
        if not each.is_key and (label := labels.get(each.path[-1])) and 0 < len(label.text) <= LONGEST_NAME:
            each.written, each.path = each.path, (*scope.path, label.text)
            label.is_key = not paths.covers(label.path)
    return fields
