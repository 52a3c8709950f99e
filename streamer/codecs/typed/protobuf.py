"""Protobuf, read and written by Google's library."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property, lru_cache
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass
from google.protobuf.unknown_fields import UnknownFieldSet

from streamer.codecs.binary import varint
from streamer.codecs.fields import too_deep
from streamer.codecs.typed.descriptors import load_file, tags_of
from streamer.codecs.typed.document import Document
from streamer.codecs.typed.nodes import (
    ABSENT,
    Array,
    Envelope,
    FieldRules,
    Map,
    Member,
    Node,
    Struct,
    Unwrapped,
)
from streamer.codecs.typed.scalars import (
    NANO,
    SECOND,
    Binary,
    Float,
    Instant,
    Integer,
    Scalar,
    Symbolic,
    Unscaled,
)
from streamer.errors import Rejected

_NUMBERS: dict[int, dict[type, Scalar]] = {
    FieldDescriptor.CPPTYPE_INT32: {int: Integer(32)},
    FieldDescriptor.CPPTYPE_UINT32: {int: Integer(32, signed=False)},
    FieldDescriptor.CPPTYPE_UINT64: {int: Integer(64, signed=False)},
    FieldDescriptor.CPPTYPE_FLOAT: {float: Float(32)},
}
_WRAPPER_FILES = ("google/protobuf/wrappers.proto", "google/protobuf/struct.proto")


class _Timestamp(Instant):
    def show(self, value: Any) -> str:
        return super().show(value.seconds * SECOND + value.nanos)

    def write(self, text: str, old: Any) -> Any:
        seconds, nanos = divmod(super().write(text, old), SECOND)
        return type(old)(seconds=seconds, nanos=nanos)

    def blank(self, old: Any) -> Any:
        return type(old)()


class _Date(Scalar):
    def show(self, value: Any) -> str:
        if value.month and value.day and not value.year:  # an anniversary
            return date(2000, value.month, value.day).isoformat()
        return date(value.year, value.month or 1, value.day or 1).isoformat()

    def write(self, text: str, old: Any) -> Any:
        new = date.fromisoformat(text)
        return type(old)(
            **{part: getattr(new, part) for part in ("year", "month", "day") if getattr(old, part)}
        )

    def blank(self, old: Any) -> Any:
        return type(old)(year=1970, month=1, day=1)


class _Decimal(Scalar):
    coding = "number"

    def show(self, value: Any) -> str:
        return Unscaled(value.scale).show(value.value)

    def write(self, text: str, old: Any) -> Any:
        digits = Unscaled(old.scale, old.precision).write(text, None)
        return type(old)(value=digits, precision=old.precision, scale=old.scale)

    def blank(self, old: Any) -> Any:
        return self.write("0", old)


_WHOLES = {
    "google.protobuf.Timestamp": _Timestamp(NANO),
    "google.type.Date": _Date(),
    "confluent.type.Decimal": _Decimal(),
}


def _put(holder: Any, key: Any, value: Any) -> None:
    if isinstance(value, Message):
        holder[key].CopyFrom(value)
    else:
        Node().put(holder, key, value)


class _Repeated(Array):
    def put(self, holder: Any, key: Any, value: Any) -> None:
        _put(holder, key, value)


class _Map(Map):
    def put(self, holder: Any, key: Any, value: Any) -> None:
        _put(holder, key, value)

    def rename(self, holder: Any, names: Mapping[Any, Any]) -> None:
        for old, new in names.items():
            _put(holder, new, holder[old])
            del holder[old]


class MessageNode(Node):
    def __init__(self, descriptor: Any) -> None:
        self.descriptor = descriptor
        whole = _WHOLES.get(descriptor.full_name)
        super().__init__({GetMessageClass(descriptor): whole} if whole else None)
        self.is_wrapper = descriptor.file.name in _WRAPPER_FILES

    def node_of(self, descriptor: Any) -> Node:
        return message_node(descriptor)

    def name_of(self, field: Any) -> str:
        return str(field.full_name if field.is_extension else field.name)

    @cached_property
    def _names(self) -> dict[Any, str]:
        extensions = self.descriptor.file.pool.FindAllExtensions(self.descriptor)
        return {field: self.name_of(field) for field in (*self.descriptor.fields, *extensions)}

    @cached_property
    def fields(self) -> dict[str, Any]:
        return {name: field for field, name in self._names.items()}

    def entries(self, value: Any) -> Iterable[tuple[Any, Any]]:
        names = self._names
        return [(names[field], item) for field, item in value.ListFields()]

    def member(self, name: Any) -> Member:
        field = self.fields[name]
        node, entry = self.value_node(field), field.message_type
        if entry and entry.GetOptions().map_entry:
            key, value = entry.fields
            node = _Map(Member(self.value_node(value)), _NUMBERS.get(key.cpp_type))
        elif field.is_repeated:
            node = _Repeated(Member(node))
        # Clearing a member of a oneof would change which one is set.
        is_optional = not field.is_required and not (
            field.containing_oneof and field.containing_oneof.name[0] != "_"
        )
        tags = tuple(tags_of(field))
        return Member(node, tags, is_optional and field.has_presence, is_optional, self.is_wrapper)

    def value_node(self, field: Any) -> Node:
        if field.enum_type:
            values = field.enum_type.values
            return Node({int: Symbolic(values[0].number, {each.number: each.name for each in values})})
        return self.node_of(field.message_type) if field.message_type else Node(_NUMBERS.get(field.cpp_type))

    def put(self, holder: Any, key: Any, value: Any) -> None:
        field, is_cleared = self.fields[key], value is None or value is ABSENT
        if field.is_extension:
            _put(holder.Extensions, field, ABSENT if is_cleared else value)
        elif is_cleared:
            holder.ClearField(field.name)
        elif isinstance(value, Message):
            getattr(holder, field.name).CopyFrom(value)
        else:
            setattr(holder, field.name, value)


class _Any(MessageNode, Envelope):
    """What it holds is read if the schema knows that type, and is binary data if not."""

    def unwrap(self, value: Any) -> Unwrapped:
        try:
            descriptor = self.descriptor.file.pool.FindMessageTypeByName(value.type_url.rpartition("/")[2])
        except KeyError:
            return Unwrapped([value], 0, _holder(_sealed(self.descriptor)))
        held = [parse(descriptor, value.value)]
        node = _holder(message_node(descriptor))
        return Unwrapped(held, 0, node, lambda: setattr(value, "value", _serialize(held[0])))


class _Sealed(MessageNode):
    def value_node(self, field: Any) -> Node:
        return Node({bytes: Binary()})


_sealed = lru_cache(maxsize=256)(_Sealed)


@lru_cache(maxsize=1024)
def _holder(node: Node) -> Node:
    return Struct({0: Member(node, is_wrapper=True)})


@lru_cache(maxsize=4096)
def message_node(descriptor: Any) -> Node:
    return (_Any if descriptor.full_name == "google.protobuf.Any" else MessageNode)(descriptor)


def parse(descriptor: Any, data: bytes) -> Message:
    """Without the fields that the schema does not know, since they cannot be read."""
    kind = GetMessageClass(descriptor)
    try:
        message = kind.FromString(data)
    except DecodeError as error:
        raise too_deep() if "depth" in str(error).lower() else ValueError from None
    size = message.ByteSize()  # raises if a required field is missing
    message.DiscardUnknownFields()
    if message.ByteSize() < size and _is_of_another_type(kind.FromString(data)):
        raise ValueError
    return message


def _is_of_another_type(message: Any) -> bool:
    """A known field with the wrong wire type is parsed as an unknown one."""
    known = message.DESCRIPTOR.fields_by_number
    if any(
        each.field_number in known and not known[each.field_number].enum_type for each in _unknown(message)
    ):
        return True
    for field, value in message.ListFields():
        if field.message_type:
            values = value.values() if field.message_type.GetOptions().map_entry else value
            for each in values if field.is_repeated else [value]:
                if isinstance(each, Message) and _is_of_another_type(each):
                    return True
    return False


_unknown: Any = UnknownFieldSet


def document(descriptor: Any, node: Node, data: bytes, rules: FieldRules) -> Document:
    # It is always written anew: of a field that stands twice, only the last value was read.
    return Document(parse(descriptor, data), node, rules, _serialize, is_exact=False)


def _serialize(message: Message) -> bytes:
    return message.SerializeToString(deterministic=True)


class Protobuf:
    def __init__(self, text: str, references: Sequence[tuple[str, str]], message: str) -> None:
        self._file = load_file(text, references)
        self._messages = list(self._file.message_types_by_name.values())
        self._chosen = self._file.pool.FindMessageTypeByName(message) if message else self._messages[0]

    def read(self, data: bytes, rules: FieldRules, is_framed: bool) -> Document:
        descriptor, start = self._chosen, 0
        if is_framed:
            descriptor, start = (descriptor, 1) if data[0] == 0 else self._indexed(data)
        found = document(descriptor, message_node(descriptor), data[start:], rules)
        found.prefix = data[:start]
        return found

    def _indexed(self, data: bytes) -> tuple[Any, int]:
        """The message that the leading indexes choose, and where they end."""
        count, position = _zigzag(data, 0)
        indexes = []
        for _ in range(count):
            index, position = _zigzag(data, position)
            indexes.append(index)
        found = {self._message_at(indexes, counts_maps) for counts_maps in (False, True)} - {None}
        if len(found) > 1:
            raise Rejected("bad_schema", "clients differ on which nested message its indexes name")
        return found.pop(), position

    def _message_at(self, indexes: list[int], counts_maps: bool) -> Any:
        """A map has a nested message for its entries, which some clients count and others do not."""
        descriptor: Any = None
        choices = self._messages
        for index in indexes:
            if index >= len(choices) or (descriptor := choices[index]).GetOptions().map_entry:
                return None
            choices = [
                each for each in descriptor.nested_types if counts_maps or not each.GetOptions().map_entry
            ]
        return descriptor


def _zigzag(data: bytes, position: int) -> tuple[int, int]:
    value, end = varint(data, position)
    if end > len(data) or value % 2 or end - position > 2:
        raise ValueError
    return value // 2, end
