"""Tables that are drawn with bars, as Markdown has them and as database clients print them."""

import re
from collections.abc import Iterator

from streamer.codecs.fields import Field, Scope
from streamer.codecs.names import is_known
from streamer.codecs.splitters.piece import Paths, Piece

_ROW = r"[^\n|]*+\|[^\n]*+"
_TABLE = re.compile(rf"^(?P<header>{_ROW})\n[ |+:]*+-[-|+: ]++\r?(?P<rows>(?:\n{_ROW})++)", re.MULTILINE)
_CELL = re.compile(r"(?:[^|\\\n]|\\.?)++|(?<=\|)(?=\|)")
_LINE = re.compile(r"[^\n]++")


def split(field: Field, paths: Paths) -> Iterator[Piece]:
    for table in _TABLE.finditer(field.text):
        header = _cells(field.text, *table.span("header"))
        names = [field.text[start:end].strip("*`") for start, end in header]
        if not any(
            is_known(name) or name.lower() == "value" or paths.covers((*field.path, name)) for name in names
        ):
            continue
        fields = [field.child(*cell) for cell in header]
        for each in fields:
            each.is_key = True
        for row in _LINE.finditer(field.text, *table.span("rows")):
            cells, scope = _cells(field.text, *row.span()), Scope(field.scope, field.path)
            if len(cells) == len(names):
                fields += [
                    field.child(*cell, "plain", (*field.path, name), scope)
                    for cell, name in zip(cells, names, strict=True)
                ]
            else:
                fields.append(field.child(*row.span()))
        yield Piece(*table.span(), fields)


def _cells(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Without the white space around each. A blank before the first bar or after the last is no cell."""
    cells = []
    for cell in _CELL.finditer(text, start, end):
        if cell[0].strip() or (cell.start() > start and cell.end() < end):
            first = cell.end() - len(cell[0].lstrip())
            cells.append((first, first + len(cell[0].strip())))
    return cells
