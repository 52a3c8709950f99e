"""Kafka Connect's JSON, which Debezium writes too: an envelope that declares its types, or a bare change event."""

import re
from base64 import b64decode, b64encode
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import orjson

from streamer.codecs.typed import json, scalars
from streamer.codecs.typed.document import Document
from streamer.codecs.typed.nodes import ANY, UNKNOWN, UNREAD, Array, FieldRules, Map, Member, Node, Struct
from streamer.codecs.typed.scalars import (
    Base64,
    Enum,
    Float,
    Formatted,
    Instant,
    Integer,
    Number,
    Packed,
    Scalar,
    Unscaled,
)
from streamer.text import name_words

# Connect writes `schema` first, and Debezium `before`.
may_be_connect = re.compile(
    rb'\s*\{\s*"(?:schema"\s*:\s*[{n]|before"\s*:|payload"\s*:.*"schema"\s*:\s*\{)', re.S
).match
_UNITS = {
    "Date": scalars.DAY, "Timestamp": scalars.MILLI, "MicroTimestamp": scalars.MICRO, "NanoTimestamp": scalars.NANO,
}  # fmt: skip
_TEXTS = {
    "Uuid": scalars.UUID_TEXT, "ZonedTimestamp": scalars.TIMESTAMP_TEXT, "IsoTimestamp": scalars.TIMESTAMP_TEXT,
    "Json": Formatted(lambda text: [orjson.loads(text)], "{}"),
}  # fmt: skip
_PRIMITIVES = {
    **{f"int{bits}": Node({Number: Integer(bits)}) for bits in (8, 16, 32, 64)},
    "float": Node({Number: Float(32)}),
    "double": Node({Number: scalars.FLOAT}),
    "bytes": Node({str: Base64(scalars.BYTES)}),
    "string": ANY,
    "boolean": ANY,
}
_STRUCTURE = {"type", "field", "name", "optional", "version", "parameters"}
_IDENTIFIERS = re.compile(r"[\w.,$-]*")
_DATE_WORDS = {"date", "dob", "birthday", "birthdate"}


class _VariableDecimal(Scalar):
    """A struct of `scale` and `value`, for a column such as PostgreSQL's `numeric` with no scale."""

    coding = "number"

    def show(self, value: Any) -> str:
        if value.keys() != {"scale", "value"} or not isinstance(digits := value["value"], str | bytes):
            raise ValueError
        scale = Unscaled(int(str(value["scale"])))
        return scale.show(b64decode(digits, validate=True) if isinstance(digits, str) else digits)

    def write(self, text: str, old: Any) -> Any:
        digits = Unscaled(int(old["scale"])).write(text, None)
        return old | {"value": b64encode(digits).decode() if isinstance(old["value"], str) else digits}

    def blank(self, old: Any) -> Any:
        return self.write("0", old)


def logical_type(name: str, parameters: dict[str, Any]) -> Node | None:
    """Connect's and Debezium's, as JSON or Avro holds them."""
    if not name.startswith(("org.apache.kafka.connect.data.", "io.debezium.time.", "io.debezium.data.")):
        return None
    name = name.rpartition(".")[2]
    if name in _UNITS:
        return Node(dict.fromkeys((int, Number), Instant(_UNITS[name])))
    if name in ("Time", "MicroTime", "NanoTime", "MicroDuration", "NanoDuration"):
        return Node(dict.fromkeys((int, Number), scalars.TIME_OF_DAY))
    if name == "Decimal":
        digits = Unscaled(
            int(parameters.get("scale", 0)), int(parameters.get("connect.decimal.precision", 0))
        )
        return Node({bytes: digits, str: Base64(digits)})
    if name == "VariableScaleDecimal":
        return Node({dict: _VariableDecimal()})
    if name == "Enum" and "allowed" in parameters:
        symbols = parameters["allowed"].split(",")
        return Node({str: Enum(symbols, symbols[0])})
    if name == "Bits":
        return Node({bytes: Packed(), str: Base64(Packed())})
    return Node({str: _TEXTS[name]}) if name in _TEXTS else None


def read(data: bytes, rules: FieldRules) -> Document | None:
    """None if it is neither."""
    try:
        value = json.load(data)
        if value.keys() == {"schema", "payload"}:
            node = _envelope(orjson.dumps(value["schema"]))
        elif {"before", "after", "op", "source"} <= value.keys():
            node = _CHANGE
        else:
            return None
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    return Document(value, node, rules, json.dump)


@lru_cache(maxsize=256)
def _envelope(text: bytes) -> Node:
    if (schema := orjson.loads(text)) is None:
        return ANY
    notes = Member(_notes(schema), is_removable=True, is_metadata=True)
    return Struct({"schema": notes, "payload": _member(schema)})


def _member(schema: dict[str, Any]) -> Member:
    is_optional = schema.get("optional") is True
    return Member(_node(schema), is_nullable=is_optional, is_removable=is_optional)


def _node(schema: dict[str, Any]) -> Node:
    if logical := logical_type(schema.get("name") or "", schema.get("parameters") or {}):
        return logical
    if schema["type"] == "struct":
        return Struct({field["field"]: _member(field) for field in schema["fields"]})
    if schema["type"] == "array":
        return Array(_member(schema["items"])._replace(is_removable=False))
    return Map(_member(schema["values"])) if schema["type"] == "map" else _PRIMITIVES[schema["type"]]


class _Fields(Struct):
    """A schema's list of fields, of which only some are read."""

    is_tuple = True

    def __init__(self, nodes: list[Node]) -> None:
        super().__init__({index: Member(node, is_wrapper=True) for index, node in enumerate(nodes)})

    def entries(self, value: Any) -> Iterable[tuple[Any, Any]]:
        return enumerate(value)


def _notes(schema: dict[str, Any]) -> Node:
    """The parts of a schema that may hold data: defaults, comments, and whatever Connect does not write."""
    nodes = {name: UNREAD if name in _STRUCTURE and _is_plain(each) else ANY for name, each in schema.items()}
    nodes |= {name: _notes(schema[name]) for name in ("items", "keys", "values") if name in schema}
    if "fields" in schema:
        fields = [_notes(field) for field in schema["fields"]]
        nodes["fields"] = UNREAD if set(fields) <= {UNREAD} else _Fields(fields)
    if "default" in schema:
        nodes["default"] = _node(schema)
    return (
        UNREAD
        if set(nodes.values()) <= {UNREAD}
        else Struct({name: Member(each) for name, each in nodes.items()})
    )


def _is_plain(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_is_plain, (*value, *value.values())))
    return value is None or _IDENTIFIERS.fullmatch(str(value)) is not None


class _Days(Instant):
    def show(self, value: Any) -> str:
        if abs(int(value)) > 100_000:  # a timestamp, or 19850314
            raise ValueError
        return super().show(value)


class _Row(Node):
    """With no schema, a small number in a column that is named as a date is Debezium's count of days."""

    _date = UNKNOWN._replace(node=Node({Number: _Days(scalars.DAY)}))

    def member(self, name: Any) -> Member:
        return UNKNOWN if _DATE_WORDS.isdisjoint(name_words(name[-80:])) else self._date


_CHANGE = Struct(dict.fromkeys(("before", "after"), Member(_Row(), is_nullable=True, is_removable=True)))
