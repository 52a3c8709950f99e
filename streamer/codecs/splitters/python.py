"""Dicts and lists of arguments as Python prints them."""

import re
from collections.abc import Iterator

from streamer.codecs.codings import Coding, decode
from streamer.codecs.fields import MAX_DEPTH, Field, Scope, is_schema_key
from streamer.codecs.splitters.piece import Paths, Piece, path_by_label

_START = re.compile(
    r"\[?\{u?'[^'\n]{0,80}+': |\[[(\[]u?'[^'\n]{0,80}+', |\[(?:u?'[^'\n]{0,80}+', ){0,8}?u?'--?[A-Za-z]"
).search
_STRING = r"""[ub]?(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
_TOKEN = re.compile(
    rf"[\s,]*+(?:(?P<close>[\]}})])|(?:(?P<key>{_STRING}|-?[0-9]++): )?"
    rf"(?:(?P<open>[\[{{(])|(?:(?P<string>{_STRING})|(?P<number>-?[0-9][0-9.e+-]*+)|None|True|False|null|nil|true|false"
    rf"|[A-Z]\w++\((?P<wrapped>{_STRING})\)"  # `Decimal('1.5')`
    r"|datetime\.date\((?P<date>[0-9, ]++)\)"
    r"|(?P<object>[\w.]++\((?:[^()]|\([^()]{0,200}+\)){0,200}+\)|<[^<>]{1,200}+>))(?=\s*+[,\]})])))"
).match
_INVALID = re.compile(
    rf"^([\w.]{{1,200}}+)\r?\n  [^\n]{{1,300}}?\[type=\w++, input_value=(?P<string>{_STRING})", re.MULTILINE
)
_CODINGS: dict[str, Coding] = {
    "string": "python",
    "wrapped": "python",
    "number": "number",
    "date": "plain",
    "object": "plain",
}


def split(field: Field, paths: Paths) -> Iterator[Piece]:
    position = 0
    while start := _START(field.text, position):
        position, fields = read(field, start.start())
        label = path_by_label(field, start.start())
        if fields and not (label and paths.is_whole(label)):
            yield Piece(start.start(), position, fields)
        position = max(position, start.start() + 1)


def invalid_inputs(field: Field, _: Paths) -> Iterator[Piece]:
    """Pydantic's errors quote each value under the name of its field."""
    for error in _INVALID.finditer(field.text):
        path = (*field.path, *error[1].split("."))
        yield Piece(*error.span("string"), [field.child(*_inside(error, "string"), "python", path)])


def read(field: Field, position: int) -> tuple[int, list[Field]]:
    """Where it ends, and its fields. It has none if it breaks off there."""
    fields = []
    scopes: list[Scope] = []
    while len(scopes) <= MAX_DEPTH and (token := _TOKEN(field.text, position)):
        position = token.end()
        scope = scopes[-1] if scopes else field.scope
        path = scopes[-1].path if scopes else field.path
        if key := token["key"]:
            extent = _inside(token, "key") if key[-1] in "'\"" else token.span("key")
            name = decode("python", field.text[slice(*extent)])
            if not is_schema_key(name):
                fields.append(field.child(*extent, "python" if key[-1] in "'\"" else "number", path, scope))
                fields[-1].is_key = True
            path = (*path, name)
        if token["open"]:
            scopes.append(Scope(scope, path, token["open"] != "{"))
        elif token["close"]:
            scopes.pop()
            if not scopes:
                return position, fields
        elif kind := next(filter(token.group, _CODINGS), None):
            extent = _inside(token, kind) if _CODINGS[kind] == "python" else token.span(kind)
            fields.append(field.child(*extent, _CODINGS[kind], path, scope))
            if len(path) > len(field.path) + 1:
                fields[-1].written = (*field.path, path[-1])
    return position, []


def _inside(token: re.Match[str], group: str) -> tuple[int, int]:
    return token.start(group) + 1 + token[group][0].isalpha(), token.end(group) - 1
