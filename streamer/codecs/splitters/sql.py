"""The literals of SQL statements and of databases' errors, by their tables and columns."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import cycle

from streamer.codecs.codings import is_number
from streamer.codecs.fields import Field, Path, Recoded, Scope
from streamer.codecs.splitters.piece import Paths, Piece

_WORD = r"""(?:[^\W\d][\w$]{0,80}+|"[\w$ ]{1,80}+"|`[\w$ ]{1,80}+`|\[[\w$ ]{1,80}+\])"""
_NAME = rf"{_WORD}(?:\.{_WORD}){{0,3}}+"
STRING = r"[NE]?'(?:[^'\\]|''|\\.)*+'"
_LITERAL = re.compile(rf"{STRING}|-?[0-9]++(?:\.[0-9]++)?(?![\w.:/-])", re.DOTALL)
_VERBS = ("insert ", "replace ", "update ", "where")
_STATEMENT = re.compile(
    rf"\b(?:(?:insert|replace)(?: ignore| or \w++)? into\s++(?P<into>{_NAME})\s*+"
    rf"\((?P<columns>\s*+{_NAME}(?:\s*+,\s*+{_NAME})*+)\s*+\)\s*+values\s*+(?=\()"
    rf"|update\s++(?P<update>{_NAME})(?:\s++(?:as )?(?!set\b){_WORD})?\s++(?=set\s++{_NAME}\s*+=)"
    rf"|(?:select\s(?:(?!select\s).){{1,2000}}?\s|delete\s++)from\s++(?P<from>{_NAME})"
    rf"(?:\s++(?:as )?{_WORD})??\s++(?=where\b|(?:inner |left |right )?(?:outer )?join\b))",
    re.IGNORECASE | re.DOTALL,
)
_CALL = rf"\((?:{STRING}|[^'()])*+\)"
_CELL = re.compile(
    rf"\s*+(?:(?P<literal>{_LITERAL.pattern})(?:::[a-z]++)?\s*+"
    rf"|(?P<other>(?:{STRING}|[^'(),]|\((?:{STRING}|[^'()]|{_CALL})*+\))++))[,)]",
    re.DOTALL,
)
_NEXT_ROW = re.compile(r"\s*+,\s*+\(")
_is_empty = re.compile(r"(?i:null|default|true|false|\?|[$:@]p?[0-9]++|%s)\s*+").fullmatch
# Strings are matched too, so that nothing inside one is taken for a comparison.
_COMPARISON = re.compile(
    rf"(?:\b(?:where|and|or|set|on|update)\s|[,(])\s*+(?P<test>(?P<call>(?:lower|upper)\()?(?P<column>{_NAME})(?(call)\))\s*+"
    rf"(?:(?:=|<>|!=|(?:not )?i?like\b)\s*+(?P<one>{_LITERAL.pattern})"
    rf"|(?:not )?in\s*+\((?P<list>(?:\s*+(?:{_LITERAL.pattern})\s*+,?)++)\)))|(?P<end>;)"
    r"|'(?:[^'\\]|\\.)*+'?",
    re.IGNORECASE | re.DOTALL,
)
_PLACEHOLDER = r"\?(?![\w|&])|%s\b|(?:[$:?]|@[Pp])[0-9]{1,4}\b"
_BOUND = re.compile(
    rf"(?:(?:\b(?:lower|upper)\()?(?<![\w.])(?P<column>{_NAME})\)?\s*+(?:=|<>|!=|i?like\b|in\s*+\()\s*+(?:(?:lower|upper)\()?)?"
    rf"(?P<placeholder>{_PLACEHOLDER})|'(?:[^'\\]|\\.)*+'?",
    re.IGNORECASE | re.DOTALL,
)
_POSTGRES_KEY = re.compile(
    r"Key \((?P<columns>[^=\n]{1,200}?)\)=\((?P<values>[^\n]{0,500}?)\)(?= (?:already|is|conflicts) |\.?$)"
)
_MYSQL_KEY = re.compile(r"(?<=Duplicate entry ')([^\n]{1,200}?)' for key '([\w.]{1,130}+)'")
_INDEX_SUFFIX = re.compile(r"(?i)_(?:unique|uniq|key|idx|index|uk)$")
_KEY_COLUMN = re.compile(r"(?<![\w:])\w++(?!\()")  # in `lower(email::text)`


def statements(field: Field, _: Paths) -> Iterator[Piece]:
    text = field.text
    if not any(map(text.lower().__contains__, _VERBS)):
        return
    heads = list(_STATEMENT.finditer(text))
    for n, head in enumerate(heads, 1):
        # A row's string may itself quote a statement, but one that never closes must not be read again and again.
        end, limit = (heads[at].start() if at < len(heads) else len(text) for at in (n, n + 8))
        table, position = _names(head["into"] or head["update"] or head["from"])[-1], head.end()
        if head["into"] and (rows := _rows(field, head, table, limit)):
            yield rows
            position = rows.end
        # "Select one from the list where price = 5" is a sentence.
        is_sure = head[0][:6].isupper() or "*" in head[0] or not head["from"] or "'" in text[position:end]
        for match in _COMPARISON.finditer(text, position, end) if is_sure else ():
            if match["end"]:
                break
            if match["test"]:
                path = (*field.path, *[table, *_names(match["column"])][-2:])
                literals = _LITERAL.finditer(text, *match.span("one" if match["one"] else "list"))
                yield Piece(*match.span("test"), [literal(field, *each.span(), path) for each in literals])


def bound_columns(text: str) -> list[Path]:
    """For the last statement in the text, the table and column of each value that will be bound to it."""
    if not (any(map(text.lower().__contains__, _VERBS)) and (heads := list(_STATEMENT.finditer(text)))):
        return []
    head = heads[-1]
    table, position = _names(head["into"] or head["update"] or head["from"])[-1], head.end() + 1
    cells: list[tuple[int, str]] = []  # where each value of an `INSERT` ends, and its column
    for column in cycle(head["columns"].split(",") if head["into"] else ()):
        if not (cell := _CELL.match(text, position)):
            break
        cells.append((position := cell.end(), column))
        if cell[0].endswith(")"):
            if not (row := _NEXT_ROW.match(text, position)):
                break
            position = row.end()
    bound: dict[int, Path] = {}
    for match in _BOUND.finditer(text, head.start()):
        if placeholder := match["placeholder"]:
            at = bisect(cells, (match.end(),))
            name = cells[at][1] if at < len(cells) else match["column"]
            number = int(digits) if (digits := placeholder.lstrip("$:?@Pp%s")) else len(bound)
            bound.setdefault(number, (table, *_names(name))[-2:] if name else ())
    return [bound[number] for number in sorted(bound)]


def _names(dotted: str) -> list[str]:
    return [name.strip('"`[] \t\r\n') for name in dotted.split(".")]


def _rows(field: Field, head: re.Match[str], table: str, limit: int) -> Piece | None:
    """As far as they are whole, since logs cut long statements short."""
    columns = [_names(column)[-1] for column in head["columns"].split(",")]
    fields: list[Field] = []
    position, end = head.end() + 1, 0
    scope, place = Scope(field.scope, (*field.path, table)), 0
    while place < len(columns) and (cell := _CELL.match(field.text, position, limit)):
        path = (*scope.path, columns[place])
        if cell["literal"]:
            fields.append(literal(field, *cell.span("literal"), path, scope))
        elif not _is_empty(cell["other"]):
            fields += _expression(field, *cell.span("other"), path)
        position = end = cell.end()
        place += 1
        if cell[0].endswith(")"):
            if not (row := _NEXT_ROW.match(field.text, position)):
                break
            position, scope, place = row.end(), Scope(field.scope, scope.path), 0
    return Piece(head.start(), end, fields) if end else None


def _expression(field: Field, start: int, end: int, path: Path) -> list[Field]:
    """The first string in `crypt('…', salt)` is the column's value. The rest is running text."""
    if field.text[start] == field.text[end - 1] == '"' and field.text.count('"', start, end) == 2:
        return [field.child(start + 1, end - 1, "quoted", path)]
    if not (string := re.compile(STRING).search(field.text, start, end)):
        return [field.child(start, end)]
    return [
        field.child(start, string.start()),
        literal(field, *string.span(), path),
        field.child(string.end(), end),
    ]


