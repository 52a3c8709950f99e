"""A parsed record as fields, each of which can put its changed text back as a value of its type."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from streamer import pii
from streamer.codecs.fields import MAX_DEPTH, Field, Scope, is_schema_key, splice, too_deep
from streamer.codecs.names import LONGEST_NAME, is_personal
from streamer.codecs.typed.nodes import (
    ABSENT,
    ANY,
    UNREAD,
    Envelope,
    FieldRules,
    Node,
    Place,
    item_place,
    known_member_place,
    member_place,
    root_place,
)
from streamer.codecs.typed.scalars import BY_TYPE, MISFIT, TEXT, UNCHANGED, Scalar
from streamer.edits import Edit
from streamer.errors import Rejected
from streamer.metrics import Series
from streamer.spans import Span
from streamer.text import name_words

_ID_WORDS = {"id", "ids", "uuid", "guid", "hash", "digest", "checksum", "etag", "md", "sha", "version"}
_LONGEST_ID = 64
_Found = list[tuple[Field, list[Span]]]


class TypedField(Field):
    __slots__ = ("holder", "is_private", "is_symbol", "key", "place", "scalar", "tagged", "value")

    def __init__(
        self, text: str, value: Any, scalar: Scalar, place: Place, holder: Any, key: Any, scope: Scope | None
    ) -> None:
        self.tagged, self.is_private = place.tagged, place.is_private
        # What goes whole is kept from its siblings, which might join it to other text.
        scope = None if place.tag or self.is_private else scope
        Field.__init__(self, text, text, 0, place.path, scalar.coding, None, False, scope)
        self.is_symbol = scalar.is_symbol or text in scalar.symbols
        self.value, self.scalar, self.place, self.holder, self.key = value, scalar, place, holder, key

    def replacement(self, text: str) -> Any:
        """The value for the new text. A placeholder or a mask fits only in text."""
        member = self.place.member
        if self.is_dropped and member.is_removable and not self.is_key:
            return ABSENT
        if not (self.is_dropped or isinstance(self, BinaryField)):
            try:
                return self.scalar.write(text, self.value)
            except MISFIT:
                pass
        return None if member.is_nullable and not self.is_key else self.scalar.blank(self.value)


class BinaryField(TypedField):
    """What cannot be read. Its text only says so."""

    __slots__ = ()


class Document(list[Field]):
    """The outermost fields."""

    def __init__(
        self, value: Any, node: Node, rules: FieldRules, dump: Callable[[Any], bytes], is_exact: bool = True
    ) -> None:
        self.is_exact = is_exact  # whether the fields account for every byte of the payload
        self.prefix = b""
        self._dump = dump
        self._root = [value]
        self._closers: list[tuple[int, Callable[[], None]]] = []
        self._depths: dict[int, int] = {}  # of the maps whose keys are read
        self._walk(value, root_place(node, rules), self._root, 0, None, 0)

    def __repr__(self) -> str:
        return f"<Document of {len(self)} fields>"

    def _walk(self, value: Any, place: Place, holder: Any, key: Any, scope: Scope | None, depth: int) -> None:
        node, scalar = place.node, place.scalars.get(type(value))
        if place.is_dropped and not scalar and (place.member.is_removable or place.member.is_nullable):
            self.append(TypedField("…", value, TEXT, place, holder, key, None))
        elif (
            node is UNREAD
            or value is None
            or (scalar and self._leaf(value, scalar, place, holder, key, scope))
        ):
            return
        elif depth >= MAX_DEPTH:
            raise too_deep()
        elif isinstance(node, Envelope):
            holder, key, node, close = node.unwrap(value)
            self._closers += [(depth, close)] if close else []
            inner = known_member_place(_as(place, node), key)
            self._walk(holder[key], inner, holder, key, scope, depth + bool(close))
        elif not node.is_tuple if type(value) is list else node.is_list and type(value) is not dict:
            inner, scope = item_place(place), Scope(scope, place.path, True)
            for index, item in enumerate(value):
                self._walk(item, inner, value, index, scope, depth + 1)
        else:
            self._members(value, place, scope if node.is_wrapper else Scope(scope, place.path), depth + 1)

    def _members(self, value: Any, place: Place, scope: Scope | None, depth: int) -> None:
        entries = place.node.entries(value)
        name = dict(entries).get("key") if place.node.names_value else None
        for key, item in entries:
            if type(name) is str and key in ("key", "value"):
                if key == "value":
                    self._walk(item, _named(place, name), value, key, scope, depth)
                elif not is_schema_key(name):
                    self._name(name, known_member_place(place, key), value, key, scope)
                continue
            is_short = type(key) is not str or len(key) <= LONGEST_NAME
            inner = known_member_place(place, key) if is_short else member_place(place, key)
            if inner.has_name and not inner.is_dropped:
                self._depths[id(value)] = depth - 1
                self._name(key, inner, value, ABSENT, scope)
            if item is True and scope and inner.path:
                scope.flag(inner.path[-1])
            if (scalar := inner.plain.get(type(item))) and (text := str(item)) not in (
                "",
                UNCHANGED,
            ):  # most values
                self.append(TypedField(text, item, scalar, inner, value, key, scope))
            elif inner.is_governed or not (item is None or type(item) is bool):
                self._walk(item, inner, value, key, scope, depth)

    def _name(self, name: Any, place: Place, holder: Any, key: Any, scope: Scope | None) -> None:
        """A name that may be data. `key` is where it is held, or ABSENT if it is itself a key."""
        outer = place.outer
        assert outer
        if not (scalar := outer.scalars.get(type(name))) or (text := scalar.show(name)) is None:
            raise Rejected("malformed", "a map's key is neither text nor a number")
        self.append(field := TypedField(text, name, scalar, place, holder, key, scope))
        field.path, field.is_key, field.tagged = outer.path, True, None
        field.is_private = bool(outer.tag and outer.node.is_map) and not field.is_symbol

    def _leaf(
        self, value: Any, scalar: Scalar, place: Place, holder: Any, key: Any, scope: Scope | None
    ) -> bool:
        try:
            text = scalar.show(value)
        except MISFIT:  # such as a date beyond the calendar
            plain = BY_TYPE.get(type(value))
            return bool(plain) and self._leaf(value, plain or TEXT, place, holder, key, scope)
        if text:
            self.append(TypedField(text, value, scalar, place, holder, key, scope))
        elif text is None:
            self.append(field := BinaryField("<binary>", value, scalar, place, holder, key, None))
            is_id = isinstance(value, bytes | str) and len(value) <= _LONGEST_ID and _names_an_id(place)
            field.is_private = bool(place.tag or place.is_private or not (is_id or place.is_vouched_for))
            field.is_symbol, field.tagged = True, None
        elif place.is_dropped:
            self.append(TypedField("…", value, scalar, place, holder, key, None))
        return True

    def conceal(self, found: _Found, counts: Counter[Series]) -> _Found:
        """With a span over all of each private field. One that detection gave it keeps its type."""
        if not (private := [field for field in self if field.is_private and not field.is_dropped]):
            return found
        spans = dict(found)
        for field in private:
            own = spans.get(field, [])
            if len(own) != 1 or own[0].end - own[0].start < len(field.text):
                spans[field] = [Span(0, len(field.text), pii.FIELD, "private")]
                counts["findings", pii.FIELD] += 1
        return list(spans.items())

    def encode(self, edits: Mapping[Field, list[Edit]]) -> bytes | None:
        """None if the payload can stay as it is."""
        changes = {
            field: field.replacement(splice(field.text, own))
            for field, own in edits.items()
            if own and isinstance(field, TypedField)
        }
        return self.write(changes) if changes or not self.is_exact else None

    def write(self, changes: Mapping[TypedField, Any]) -> bytes:
        """The record with these values. It uses the document up."""
        keys: dict[int, list[TypedField]] = defaultdict(list)
        for field, value in changes.items():
            if field.key is ABSENT:
                keys[id(field.holder)].append(field)
            else:
                (field.place.outer.node if field.place.outer else ANY).put(field.holder, field.key, value)
        renames = [(self._depths[at], partial(_rename, fields, changes)) for at, fields in keys.items()]
        # Innermost first, since Protobuf copies a value when it packs it or renames its key.
        for _, finish in sorted(self._closers + renames, key=itemgetter(0), reverse=True):
            finish()
        return self.prefix + self._dump(self._root[0])

    def render(self, changed: Iterable[Field]) -> str:
        """A line for each field, for a preview. The fields' offsets then point into it."""
        lines, position = [], 0
        hidden = {field.text for field in changed if field.is_key}
        for field in self:
            label = ".".join("*" if name in hidden else name[:LONGEST_NAME] for name in field.path)
            label += " has the key " if field.is_key else ": " if label else ""
            field.offset = position + len(label)
            lines.append(label + field.text)
            position += len(lines[-1]) + 1
        return "\n".join(lines)

    def rendered_edits(self, edits: Mapping[Field, list[Edit]]) -> list[Edit]:
        """Edits of `render`'s text that give the values which `encode` would write."""
        shown: list[Edit] = []
        for field, own in edits.items():
            assert isinstance(field, TypedField)
            value = field.replacement(text := splice(field.text, own))
            new = "" if value is ABSENT else "null" if value is None else field.scalar.show(value) or ""
            own = own if new == text else [(0, len(field.text), new)]
            shown += [(field.offset + start, field.offset + end, each) for start, end, each in own]
        return sorted(shown)


