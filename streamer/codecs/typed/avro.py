"""Avro, read and written by fastavro."""

import json
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import fastavro
from fastavro import _read_py

from streamer.codecs.typed import scalars
from streamer.codecs.typed.connect import logical_type
from streamer.codecs.typed.document import Document
from streamer.codecs.typed.nodes import (
    ANY,
    Array,
    Envelope,
    FieldRules,
    Map,
    Member,
    Node,
    Struct,
    Unwrapped,
)
from streamer.codecs.typed.scalars import BinaryUuid, Bytes, Enum, Float, Instant, Integer, Scalar, Unscaled

_PRIMITIVES: dict[str, dict[type, Scalar]] = {
    "null": {}, "boolean": {}, "long": {}, "double": {}, "string": {}, "bytes": {},
    "int": {int: Integer(32)}, "float": {float: Float(32)},
}  # fmt: skip
_UNITS = {"millis": scalars.MILLI, "micros": scalars.MICRO, "nanos": scalars.NANO}
_Compiled = tuple[Any, Member]  # the schema for fastavro, and what it holds


class _Union(Envelope):
    """Each branch is read as a record of one field. That takes the same bytes, and so the branch is kept."""

    def __init__(self, branches: dict[str, Struct]) -> None:
        self._branches = branches

    def unwrap(self, value: Any) -> Unwrapped:
        return Unwrapped(value[1], "value", self._branches[value[0]])


class Avro:
    def __init__(self, text: str, references: Sequence[tuple[str, str]]) -> None:
        self._definitions = {name: json.loads(schema) for name, schema in references}
        self._named: dict[str, Node] = {}
        self._leaves: dict[str, dict[str, Any]] = {}  # enums and fixeds
        self._open: set[str] = set()
        self._empty = {"null"}  # types that take no bytes
        self._branches = 0
        self._is_recursive = self._has_maps = False
        schema, member = self._compile(json.loads(text), "")
        self._is_bytes = schema == "bytes"
        self._node, self._schema = member.node, fastavro.parse_schema(schema)
        # The compiled reader would overflow its stack on a record that nests without end.
        self._read: Any = _read_py.schemaless_reader if self._is_recursive else fastavro.schemaless_reader

    def read(self, data: bytes, rules: FieldRules, is_framed: bool) -> Document:
        if self._is_bytes and is_framed:  # Confluent's serializers leave the length out
            return Document(data, self._node, rules, bytes)
        value = self._read(file := BytesIO(data), self._schema, return_record_name=True)
        if file.tell() != len(data):
            raise ValueError
        # Of a map's key that stands twice, only the last value was read.
        return Document(value, self._node, rules, self._dump, is_exact=not self._has_maps)

    def _dump(self, value: Any) -> bytes:
        fastavro.schemaless_writer(file := BytesIO(), self._schema, value)
        return file.getvalue()

    def _compile(self, schema: Any, namespace: str) -> _Compiled:
        """fastavro gets no logical types, so that it converts nothing."""
        if isinstance(schema, list):
            return self._union(schema, namespace)
        schema = {"type": schema} if isinstance(schema, str) else schema
        kind = schema["type"]
        if not isinstance(kind, str):
            return self._compile(kind, namespace)
        if kind in _PRIMITIVES:
            return kind, Member(_logical(schema) or Node(_PRIMITIVES[kind]), is_nullable=kind == "null")
        if kind == "array":
            items, member = self._compile(schema["items"], namespace)
            if self._is_empty(items):  # ten bytes could hold 2^63 of them
                raise ValueError
            return {"type": kind, "items": items}, Member(Array(member))
        if kind == "map":
            self._has_maps = True
            values, member = self._compile(schema["values"], namespace)
            return {"type": kind, "values": values}, Member(Map(member))
        if kind in ("record", "error", "enum", "fixed"):
            return self._define(schema, _full_name(schema["name"], schema.get("namespace", namespace)))
        return self._refer(kind, namespace)

    def _refer(self, name: str, namespace: str) -> _Compiled:
        for each in (_full_name(name, namespace), _full_name(name, "")):
            if each in self._named:
                self._is_recursive |= each in self._open
                return each, Member(self._named[each])
            if found := _find(list(self._definitions.values()), each, ""):
                return self._define(found, each)
        raise ValueError

    def _define(self, schema: dict[str, Any], name: str) -> _Compiled:
        if name in self._named:
            return self._refer(name, "")
        plain = {"type": schema["type"], "name": name, "namespace": name.rpartition(".")[0]}
        if schema["type"] in ("enum", "fixed"):
            self._leaves[name] = plain
        if schema["type"] == "enum":
            symbols = plain["symbols"] = schema["symbols"]
            self._named[name] = Node({str: Enum(symbols, schema.get("default", symbols[0]))})
        elif schema["type"] == "fixed":
            size = plain["size"] = schema["size"]
            self._named[name] = _logical(schema) or Node({bytes: Bytes(size)})
            self._empty |= set() if size else {name}
        else:
            record = Struct({})
            self._named[name] = _logical(schema) or record
            self._open.add(name)
            plain |= {"type": "record", "fields": (fields := [])}
            for field in schema["fields"]:
                type, member = self._compile(field["type"], plain["namespace"])
                tags = (*field.get("confluent:tags", ()), *schema.get("confluent:tags", ()))
                record.members[field["name"]] = member._replace(tags=tags)
                fields.append({"name": field["name"], "type": type})
            self._open.remove(name)
            self._empty |= {name} if all(self._is_empty(each["type"]) for each in fields) else set()
        return plain, Member(self._named[name])

    def _union(self, schemas: list[Any], namespace: str) -> _Compiled:
        compiled = [self._compile(each, namespace) for each in schemas]
        others = [(schema, member) for schema, member in compiled if schema != "null"]
        is_nullable = len(others) < len(compiled)
        names = [each.get("name") if isinstance(each, dict) else each for each, _ in others]
        if len(others) < 2 and all(name in _PRIMITIVES or name in self._leaves for name in names):
            # One value, or null. A reference is spelled out, or fastavro would give its name with the value.
            self._branches += 1
            own = {"name": f"streamer_.Branch{self._branches}"}
            simple = [
                self._leaves[e] | own if isinstance(e, str) and e in self._leaves else e for e, _ in compiled
            ]
            return simple, Member(others[0][1].node if others else ANY, (), is_nullable)
        plain, branches = [], {}
        for schema, member in compiled:
            self._branches += 1
            name = f"streamer_.Branch{self._branches}"
            wrapper = {"type": "record", "name": name, "fields": [{"name": "value", "type": schema}]}
            plain.append(schema if schema == "null" else wrapper)
            branches[name] = Struct({"value": member._replace(is_wrapper=True)})
        return plain, Member(_Union(branches), is_nullable=is_nullable)

    def _is_empty(self, schema: Any) -> bool:
        return (
            not isinstance(schema, list)
            and (schema.get("name") if isinstance(schema, dict) else schema) in self._empty
        )


