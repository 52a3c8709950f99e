"""MessagePack."""

from typing import Any

import msgpack

from streamer.codecs.fields import too_deep
from streamer.codecs.typed.document import Document
from streamer.codecs.typed.json import unique
from streamer.codecs.typed.nodes import UNKNOWN, FieldRules, Member, Node
from streamer.codecs.typed.scalars import NANO, Instant, Scalar

_EVENT_TIME = 0  # Fluentd's extension: seconds and nanoseconds, four bytes each


class _Timestamp(Instant):
    def show(self, value: Any) -> str:
        try:
            return super().show(value.to_unix_nano())
        except OverflowError:
            return str(value.seconds)

    def write(self, text: str, old: Any) -> Any:
        return msgpack.Timestamp.from_unix_nano(super().write(text, old))

    def blank(self, old: Any) -> Any:
        return msgpack.Timestamp(0)


class _Extension(Scalar):
    symbols = frozenset({"<event time>"})

    def show(self, value: Any) -> str | None:
        return "<event time>" if value.code == _EVENT_TIME and len(value.data) == 8 else None

    def write(self, text: str, old: Any) -> Any:
        raise ValueError

    def blank(self, old: Any) -> Any:
        return msgpack.ExtType(old.code, bytes(len(old.data)))


class MessagePack(Node):
    def __init__(self) -> None:
        super().__init__({msgpack.Timestamp: _Timestamp(NANO), msgpack.ExtType: _Extension()})

    def member(self, name: Any) -> Member:
        return UNKNOWN._replace(node=self)

    def item(self) -> Member:
        return Member(self)

    def read(self, data: bytes, rules: FieldRules, is_framed: bool) -> Document:
        try:
            value = msgpack.unpackb(data, strict_map_key=False, object_pairs_hook=unique)
        except msgpack.StackError:
            raise too_deep() from None
        return Document(value, self, rules, msgpack.packb)
