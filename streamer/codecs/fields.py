"""A field is decoded text that knows its way back to the message it came from."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import accumulate
from operator import itemgetter

from streamer import pii
from streamer.codecs.codings import Coding, decode, encode, locate
from streamer.edits import Edit, apply_edits
from streamer.errors import Rejected

Path = tuple[str, ...]
MAX_DEPTH = 200
_EXTENT = itemgetter(0, 1)
_WORD = re.compile(r"\S+")
_SCHEMA_KEY = re.compile(r"[a-z_$@][A-Za-z_]{0,40}[0-9]{0,3}")


class Scope:
    """An object or a list in a record. Fields are siblings if they have the very same scope."""

    __slots__ = ("flags", "is_list", "outer", "path")

    def __init__(self, outer: "Scope | None", path: Path, is_list: bool = False) -> None:
        self.outer = outer
        self.path = path
        self.is_list = is_list
        self.flags: Path = ()  # the first few keys whose value is `true`, which makes no field

    def flag(self, key: str) -> None:
        if len(self.flags) < 16:
            self.flags += (key,)


class Field:
    """`raw` stands at `offset` in the text of `parent`, or of the message if there is none.

    `is_part` marks running text that was left between embedded structures, and so is not its path's whole value.
    """

    __slots__ = (
        "coding", "is_dropped", "is_key", "is_part", "is_secret", "offset", "parent", "path", "raw", "scope", "text",
        "written",
    )  # fmt: skip

    # What only a schema can say of a value.
    tagged: pii.Type | None = None
    is_private = False  # it goes whole, whatever is found in it
    is_symbol = False  # an enum's, say: the schema's word and not the record's

    def __init__(
        self,
        text: str,
        raw: str,
        offset: int,
        path: Path,
        coding: Coding,
        parent: "Field | None",
        is_key: bool = False,
        scope: Scope | None = None,
    ) -> None:
        self.text = text
        self.raw = raw
        self.offset = offset
        self.path = path
        self.coding = coding
        self.parent = parent
        self.is_key = is_key
        self.scope = scope
        self.is_dropped = self.is_part = False
        self.is_secret = False  # its record says so, whatever its name
        self.written: Path | None = None  # another path that a policy may know it by

    def child(
        self,
        start: int,
        end: int,
        coding: Coding = "plain",
        path: Path | None = None,
        scope: Scope | None = None,
    ) -> "Field":
        """A stretch of this field's text. Without a path of its own, it goes on being this value or part of it."""
        raw = self.text[start:end]
        field = Field(
            raw if coding == "plain" else decode(coding, raw),
            raw,
            start,
            path or self.path,
            coding,
            self,
            self.is_key,
            scope or self.scope,
        )
        field.is_part = path is None and (self.is_part or len(raw) < len(self.text))
        return field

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


class Recoded(Field):
    """Text that cannot be edited in place, such as base64. If any of it changes, `write` encodes it all anew."""

    __slots__ = ("_write",)

    def __init__(self, place: Field, text: str, write: Callable[[str], str]) -> None:
        super().__init__(
            text, place.raw, place.offset, place.path, place.coding, place.parent, place.is_key, place.scope
        )
        self.is_part = place.is_part
        self._write = write

    def lift(self, edits: list[Edit]) -> list[Edit]:
        text = splice(self.text, edits)
        return [] if text == self.text else self._shift([(0, len(self.raw), self._write(text))])

    def locate(self, edits: list[Edit]) -> list[Edit]:
        return self._shift([(0, len(self.raw), text) for _, _, text in edits])


