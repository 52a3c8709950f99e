"""Joins the two readings of a doubtful row: by its cells, and as a line."""

from bisect import bisect_right
from operator import itemgetter

from streamer.codecs.fields import Field
from streamer.codecs.table import Line
from streamer.detect.resolve import resolve
from streamer.spans import Span

Found = list[tuple[Field, list[Span]]]


def onto_cells(fields: list[Field], found: Found) -> Found:
    """What was found in the line goes to the cells under it, so that no replacement crosses a delimiter."""
    own = {field: list(spans) for field, spans in found if not _is_in_line(field)}
    in_line = [
        span.at(start, end)
        for field, spans in found
        if field not in own
        for span, (start, end) in zip(spans, _in_row(field, [span[:2] for span in spans]), strict=True)
    ]
    if not in_line:
        return list(own.items())
    cells = [(*_in_row(each, [(0, len(each.text))])[0], each) for each in fields if not _is_in_line(each)]
    cells.sort(key=itemgetter(0))
    for span in in_line:
        place = bisect_right(cells, span.start, key=itemgetter(1))
        while place < len(cells) and cells[place][0] < span.end:
            start, end, cell = cells[place]
            place += 1
            if not cell.is_dropped and (clipped := _clipped(span, start, end, cell.text)):
                own.setdefault(cell, []).append(clipped)
    return [(field, resolve(field.text, spans)) for field, spans in own.items()]


def _is_in_line(field: Field) -> bool:
    return _is_in_line(field.parent) if field.parent else isinstance(field, Line)


def _in_row(field: Field, extents: list[tuple[int, int]]) -> list[tuple[int, int]]:
    located = [edit[:2] for edit in field.locate([(start, end, "") for start, end in extents])]
    return _in_row(field.parent, located) if field.parent else located


def _clipped(span: Span, start: int, end: int, text: str) -> Span | None:
    # Each escape before it shifts the span to the left, so its start allows for all that the cell has.
    first = max(span.start - start - (end - start - len(text)), 0)
    piece = text[first : span.end - start]
    first += len(piece) - len(piece.lstrip())
    return span.at(first, first + len(piece.strip())) if any(map(str.isalnum, piece)) else None
