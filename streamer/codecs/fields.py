"""A field is decoded text that knows its way back to the message it came from."""

from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

from streamer.codecs.codings import Coding, Edit, encode

Path = tuple[str, ...]
_EXTENT = itemgetter(0, 1)


class Field:
    """`raw` stands at `offset` in the text of `parent`, or of the message if there is none."""

    __slots__ = ("coding", "is_dropped", "is_key", "offset", "parent", "path", "raw", "text")

    def __init__(
        self,
        text: str,
        raw: str,
        offset: int,
        path: Path,
        coding: Coding,
        parent: "Field | None",
        is_key: bool = False,
        is_dropped: bool = False,
    ) -> None:
        self.text = text
        self.raw = raw
        self.offset = offset
        self.path = path
        self.coding = coding
        self.parent = parent
        self.is_key = is_key
        self.is_dropped = is_dropped

    def lift(self, edits: list[Edit]) -> list[Edit]:
        """The same ordered edits, as edits of the text that holds this field."""
        if self.coding != "plain":
            edits = encode(self.coding, self.raw, edits)
        if not self.offset:
            return edits
        return [(self.offset + start, self.offset + end, text) for start, end, text in edits]

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        # Several times quicker between processes than the default for a class with slots.
        return Field, (
            self.text,
            self.raw,
            self.offset,
            self.path,
            self.coding,
            self.parent,
            self.is_key,
            self.is_dropped,
        )

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else 1


def dropped(text: str, start: int, end: int, path: Path, parent: Field | None) -> Field:
    """A stretch that the policy removes whole, with its name and separator."""
    return Field(text[start:end], text[start:end], start, path, "plain", parent, is_dropped=True)


def message_edits(changes: Iterable[tuple[Field, list[Edit]]]) -> list[Edit]:
    """Lifts each field's edits, innermost first, until all are edits of the message. They come in order."""
    pending: dict[Field | None, list[Edit]] = defaultdict(list)
    for field, edits in changes:
        pending[field.parent] += field.lift(edits)
    while holders := [holder for holder in pending if holder]:
        deepest = max(holder.depth for holder in holders)
        for holder in holders:
            if holder.depth == deepest:
                pending[holder.parent] += holder.lift(sorted(pending.pop(holder), key=_EXTENT))
    return sorted(pending[None], key=_EXTENT)


def splice(message: str, edits: list[Edit]) -> str:
    pieces = []
    position = 0
    for start, end, text in edits:
        pieces += [message[position:start], _keep_lines(message[start:end], text)]
        position = end
    return "".join([*pieces, message[position:]])


def _keep_lines(old: str, new: str) -> str:
    """A value that ran over several lines leaves as many, so line numbers still match the input's."""
    if "\n" not in old:
        return new
    return new + ("\r\n" if "\r\n" in old else "\n") * (old.count("\n") - new.count("\n"))