def _full_name(name: str, namespace: str | None) -> str:
    """`_` stands for no namespace, so that a name means the same inside a union's branch."""
    return name if "." in name else f"{namespace or '_'}.{name}"


def _find(schema: Any, name: str, namespace: str) -> Any:
    """The definition of a name, wherever it stands in a schema."""
    if isinstance(schema, list):
        return next(filter(None, (_find(each, name, namespace) for each in schema)), None)
    if not isinstance(schema, dict):
        return None
    if schema["type"] in ("record", "error", "enum", "fixed"):
        if (own := _full_name(schema["name"], schema.get("namespace", namespace))) == name:
            return schema
        return _find([field["type"] for field in schema.get("fields", ())], name, own.rpartition(".")[0])
    return _find([schema.get(each) for each in ("type", "items", "values")], name, namespace)


def _logical(schema: dict[str, Any]) -> Node | None:
    logical, size = schema.get("logicalType", ""), schema.get("size", 0)
    if logical == "date":
        return Node({int: Instant(scalars.DAY)})
    if "timestamp-" in logical and (unit := _UNITS.get(logical.rpartition("-")[2])):
        return Node({int: Instant(unit)})
    if logical.startswith("time-"):
        return Node({int: scalars.TIME_OF_DAY})
    if logical == "decimal":
        return Node({bytes: Unscaled(schema.get("scale", 0), schema.get("precision", 0), size)})
    if logical == "uuid":
        return Node({str: scalars.UUID_TEXT} | ({bytes: BinaryUuid(16)} if size == 16 else {}))
    if logical == "duration" and size == 12:
        return Node({bytes: scalars.Packed(12)})
    return logical_type(schema.get("connect.name", ""), schema.get("connect.parameters", {}))