def _rename(fields: list[TypedField], changes: Mapping[TypedField, Any]) -> None:
    """Keys of one map. No entry is lost to another's new key."""
    holder, outer = fields[0].holder, fields[0].place.outer
    assert outer
    taken, names, spare = set(holder), {}, 0
    for field in fields:
        new = changes[field]
        while new in taken:
            spare += 1
            new = field.scalar.write(
                f"{changes[field]}_{spare}" if field.coding == "plain" else str(spare), field.value
            )
        taken.add(new)
        names[field.value] = new
    outer.node.rename(holder, names)


@lru_cache(maxsize=4096)
def _as(place: Place, node: Node) -> Place:
    return Place(place.member._replace(node=node, is_declared=True), place.path, place.rules, place.outer)


def _named(pair: Place, name: str) -> Place:
    return (_named_place if len(name) <= LONGEST_NAME else _named_place.__wrapped__)(pair, name)


@lru_cache(maxsize=8192)
def _named_place(pair: Place, name: str) -> Place:
    return Place(pair.node.member("value"), (*pair.path, name), pair.rules, pair)


@lru_cache(maxsize=4096)
def _names_an_id(place: Place) -> bool:
    name = place.path[-1] if place.path else ""
    words = [word for word in name_words(name[-LONGEST_NAME:]) if not word.isdigit()]
    return bool(words) and words[-1] in _ID_WORDS and not any(map(is_personal, (name, *words[:-1])))
