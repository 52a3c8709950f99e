"""The codec for a Kafka topic's values. Each format's library is loaded when a record needs it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Protocol

from streamer.codecs.fields import Field, too_deep
from streamer.codecs.text import TextCodec, to_text, too_large
from streamer.codecs.typed import connect, json
from streamer.codecs.typed.document import Document
from streamer.codecs.typed.nodes import ANY, FieldRules
from streamer.edits import Edit
from streamer.errors import Rejected

_ID_ENDS = {b"\0": 5, b"\1": 17}  # a magic byte, and then a number or a GUID
_TEXT = TextCodec()


class Schema(NamedTuple):
    """A format, with all that is needed to read it. Being text, it crosses to a worker cheaply."""

    kind: str  # avro, protobuf, json, msgpack, otlp-logs, otlp-traces or text
    text: str = ""  # the schema, or the name of the text's encoding
    references: tuple[tuple[str, str], ...] = ()  # names and texts, the indirect ones too
    message: str = ""  # the Protobuf message of records that have no frame


class Format(Protocol):
    def read(self, data: bytes, rules: FieldRules, is_framed: bool) -> Document: ...


def schema_id(payload: bytes) -> bytes | None:
    """The start of Confluent's frame, if it has one."""
    end = _ID_ENDS.get(payload[:1])
    return payload[:end] if end and len(payload) >= end else None


def is_frame(header: bytes, schema: Schema) -> bool:
    """Whether a header holds a schema's id, and for Protobuf the indexes of a message, and nothing else."""
    rest = header[len(schema_id(header) or b"") :]
    if schema.kind != "protobuf":
        return not rest
    return bool(rest) and sum(byte < 0x80 for byte in rest) == 1 + rest[0] // 2 and rest[-1] < 0x80


@lru_cache(maxsize=1024)
def format_of(schema: Schema) -> Format | Rejected:
    try:
        return _compile(schema)
    except MemoryError:
        raise
    except Exception as error:
        return Rejected("bad_schema", f"its {schema.kind} schema cannot be used ({type(error).__name__})")


def _compile(schema: Schema) -> Format:
    match schema.kind:
        case "avro":
            from streamer.codecs.typed.avro import Avro

            return Avro(schema.text, schema.references)
        case "protobuf":
            from streamer.codecs.typed.protobuf import Protobuf

            return Protobuf(schema.text, schema.references, schema.message)
        case "json":
            from streamer.codecs.typed.json_schema import JsonSchema

            return JsonSchema(schema.text, schema.references)
        case "msgpack":
            from streamer.codecs.typed.msgpack import MessagePack

            return MessagePack()
    from streamer.codecs.typed.otlp import Otlp

    return Otlp(schema.kind)


@dataclass(frozen=True, slots=True)
class TopicCodec:
    """With no `schema`, a payload is a framed record, Kafka Connect's JSON, or text."""

    rules: FieldRules = FieldRules()  # noqa: RUF009
    schema: Schema | None = None
    registered: Mapping[bytes, Schema] | None = field(default=None, repr=False)  # None without a registry

    def decode(self, payload: bytes, max_bytes: int) -> list[Field]:
        if self.schema and self.schema.kind == "text":
            return self._transcoded(payload, self.schema.text, max_bytes)
        document = self.read(payload, max_bytes)
        if document is not None:
            return document
        fields = _TEXT.decode(payload, max_bytes)
        if self.rules.only is None:
            return fields
        try:
            with suppress(ValueError):
                return Document(json.load(payload), ANY, self.rules, json.dump)
        except RecursionError:
            raise too_deep() from None
        return Document(to_text(payload), ANY, self.rules, str.encode)

    def encode(self, payload: bytes, edits: Mapping[Field, list[Edit]]) -> str | bytes:
        """Of text. A `Document` encodes itself."""
        return _TEXT.encode(payload, edits)

    def _transcoded(self, payload: bytes, encoding: str, max_bytes: int) -> Document:
        """It is written as UTF-8, since a surrogate may not fit its encoding."""
        try:
            text = payload.decode(encoding)
            fields = TopicCodec(self.rules).decode(text.encode(), max_bytes)
        except UnicodeError:
            raise Rejected("encoding", f"not {encoding}") from None
        document = fields if isinstance(fields, Document) else Document(text, ANY, self.rules, str.encode)
        document.is_exact = False
        return document

    def read(self, payload: bytes, max_bytes: int) -> Document | None:
        """None for what has no types."""
        if len(payload) > max_bytes:
            raise too_large(max_bytes)
        try:
            if self.schema:
                return self._read(self.schema, b"", payload)
            if self.registered is not None and (id := schema_id(payload)):
                if id not in self.registered:
                    raise Rejected("unknown_schema", "the registry does not know its schema id")
                return self._read(self.registered[id], id, payload[len(id) :])
            return connect.read(payload, self.rules) if connect.may_be_connect(payload) else None
        except RecursionError:
            raise too_deep() from None

    def _read(self, schema: Schema, id: bytes, data: bytes) -> Document:
        if isinstance(format := format_of(schema), Rejected):
            raise format.bare()
        try:
            document = format.read(data, self.rules, bool(id))
        except (Rejected, RecursionError, MemoryError):
            raise
        except Exception:  # the libraries raise many kinds, and may quote the record
            raise Rejected("malformed", f"not a whole {schema.kind} record") from None
        document.prefix = id + document.prefix
        return document
