"""What any schema says about a value, and what the policy makes of that at each place in a record."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from streamer import pii
from streamer.codecs.fields import Path, is_schema_key
from streamer.codecs.typed.scalars import BY_TYPE, Scalar
from streamer.policy.paths import PathPatterns
from streamer.policy.schema import Policy

ABSENT = object()  # put in a member's place, it removes the member


class Member(NamedTuple):
    node: "Node"
    tags: tuple[str, ...] = ()
    is_nullable: bool = False
    is_removable: bool = False
    is_wrapper: bool = False  # it adds nothing to the path
    is_declared: bool = True  # or else its name is data too
    is_metadata: bool = False  # it passes though a topic's list of fields leaves it out


class Node:
    """A type. This one has no schema: each value is taken for what it is."""

    scalars: Mapping[type, Scalar] = BY_TYPE
    is_list = False
    is_tuple = False  # a list whose items are members
    is_map = False
    is_wrapper = False  # its members are not each other's siblings
    names_value = False  # it is a `key` and a `value`

    def __init__(self, scalars: Mapping[type, Scalar] | None = None) -> None:
        if scalars:
            self.scalars = {**BY_TYPE, **scalars}

    def member(self, name: Any) -> Member:
        return UNKNOWN

    def item(self) -> Member:
        return Member(ANY)

    def entries(self, value: Any) -> Iterable[tuple[Any, Any]]:
        return value.items()  # type: ignore[no-any-return]

    def put(self, holder: Any, key: Any, value: Any) -> None:
        if value is ABSENT:
            del holder[key]
        else:
            holder[key] = value

    def rename(self, holder: Any, names: Mapping[Any, Any]) -> None:
        entries = [(names.get(key, key), value) for key, value in holder.items()]
        holder.clear()
        holder.update(entries)


ANY = Node()
UNREAD = Node()  # the format's own structure, such as a span's start time
UNKNOWN = Member(ANY, is_removable=True, is_declared=False)


class Unwrapped(NamedTuple):
    holder: Any
    key: Any
    node: Node  # the holder's
    close: Callable[[], None] | None = None  # puts the changed value back


class Envelope(Node):
    """It holds one value, whose type only the record tells."""

    def unwrap(self, value: Any) -> Unwrapped:
        raise NotImplementedError


class Struct(Node):
    def __init__(self, members: dict[Any, Member]) -> None:
        self.members = members

    def member(self, name: Any) -> Member:
        return self.members.get(name, UNKNOWN)


class Array(Node):
    is_list = True

    def __init__(self, item: Member) -> None:
        self._item = item

    def item(self) -> Member:
        return self._item


class Map(Node):
    is_map = True

    def __init__(self, value: Member, key: Mapping[type, Scalar] | None = None) -> None:
        super().__init__(key)
        self._value = value._replace(is_removable=True, is_declared=False)

    def member(self, name: Any) -> Member:
        return self._value


class FieldRules(NamedTuple):
    """What a policy says about one topic's fields."""

    tags: tuple[tuple[str, pii.Type], ...] = ()
    drop: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    force: tuple[str, ...] = ()
    only: tuple[str, ...] | None = None

    @classmethod
    def of(cls, policy: Policy, topic: str = "") -> "FieldRules":
        fields = policy.fields
        return cls(
            tuple(policy.tag_types.items()),
            tuple(fields.drop),
            tuple(fields.skip),
            tuple(fields.force),
            policy.only(topic),
        )


_patterns = lru_cache(maxsize=256)(PathPatterns)


class Place:
    """A member at one path. It is worked out once, and then serves every record of its schema."""

    __slots__ = (
        "has_name", "is_dropped", "is_governed", "is_metadata", "is_private", "is_vouched_for", "member", "node",
        "outer", "path", "plain", "rules", "scalars", "tag", "tagged",
    )  # fmt: skip

    def __init__(self, member: Member, path: Path, rules: FieldRules, outer: "Place | None") -> None:
        self.member, self.path, self.rules, self.outer = member, path, rules, outer
        self.node, self.scalars = member.node, member.node.scalars
        # The types whose values need no converting.
        self.plain = {kind: each for kind, each in self.scalars.items() if type(each).show is Scalar.show}
        self.plain = {} if self.node is UNREAD else self.plain
        tags = {tag.upper() for tag in member.tags}
        types = [type for tag, type in rules.tags if tag in tags]
        types += [outer.tag] if outer and outer.tag else []
        self.tag: pii.Type | None = min(types, key=pii.FIELD.__eq__, default=None)  # a definite type first
        self.tagged = None if self.tag == pii.FIELD else self.tag
        self.is_metadata: bool = member.is_metadata or bool(outer and outer.is_metadata)
        is_listed = rules.only is not None and _patterns(rules.only).covers(path)
        is_unlisted = rules.only is not None and not is_listed and not self.is_metadata
        self.is_private = self.tag == pii.FIELD or is_unlisted
        self.is_vouched_for = is_listed or _patterns(rules.skip).covers(path)
        self.is_dropped = _patterns(rules.drop).covers(path)
        self.is_governed = bool(
            self.tag or self.is_private or self.is_dropped or _patterns(rules.force).covers(path)
        )
        # Whether its name is read as data.
        self.has_name = bool(
            outer
            and not member.is_declared
            and (not is_schema_key(path[-1]) or (outer.tag and outer.node.is_map))
        )


@lru_cache(maxsize=1024)
def root_place(node: Node, rules: FieldRules) -> Place:
    return Place(Member(node), (), rules, None)


def member_place(outer: Place, key: Any) -> Place:
    member = outer.node.member(key)
    name = key.decode(errors="replace") if isinstance(key, bytes) else str(key)
    return Place(member, outer.path if member.is_wrapper else (*outer.path, name), outer.rules, outer)


known_member_place = lru_cache(maxsize=16_384, typed=True)(member_place)


@lru_cache(maxsize=4096)
def item_place(outer: Place) -> Place:
    return Place(outer.node.item(), outer.path, outer.rules, outer)
