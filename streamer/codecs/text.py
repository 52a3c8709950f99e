"""The codec for text, as `str` or as bytes."""

from collections.abc import Mapping
from dataclasses import dataclass

from streamer.codecs.binary import is_binary
from streamer.codecs.cri import joined_parts
from streamer.codecs.fields import Field, in_order, splice
from streamer.codecs.table import Table
from streamer.edits import Edit
from streamer.errors import Rejected


@dataclass(frozen=True, slots=True)
class TextCodec:
    field: str = ""  # the name that bare values stand under
    table: Table | None = None  # each message is a row of it

    def decode(self, payload: str | bytes, max_bytes: int) -> list[Field]:
        if len(payload) > max_bytes:
            raise too_large(max_bytes)
        if is_binary(text := to_text(payload)):
            raise _binary()
        if self.table:
            return self.table.fields(text)
        if " P " in text[:50] and (joined := joined_parts(text)):
            return joined
        return [Field(text, text, 0, (self.field,) if self.field else (), "plain", None)]

    def encode(self, payload: str | bytes, edits: Mapping[Field, list[Edit]]) -> str | bytes:
        clean = splice(to_text(payload), message_edits(edits))
        return clean if isinstance(payload, str) else clean.encode(errors="backslashreplace")


def message_edits(edits: Mapping[Field, list[Edit]]) -> list[Edit]:
    return in_order(edit for field, own in edits.items() for edit in field.lift(own))


def to_text(payload: str | bytes) -> str:
    if isinstance(payload, str):
        return payload
    try:
        return payload.decode()
    except UnicodeDecodeError:
        if is_binary(payload.decode(errors="ignore")):
            raise _binary() from None
        raise Rejected("encoding", "not UTF-8: text in another encoding, or binary data") from None


def _binary() -> Rejected:
    return Rejected("binary", "binary data, not text")


def too_large(max_bytes: int) -> Rejected:
    return Rejected("too_large", f"longer than the limit of {max_bytes} bytes (limits.max_message_bytes)")
