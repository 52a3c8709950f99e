"""What the core asks of a format: fields out of a payload, and edits back into it."""

from collections.abc import Mapping
from typing import Any, Protocol

from streamer.codecs.fields import Field
from streamer.edits import Edit


class Codec(Protocol):
    """It is sent to worker processes, so it must pickle."""

    def decode(self, payload: Any, max_bytes: int) -> list[Field]:
        """The outermost fields, in order. Raises `Rejected` for a payload that is not of this format."""

    def encode(self, payload: Any, edits: Mapping[Field, list[Edit]]) -> Any:
        """The payload with ordered edits made to the text of some of its outermost fields."""
