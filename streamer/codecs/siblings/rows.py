"""Lists whose items are named elsewhere in their record: by a list of columns, a first row, or an SQL statement."""

from streamer.codecs.fields import Field, Path, Scope
from streamer.codecs.names import LONGEST_NAME, is_known, is_personal
from streamer.codecs.positions import name_items
from streamer.codecs.siblings.members import by_scope, plain
from streamer.codecs.splitters.piece import Paths
from streamer.codecs.splitters.sql import bound_columns

_COLUMNS = ("columns", "cols", "columnnames", "fields", "header", "headers")
_ROWS = ("rows", "data", "values", "records", "results")
_BOUND = ("bindings", "binds", "params", "parameters", "args", "arguments", "values", "replacements")


def applies(path: Path, is_in_list: bool) -> bool:
    return is_in_list and bool(path) and plain(path[-1]) in _ROWS + _BOUND


def read(fields: list[Field], outer: Scope | None, paths: Paths) -> list[Field]:
    members = by_scope(fields, outer)
    headers: dict[Scope | None, list[Field]] = {}  # by the object that they stand in
    for scope, own in members.items():
        if scope.is_list and scope.path and plain(scope.path[-1]) in _COLUMNS:
            headers[scope.outer] = own
        elif scope.outer and scope.outer.is_list and scope.path and plain(scope.path[-1]) in _COLUMNS:
            names = [each for each in own if each.path[-1] == "name"]  # `columns: [{"name": …, "type": …}]`
            headers.setdefault(scope.outer.outer, []).extend(names)
    columns: dict[tuple[Scope | None, Path], list[Path]] = {}
    for scope, items in members.items():
        if not applies(scope.path, scope.is_list) or paths.covers(scope.path) or paths.is_whole(scope.path):
            continue
        is_nested = bool(scope.outer and scope.outer.is_list)
        owner = scope.outer.outer if scope.outer and is_nested else scope.outer
        if (names_there := columns.get(key := (owner, scope.path))) is None:
            name = plain(scope.path[-1])
            beside = members.get(owner, []) if owner and name in _BOUND else []
            names_there = next(filter(any, (bound_columns(each.text) for each in beside)), [])
            if not names_there and name in _ROWS and (header := headers.get(owner) or (is_nested and items)):
                names_there = _names(header, scope.path, paths, is_declared=header is not items)
            columns[key] = names_there
        if names_there and not items[0].is_key:
            name_items(items, names_there)
    return fields


def _names(header: list[Field], path: Path, paths: Paths, is_declared: bool) -> list[Path]:
    """A first row is a header if half of its cells are known names; in `["password", "x"]`, only one is."""
    names = [each.text for each in header]
    matters = any(is_personal(name) or paths.covers((*path, name)) for name in names)
    is_header = is_declared or sum(map(is_known, names)) >= max(2, len(names) / 2)
    if not (matters and is_header and max(map(len, names)) <= LONGEST_NAME):
        return []
    for each in header:
        each.is_key = True
    return [(name,) for name in names]
