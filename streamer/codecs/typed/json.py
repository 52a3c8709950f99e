"""JSON as a tree whose numbers keep their spelling."""

import json
from json.encoder import encode_basestring
from typing import Any

from streamer.codecs.typed.scalars import Number


def unique(pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    """A name that stands twice would hide a value."""
    if len(members := dict(pairs)) < len(pairs):
        raise ValueError
    return members


_DECODER = json.JSONDecoder(
    object_pairs_hook=unique, parse_int=Number, parse_float=Number, parse_constant=Number, strict=False
)


def load(data: bytes) -> Any:
    return _DECODER.decode(data.decode("utf-8-sig"))


def dump(value: Any) -> bytes:
    return _text(value).encode(errors="backslashreplace")


def _text(value: Any) -> str:
    kind = type(value)
    if kind is str:
        return encode_basestring(value)
    if kind is dict:
        return (
            "{" + ",".join([f"{encode_basestring(key)}:{_text(item)}" for key, item in value.items()]) + "}"
        )
    if kind is list:
        return "[" + ",".join([_text(item) for item in value]) + "]"
    if kind is bool:
        return "true" if value else "false"
    return "null" if value is None else str(value)
