"""Protobuf's schemas: files into a pool of descriptors, and the tags in their options."""

from base64 import b64decode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from re import fullmatch
from typing import Any

from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from google.protobuf.descriptor_pool import DescriptorPool
from google.protobuf.empty_pb2 import Empty
from google.protobuf.unknown_fields import UnknownFieldSet

_CONFLUENT_META, _META_TAGS = 1088, 3  # field numbers in confluent/meta.proto


def load_file(text: str, references: Sequence[tuple[str, str]]) -> Any:
    """Each file is a `FileDescriptorProto` in base64, as a registry gives it."""
    pool, given, added = DescriptorPool(), dict(references), set()

    def add(name: str, file: FileDescriptorProto) -> None:
        added.add(name)
        for each in file.dependency:
            if each not in added:
                add(each, _parse(given[each]) if each in given else _well_known(each))
        file.name = name
        pool.Add(file)

    add(".root", _parse(text))
    for name in given:  # a descriptor set may have files that its last one does not import
        if name not in added:
            add(name, _parse(given[name]))
    return pool.FindFileByName(".root")


def _parse(text: str) -> FileDescriptorProto:
    return FileDescriptorProto.FromString(b64decode(text, validate=True))


def _well_known(name: str) -> FileDescriptorProto:
    """Serializers register no reference to these."""
    if fullmatch(r"google/(?:protobuf|type)/\w+\.proto", name):
        module = import_module(name.removesuffix(".proto").replace("/", ".") + "_pb2")
        return FileDescriptorProto.FromString(module.DESCRIPTOR.serialized_pb)
    file = FileDescriptorProto(package="confluent.type", syntax="proto3")
    if name in ("confluent/type/decimal.proto", "confluent/types/decimal.proto"):
        fields, kinds = file.message_type.add(name="Decimal").field, FieldDescriptorProto
        fields.add(name="value", number=1, type=kinds.TYPE_BYTES)
        fields.add(name="precision", number=2, type=kinds.TYPE_UINT32)
        fields.add(name="scale", number=3, type=kinds.TYPE_INT32)
    elif name != "confluent/meta.proto":  # which only options use
        raise LookupError
    return file


def tags_of(field: Any) -> Iterator[str]:
    """Confluent's tags, `debug_redact`, and custom options as `name` or `name=VALUE`."""
    options, pool = field.GetOptions(), field.file.pool
    if options.debug_redact:
        yield "debug_redact"
    for option in _fields(options.SerializeToString()):
        if option.field_number == _CONFLUENT_META:
            yield from (
                each.data.decode() for each in _fields(option.data) if each.field_number == _META_TAGS
            )
            continue
        with suppress(KeyError):
            extended = pool.FindMessageTypeByName("google.protobuf.FieldOptions")
            extension = pool.FindExtensionByNumber(extended, option.field_number)
            if option.data:
                yield extension.full_name
            if extension.enum_type and isinstance(option.data, int):
                yield f"{extension.full_name}={extension.enum_type.values_by_number[option.data].name}"
            elif extension.type == extension.TYPE_STRING:
                yield f"{extension.full_name}={option.data.decode()}"


def _fields(data: bytes) -> Any:
    return UnknownFieldSet(Empty.FromString(data))