def literal(field: Field, start: int, end: int, path: Path, scope: Scope | None = None) -> Field:
    raw = field.text[start:end]
    if raw.endswith("'"):
        inside = raw[raw.index("'") + 1 : -1]
        # The wildcards at the ends of a pattern are not part of the value.
        start = end - 1 - len(inside.lstrip("%"))
        value = field.child(start, start + len(inside.strip("%")), "sql", path, scope)
    else:
        value = Recoded(field.child(start, end, "number", path, scope), raw, _write_number)
    value.written = (*field.path, path[-1])
    return value


def _write_number(text: str) -> str:
    return text if is_number(text) else "'" + text.replace("'", "''") + "'"


def duplicate_keys(field: Field, _: Paths) -> Iterator[Piece]:
    for match in _POSTGRES_KEY.finditer(field.text):
        columns = _KEY_COLUMN.findall(match["columns"])
        values = match["values"].split(", ") if len(columns) > 1 else [match["values"]]
        if len(columns) == len(values):
            fields, start = [], match.start("values")
            for column, value in zip(columns, values, strict=True):
                fields.append(field.child(start, start + len(value), "plain", (*field.path, column)))
                start += len(value) + 2
            yield Piece(*match.span(), fields)
    for match in _MYSQL_KEY.finditer(field.text):
        path = (*field.path, *_INDEX_SUFFIX.sub("", match[2]).split("."))
        yield Piece(*match.span(), [field.child(*match.span(1), "plain", path)])
