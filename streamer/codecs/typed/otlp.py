"""OpenTelemetry's logs and traces, as Protobuf or JSON. An attribute's value stands under its key."""

import re
from functools import cache
from typing import Any

from opentelemetry.proto.logs.v1.logs_pb2 import LogsData
from opentelemetry.proto.trace.v1.trace_pb2 import TracesData

from streamer.codecs.typed import json
from streamer.codecs.typed.document import Document
from streamer.codecs.typed.nodes import UNKNOWN, Array, FieldRules, Member, Node
from streamer.codecs.typed.protobuf import MessageNode, document
from streamer.codecs.typed.scalars import BYTES, FLOAT, LONG, Base64, Number, Quoted, Scalar

# On the wire these are the same as the export requests.
_SIGNALS: dict[str, Any] = {"otlp-logs": LogsData.DESCRIPTOR, "otlp-traces": TracesData.DESCRIPTOR}
_WRAPPERS = ("AnyValue", "ArrayValue", "KeyValueList")
_is_plain = re.compile(
    r"\d{1,20}|(?:[0-9a-fA-F]{16}){1,2}|(?:SEVERITY_NUMBER|SPAN_KIND|STATUS_CODE)_[A-Z0-9]{1,12}"
).fullmatch


class _Structure(Scalar):
    """Ids, times, kinds and counts. Anything else in their place is read."""

    def show(self, value: Any) -> str:
        if type(value) is int or (len(value) in (0, 8, 16) if type(value) is bytes else _is_plain(value)):
            return ""
        raise ValueError

    def blank(self, old: Any) -> Any:
        return 0 if type(old) in (int, Number) else old[:0]


_STRUCTURE = Node(dict.fromkeys((int, bytes, str, Number), _Structure()))
_JSON_VALUES = {
    "int_value": Node({str: Quoted(LONG), Number: LONG}),
    "double_value": Node({str: Quoted(FLOAT), Number: FLOAT}),
    "bytes_value": Node({str: Base64(BYTES)}),
}


class _Message(MessageNode):
    """Its fields have their JSON names, so that one policy serves both encodings."""

    def __init__(self, descriptor: Any) -> None:
        super().__init__(descriptor)
        self.names_value = descriptor.name == "KeyValue"
        self.is_wrapper = descriptor.name in _WRAPPERS or self.names_value

    def node_of(self, descriptor: Any) -> Node:
        return _node(descriptor, isinstance(self, _JsonMessage))

    def name_of(self, field: Any) -> str:
        return str(field.json_name)

    def value_node(self, field: Any) -> Node:
        is_data = field.message_type or field.type == field.TYPE_STRING or field.name.endswith("_value")
        return super().value_node(field) if is_data else _STRUCTURE


class _JsonMessage(_Message):
    entries, put = Node.entries, Node.put

    def member(self, name: Any) -> Member:
        field = self.fields.get(name) or self.descriptor.fields_by_name.get(name)
        if field is None:
            return UNKNOWN
        node = _JSON_VALUES.get(field.name) or self.value_node(field)
        node = Array(Member(node)) if field.is_repeated else node
        return Member(node, is_removable=not field.containing_oneof, is_wrapper=self.is_wrapper)


@cache
def _node(descriptor: Any, is_json: bool) -> Node:
    return (_JsonMessage if is_json else _Message)(descriptor)


class Otlp:
    def __init__(self, signal: str) -> None:
        self._descriptor = _SIGNALS[signal]

    def read(self, data: bytes, rules: FieldRules, is_framed: bool) -> Document:
        if not data.startswith(b"{"):
            return document(self._descriptor, _node(self._descriptor, False), data, rules)
        [field], value = self._descriptor.fields, json.load(data)
        if value and field.json_name not in value and field.name not in value:  # another signal
            raise ValueError
        return Document(value, _node(self._descriptor, True), rules, json.dump)
