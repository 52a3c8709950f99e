"""The strings, numbers and unusual keys of JSON, whether it is the whole text or stands within it."""

import json
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate

from streamer.caches import LruCache
from streamer.codecs.codings import decode
from streamer.codecs.fields import MAX_DEPTH, Field, Path, Scope, dropped, is_schema_key, too_deep
from streamer.codecs.splitters.piece import Paths, Piece

STRING_BODY = r'[^"\\]*+(?:\\.[^"\\]*+)*+'
_TOKEN = re.compile(
    rf'("({STRING_BODY})"\s*+:\s*+)?(?:"({STRING_BODY})"|(-?[0-9][0-9.eE+-]*+)|([{{\[])|-?[a-zA-Z]++)|([}}\]])',
    re.DOTALL,
)
_NAME, _KEY, _STRING, _NUMBER, _OPEN, _CLOSE = range(1, 7)
_COMMA = re.compile(r"\s*,\s*")
_SCANNER = json.JSONDecoder(parse_int=len, strict=False)  # `len` spares converting huge numbers
_OPENS = re.compile(r"[\s\ufeff]*+(?=[{\[])").match
_EMBEDDED = re.compile(r'\{\s*+"|\[(?!"[^"]{1,80}+"\] ?=)\s*+(?:\[\s*+)?[{"]').search  # not `form["pw"] = …`
_CUT_SHORT_TRIES = 8  # each failed parse reads to the end, so their number is bounded
_UP_TO_A_VALUE = re.compile(
    rf'((?:[^"0-9-]++|"{STRING_BODY}"\s*+:|-I)*+)("{STRING_BODY}"|-?[0-9][0-9.eE+-]*+|\Z)', re.DOTALL
)
_LONGEST_LAYOUT = 8000

# For each field: its part of the text, its path and its scope. A key also has its text, raw text and offset there.
_Layout = list[tuple[int, Path, Scope | None, tuple[str, str, int] | None]]
_layouts: LruCache[str, _Layout] = LruCache(
    8 << 20, getsizeof=lambda syntax, layout: len(syntax) + 300 * len(layout) + 200
)


def document(field: Field, paths: Paths) -> list[Field] | None:
    text = field.text
    body = text.rstrip()
    if body.endswith(("}", "]")) and (opens := _OPENS(text)) and _end(text, opens.end()) == len(body):
        return _read(field, opens.end(), len(text), paths, is_first=True)
    return None


def split(field: Field, paths: Paths) -> Iterator[Piece]:
    position = failures = 0
    while failures < _CUT_SHORT_TRIES and (match := _EMBEDDED(field.text, position)):
        start = match.start()
        if end := _end(field.text, start):
            yield Piece(start, end, _read(field, start, end, paths, is_first=not position))
        position, failures = end or start + 1, failures + (not end)


def _end(text: str, start: int) -> int | None:
    """Where the JSON value that begins at `start` ends, if there is one."""
    try:
        return _SCANNER.raw_decode(text, start)[1]
    except ValueError:
        return None
    except RecursionError:
        raise too_deep() from None


def _read(parent: Field, start: int, end: int, paths: Paths, is_first: bool) -> list[Field]:
    """Logs repeat all of a record but its values, so the paths of its fields are worked out once."""
    # Records of one layout share their scopes, which two values within a record must not.
    if (
        paths.drops
        or parent.parent
        or parent.path
        or parent.scope
        or not is_first
        or end - start > _LONGEST_LAYOUT
    ):
        return _fields(parent, start, end, paths.drops)
    parts = _UP_TO_A_VALUE.split(parent.text[start:end])  # nothing, syntax and keys, a value, and so on
    offsets = list(accumulate(map(len, parts), initial=start))
    if (layout := _layouts.get(syntax := "\0".join(parts[1::3]))) is None:
        fields = _fields(parent, start, end, None)
        places = [bisect_right(offsets, field.offset) - 1 for field in fields]
        _layouts[syntax] = [
            (
                at,
                field.path,
                field.scope,
                (field.text, field.raw, field.offset - offsets[at]) if field.is_key else None,
            )
            for at, field in zip(places, fields, strict=True)
        ]
        return fields
    fields = []
    for at, path, scope, key in layout:
        if key:
            fields.append(Field(key[0], key[1], offsets[at] + key[2], path, "quoted", parent, True, scope))
        elif (raw := parts[at])[0] != '"':
            fields.append(Field(raw, raw, offsets[at], path, "number", parent, False, scope))
        else:
            raw = raw[1:-1]
            value = decode("quoted", raw) if "\\" in raw else raw
            fields.append(Field(value, raw, offsets[at] + 1, path, "quoted", parent, False, scope))
    return fields


def _fields(parent: Field, start: int, end: int, drops: Callable[[Path], bool] | None) -> list[Field]:
    """The stretch must be valid JSON. An array's items have the array's own path."""
    fields = []
    outer: list[Path] = []
    text, path, scope = parent.text, parent.path, parent.scope
    resume = previous_end = start
    has_sibling = False
    for token in _TOKEN.finditer(text, start, end):
        key, here, kind = token[_KEY], path, token.lastindex
        if key is not None:
            name = decode("quoted", key) if "\\" in key else key
            here = (*path, name)
        if drops:
            if token.start() < resume:
                continue
            if key is not None and drops(here):
                resume = _end(text, token.end(_NAME)) or end
                # It takes the comma before it, or as a first member the one after it.
                comma = None if has_sibling else _COMMA.match(text, resume)
                first = previous_end if has_sibling else token.start()
                previous_end = comma.end() if comma else resume
                fields.append(dropped(text, first, previous_end, here, parent))
                continue
            previous_end, has_sibling = token.end(), kind != _OPEN
        if key is not None and not is_schema_key(key):
            fields.append(
                Field(name, key, token.start(_KEY), path, "quoted", parent, is_key=True, scope=scope)
            )
        if kind == _STRING:
            raw = token[_STRING]
            value = decode("quoted", raw) if "\\" in raw else raw
            fields.append(Field(value, raw, token.start(_STRING), here, "quoted", parent, False, scope))
        elif kind == _NUMBER:
            raw = token[_NUMBER]
            fields.append(Field(raw, raw, token.start(_NUMBER), here, "number", parent, False, scope))
        elif kind == _OPEN:
            outer.append(path)
            path, scope = here, Scope(scope, here, token[_OPEN] == "[")
            if len(outer) > MAX_DEPTH:
                raise too_deep()
        elif kind == _CLOSE:
            path, scope = outer.pop(), scope and scope.outer
        elif key is not None and scope and token[0].endswith("true"):
            scope.flag(name)
    return fields
