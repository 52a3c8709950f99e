"""The values that are bound to an SQL statement's placeholders, where a log prints them after it."""

import re
from collections.abc import Iterator
from itertools import groupby

from streamer.codecs.fields import Field, Path
from streamer.codecs.positions import name_items
from streamer.codecs.splitters import python, sql
from streamer.codecs.splitters.piece import Paths, Piece

LABEL = (
    r"\b(?:[Pp]aram(?:eter)?s|[Bb]indings|args)(?:: *+|=)|\[(?:generated in|cached since) [^\]\n]{1,40}+\] "
)
_LABEL = re.compile(LABEL)
_NUMBERED = re.compile(rf"(?:, )?\$([0-9]{{1,4}}) = (?:({sql.STRING})|NULL)").match  # PostgreSQL's
_TYPED = re.compile(
    r"(?:, )?(?:null(?![^,\s])|([^\n]{0,500}?)\([A-Z][A-Za-z]{2,20}+\)(?![^,\s]))"
).match  # MyBatis's


def split(field: Field, _: Paths) -> Iterator[Piece]:
    position = searched = 0
    while label := _LABEL.search(field.text, position):
        columns = sql.bound_columns(field.text[searched : label.start()])
        position = searched = label.end()
        if any(columns) and (found := _values(field, position, columns))[1]:
            yield Piece(label.start(), *found)
            position = searched = found[0]


def _values(field: Field, position: int, columns: list[Path]) -> tuple[int, list[Field]]:
    """Where they end, and their fields."""
    text, fields = field.text, list[Field]()
    if text.startswith(("[", "("), position):
        position, fields = python.read(field, position)
        for scope, row in groupby(fields, lambda each: each.scope):
            if scope and scope.is_list:
                name_items(list(row), columns)
        return position, fields
    while value := _NUMBERED(text, position):
        column = columns[int(value[1]) - 1] if 0 < int(value[1]) <= len(columns) else ()
        fields += (
            [sql.literal(field, *value.span(2), (*field.path, *(column or ["parameter"])))]
            if value[2]
            else []
        )
        position = value.end()
    for column in () if fields else columns:
        if not (value := _TYPED(text, position)):
            break
        fields += (
            [field.child(*value.span(1), "plain", (*field.path, *column) if column else None)]
            if value[1]
            else []
        )
        position = value.end()
    return position, fields