class Joined(Field):
    """Fields of one parent, read as one text. Each comes after the white space, if any, that joins it on."""

    __slots__ = ("_members", "_starts")

    def __init__(self, members: list[tuple[str, Field]]) -> None:
        first = members[0][1]
        text = "".join(joint + member.text for joint, member in members)
        super().__init__(
            text, text, first.offset, first.path, "plain", first.parent, first.is_key, first.scope
        )
        self._members = [member for _, member in members]
        ends = accumulate(len(joint) + len(member.text) for joint, member in members)
        self._starts = [end - len(member.text) for end, member in zip(ends, self._members, strict=True)]

    def spread(self, edits: list[Edit]) -> dict[Field, list[Edit]]:
        """A replacement that crosses members is dealt out word by word, and what is left of the old text goes."""
        own: dict[Field, list[Edit]] = defaultdict(list)
        for edit in edits:
            is_within_one = len(self._under(*edit[:2])) == 1
            for start, end, text in [edit] if is_within_one else _by_words(self.text, *edit):
                for n, (member, first, last) in enumerate(self._under(start, end)):
                    own[member].append((first, last, "" if n else text))
        return own

    def lift(self, edits: list[Edit]) -> list[Edit]:
        return [edit for member, own in self.spread(edits).items() for edit in member.lift(own)]

    def locate(self, edits: list[Edit]) -> list[Edit]:
        ends: dict[Field, set[tuple[int, int]]] = defaultdict(set)
        under = [self._under(start, end) for start, end, _ in edits]
        for member, start, end in (each[n] for each in under for n in (0, -1)):
            ends[member].add((start, end))
        places = {
            (member, *extent): place
            for member, extents in ends.items()
            for extent, place in zip(extents, member.locate([(*each, "") for each in extents]), strict=True)
        }
        return [
            (places[each[0]][0], places[each[-1]][1], edit[2])
            for each, edit in zip(under, edits, strict=True)
        ]

    def _under(self, start: int, end: int) -> list[tuple[Field, int, int]]:
        """The stretch in each member that it touches. An insertion goes to the member before it."""
        first = max(bisect_right(self._starts, start) - 1, 0)
        stretches = [
            (member, min(max(start - at, 0), len(member.text)), min(max(end - at, 0), len(member.text)))
            for n in range(first, max(bisect_left(self._starts, end), first + 1))
            for member, at in [(self._members[n], self._starts[n])]
        ]
        return [each for each in stretches if each[1] < each[2]] or stretches[:1]


def _by_words(whole: str, start: int, end: int, text: str) -> list[Edit]:
    old = list(_WORD.finditer(whole, start, end))
    new = text.split(maxsplit=len(old) - 1)
    edits = [(*word.span(), replacement) for word, replacement in zip(old, new, strict=False)]
    if not edits:
        return [(start, end, text)]
    return edits if len(new) == len(old) else [*edits, (edits[-1][1], end, "")]


def dropped(text: str, start: int, end: int, path: Path, parent: Field | None) -> Field:
    """A stretch that the policy removes whole, with its name and separator."""
    field = Field(text[start:end], text[start:end], start, path, "plain", parent)
    field.is_dropped = True
    return field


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
    changes: Iterable[tuple[Field, list[Edit]]], only_locate: bool = False
) -> dict[Field, list[Edit]]:
    """Lifts each field's edits, innermost first, until all are ordered edits of the fields that a codec gave."""
    by_depth: list[dict[Field, list[Edit]]] = [{}, {}]
    for field, edits in changes:
        depth = field.depth
        while len(by_depth) <= depth:
            by_depth.append({})
        by_depth[depth].setdefault(field, []).extend(edits)
    while len(by_depth) > 2:
        for field, edits in by_depth.pop().items():
            assert field.parent
            lifted = (field.locate if only_locate else field.lift)(in_order(edits))
            by_depth[-1].setdefault(field.parent, []).extend(lifted)
    outermost: dict[Field, list[Edit]] = {}
    for field, edits in by_depth[1].items():
        if isinstance(field, Joined) and not only_locate:
            outermost |= field.spread(in_order(edits))
        else:
            outermost[field] = in_order(edits)
    return outermost


def splice(message: str, edits: list[Edit]) -> str:
    if "\n" not in message:
        return apply_edits(message, edits)
    return apply_edits(
        message, [(start, end, _keep_lines(message[start:end], text)) for start, end, text in edits]
    )


def _keep_lines(old: str, new: str) -> str:
    """A value that ran over several lines leaves as many, so line numbers still match the input's."""
    if "\n" not in old:
        return new
    return new + ("\r\n" if "\r\n" in old else "\n") * (old.count("\n") - new.count("\n"))
