"""Which format each topic's records have."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, NamedTuple, Protocol, Self

from streamer.codecs.typed.codec import Schema, TopicCodec, is_frame, schema_id
from streamer.codecs.typed.nodes import FieldRules
from streamer.codecs.typed.schema_files import load_schema
from streamer.errors import ConfigError
from streamer.kafka.produce_batch import Header
from streamer.kafka.settings import FormatSettings
from streamer.policy.schema import Policy

if TYPE_CHECKING:
    from streamer.kafka.registry import Registry

_KEY_HEADER, _VALUE_HEADER = "__key_schema_id", "__value_schema_id"
_PLAIN_FORMATS = ("otlp-logs", "otlp-traces", "msgpack")


class RawRecord(Protocol):
    @property
    def timestamp(self) -> int | None: ...
    @property
    def key(self) -> bytes | None: ...
    @property
    def value(self) -> bytes | None: ...
    @property
    def headers(self) -> Sequence[Header]: ...


class Frames(NamedTuple):
    """The schema ids that a record has in headers. A codec is given them in front of the key and the value."""

    key: bytes = b""
    value: bytes = b""

    def has(self, header: Header) -> bool:
        return bool(header[1]) and header in ((_KEY_HEADER, self.key), (_VALUE_HEADER, self.value))


_NO_FRAMES = Frames()


class TopicFormat(NamedTuple):
    """All that is needed to read some records of one topic."""

    keys: TopicCodec
    values: TopicCodec

    def frames(self, record: RawRecord) -> Frames:
        if not record.headers or self.keys.registered is None:
            return _NO_FRAMES
        headers = dict(record.headers)
        return Frames(
            _frame(headers.get(_KEY_HEADER), self.keys), _frame(headers.get(_VALUE_HEADER), self.values)
        )


def _frame(header: bytes | None, codec: TopicCodec) -> bytes:
    if not header or codec.registered is None or not (id := schema_id(header)):
        return b""
    # With an unknown id, the record is rejected for that.
    return header if id not in codec.registered or is_frame(header, codec.registered[id]) else b""


class Formats:
    """`sources` are the topics that a list of formats is for, in order."""

    def __init__(self, settings: FormatSettings, policy: Policy, sources: Sequence[str]) -> None:
        self.policy = policy
        self._chosen = _choices(settings.value_format or (), sources)
        self.registry: Registry | None = None
        if settings.schema_registry:
            from streamer.kafka import registry

            self.registry = registry.Registry(settings)

    def of(self, topic: str, records: Iterable[RawRecord]) -> TopicFormat:
        """Blocks. Raises `Unavailable` while the registry cannot give a schema that is new to it."""
        schema = next((schema for name, schema in self._chosen if fnmatchcase(topic, name)), None)
        registered = None
        if self.registry:
            starts: set[bytes | None] = set()
            for record in records:
                headers = dict(record.headers)
                starts.add(_id(headers.get(_KEY_HEADER), record.key))
                starts.add(None if schema else _id(headers.get(_VALUE_HEADER), record.value))
            registered = self.registry.schemas(filter(None, starts))
        rules = FieldRules.of(self.policy, topic)
        keys = TopicCodec(FieldRules(rules.tags), None, registered)
        return TopicFormat(keys, TopicCodec(rules, schema, None if schema else registered))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.registry:
            self.registry.close()


def _id(header: bytes | None, payload: bytes | None) -> bytes | None:
    """Only a header holds a GUID, so that binary data which starts with 1 costs no request."""
    if header and (id := schema_id(header)):
        return id
    return schema_id(payload) if payload and payload[0] == 0 else None


def _choices(options: Sequence[str], sources: Sequence[str]) -> list[tuple[str, Schema | None]]:
    named, in_order = [], []
    for option in map(str.strip, ",".join(options).split(",") if options else ()):
        topic, equals, format = option.partition("=")
        if equals and ":" not in topic:
            named.append((topic, _schema(format)))
        else:
            in_order.append(_schema(option))
    if len(in_order) > 1 and len(in_order) != len(sources):
        raise ConfigError("give one --value-format, one for each --source, or TOPIC=FORMAT")
    return [*named, *zip(sources if len(in_order) > 1 else ["*"], in_order, strict=False)]


def _schema(format: str) -> Schema | None:
    kind, _, location = format.partition(":")
    if kind in ("avro", "protobuf") and location:
        return load_schema(kind, location)
    if kind == "text" and location:
        try:
            "".encode(location)
        except (LookupError, ValueError):
            raise ConfigError(f"--value-format {format}: no such text encoding") from None
        return Schema(kind, location)
    if format != "auto" and format not in _PLAIN_FORMATS:
        raise ConfigError(
            f"--value-format takes auto, {', '.join(_PLAIN_FORMATS)}, text:ENCODING, avro:FILE or protobuf:FILE"
        )
    return None if format == "auto" else Schema(format)
