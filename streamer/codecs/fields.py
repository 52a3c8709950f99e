"""A field is decoded text that knows its way back to the message it came from."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter

from streamer.codecs.codings import Coding, Edit, encode, locate
from streamer.errors import Rejected

Path = tuple[str, ...]
MAX_DEPTH = 200
_EXTENT = itemgetter(0, 1)
_SCHEMA_KEY = re.compile(r"[a-z_$@][A-Za-z_]{0,40}[0-9]{0,3}")


class Scope:
    """An object or a list in a record. Fields are siblings if they have the very same scope."""

    __slots__ = ("is_list", "outer", "path")

    def __init__(self, outer: "Scope | None", path: Path, is_list: bool = False) -> None:
        self.outer = outer
        self.path = path
        self.is_list = is_list


class Field:
    """`raw` stands at `offset` in the text of `parent`, or of the message if there is none.

    `is_part` marks running text that was left between embedded structures, and so is not its path's whole value.
    """

    __slots__ = (
        "coding",
        "is_dropped",
        "is_key",
        "is_part",
        "offset",
        "parent",
        "path",
        "raw",
        "scope",
        "text",
    )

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
        is_part: bool = False,
        scope: Scope | None = None,
    ) -> None:
        self.text = text
        self.raw = raw
        self.offset = offset
        self.path = path
        self.coding = coding
        self.parent = parent
        self.is_key = is_key
        self.is_dropped = is_dropped
        self.is_part = is_part
        self.scope = scope

    def lift(self, edits: list[Edit]) -> list[Edit]:
        """The same ordered edits, as edits of the text that holds this field."""
        return self._shift(edits if self.coding == "plain" else encode(self.coding, self.raw, edits))

    def locate(self, edits: list[Edit]) -> list[Edit]:
        """Like `lift`, but only the offsets change."""
        return self._shift(locate(self.coding, self.raw, edits))

    def _shift(self, edits: list[Edit]) -> list[Edit]:
        return [(self.offset + start, self.offset + end, text) for start, end, text in edits]

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else 1


def dropped(text: str, start: int, end: int, path: Path, parent: Field | None) -> Field:
    """A stretch that the policy removes whole, with its name and separator."""
    return Field(text[start:end], text[start:end], start, path, "plain", parent, is_dropped=True)


def too_deep() -> Rejected:
    return Rejected("too_deep", f"nested more than {MAX_DEPTH} levels deep")


def is_schema_key(key: str) -> bool:
    """Whether a key is a programmer's name, and so cannot be anyone's data."""
    return len(key) <= 50 and _is_schema_key(key)


@lru_cache(maxsize=4096)
def _is_schema_key(key: str) -> bool:
    return _SCHEMA_KEY.fullmatch(key) is not None


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    return sorted(edits, key=_EXTENT)


def outermost_edits(
    changes: Iterable[tuple[Field, list[Edit]]], lift: Callable[[Field, list[Edit]], list[Edit]] = Field.lift
) -> dict[Field, list[Edit]]:
    """Lifts each field's edits, innermost first, until all are ordered edits of the fields that a codec gave."""
    by_depth: dict[int, dict[Field, list[Edit]]] = defaultdict(lambda: defaultdict(list))
    for field, edits in changes:
        by_depth[field.depth][field] += edits
    for depth in range(max(by_depth, default=1), 1, -1):
        for field, edits in by_depth[depth].items():
            assert field.parent
            by_depth[depth - 1][field.parent] += lift(field, in_order(edits))
    return {field: in_order(edits) for field, edits in by_depth[1].items()}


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
