"""The codec for Python's dicts, lists and scalars."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from streamer.codecs.codings import is_number
from streamer.codecs.fields import MAX_DEPTH, Field, Path, Scope, is_schema_key, splice, too_deep
from streamer.codecs.text import too_large
from streamer.edits import Edit

_DROPPED = object()


@dataclass(frozen=True, slots=True)
class ObjectCodec:
    """Other objects are read as their `str`. A number stays a number unless a placeholder replaces it."""

    def decode(self, payload: object, max_bytes: int) -> list[Field]:
        fields, size = [], 0
        for field in _fields(payload, (), None, 0, count()):
            fields.append(field)
            if (size := size + len(field.text) + 1) > max_bytes:
                raise too_large(max_bytes)
        return fields

    def encode(self, payload: object, edits: Mapping[Field, list[Edit]]) -> object:
        changed = {
            field.offset: _DROPPED if field.is_dropped else splice(field.text, own)
            for field, own in edits.items()
            if own
        }
        rebuilt = _rebuild(payload, changed, count())
        return type(payload)() if rebuilt is _DROPPED else rebuilt


def _fields(
    value: object, path: Path, scope: Scope | None, depth: int, places: Iterator[int]
) -> Iterator[Field]:
    """A field's offset is its place in this walk, which `_rebuild` repeats."""
    place = next(places)
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(value, Mapping):
        scope = Scope(scope, path)
        for key, item in value.items():
            name, key_place = str(key), next(places)
            if item is True:
                scope.flag(name)
            if not is_schema_key(name):
                yield Field(name, name, key_place, path, "plain", None, is_key=True, scope=scope)
            yield from _fields(item, (*path, name), scope, depth + 1, places)
    elif isinstance(value, list | tuple):
        scope = Scope(scope, path, is_list=True)
        for item in value:
            yield from _fields(item, path, scope, depth + 1, places)
    elif value is not None and not isinstance(value, bool):
        text = str(value)
        yield Field(
            text,
            text,
            place,
            path,
            "number" if isinstance(value, int | float) else "plain",
            None,
            scope=scope,
        )


def _rebuild(value: object, changed: Mapping[int, object], places: Iterator[int]) -> object:
    place = next(places)
    if isinstance(value, Mapping):
        pairs = [
            (changed.get(next(places), key), _rebuild(item, changed, places)) for key, item in value.items()
        ]
        return {key: item for key, item in pairs if item is not _DROPPED} or (_DROPPED if value else {})
    if isinstance(value, list | tuple):
        items = [_rebuild(item, changed, places) for item in value]
        return [item for item in items if item is not _DROPPED] or (_DROPPED if value else [])
    new = changed.get(place, value)
    if isinstance(value, int | float) and isinstance(new, str) and is_number(new):
        return int(new) if new.lstrip("-").isdigit() else float(new)
    return new
