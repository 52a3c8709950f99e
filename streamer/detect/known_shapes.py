"""Remembers which fields matter in messages of one shape, so that the next such line need not be parsed."""

import re
from collections.abc import Callable, Hashable
from operator import itemgetter

from streamer.codecs.fields import Field, Path
from streamer.policy.schema import Policy
from streamer.text import shape_of, without_hashes

_REMEMBERED, _LONGEST = 8000, 1000
# Digits that change how a line is read: those of a name such as `base64`, or of an escape.
_TELLING_DIGITS = re.compile(r"[0-9](?<=[A-Za-z_%#\\].)(?<![0-9]T.)[0-9]*").finditer
_BREAKS_JSON = re.compile(r'": ?0[0-9]').search


class Shape:
    """Messages that differ only in digits and hashes. They have the same fields, in the same places."""

    __slots__ = ("_kept", "is_new", "is_open")

    def __init__(self) -> None:
        self.is_open = False  # one of them has been parsed, and the others may wait to learn from it
        self.is_new = True  # none of them has been read
        self._kept: list[Field] | None = None

    def keep(self, fields: list[Field], matter: list[bool]) -> None:
        """Only these need reading in its other messages, and any with escapes, which could hide a repeat."""
        self.is_new, kept = False, []
        for field, matters in zip(fields, matter, strict=True):
            each: Field | None = field
            while each:
                is_decoded = each.text != each.raw
                if type(each) is not Field or (is_decoded and each.coding != "quoted"):
                    return  # other digits stand for other letters in it
                matters |= is_decoded
                each = each.parent
            kept += [field] * matters
        self._kept = kept

    def fields_in(self, message: Field) -> list[Field] | None:
        """The kept fields of another of its messages. None if that has to be parsed."""
        if not self._kept:
            return self._kept
        made: dict[Field, Field] = {}
        return [_same_in(message, field, made) for field in self._kept]


def _same_in(message: Field, field: Field, made: dict[Field, Field]) -> Field:
    if not field.parent:
        return message
    if (same := made.get(field)) is None:
        parent = _same_in(message, field.parent, made)
        same = made[field] = parent.child(field.offset, field.offset + len(field.raw), field.coding)
        same.path, same.scope = field.path, field.scope
        same.is_key, same.is_secret = field.is_key, field.is_secret
    return same


class KnownShapes:
    def __init__(self, policy: Policy, tagger_reads_values: bool) -> None:
        fields, conversations = policy.fields, policy.conversations
        names = [*fields.force, *fields.skip, *conversations.fields, *conversations.chat_fields]
        names += [path for paths in policy.disable.values() for path in paths]
        self._is_off = bool(tagger_reads_values or fields.drop or re.search("[0-9]", "".join(names)))
        self._keeps_hashes = bool(policy.rules or policy.deny)  # which may look for one
        # By their text with every digit a 1: the first such message, or from the second on, what tells them apart.
        self._telling: dict[str, Callable[[str], Hashable] | tuple[str, Path, Shape]] = {}
        self._shapes: dict[Hashable, Shape] = {}

    def of(self, outermost: list[Field]) -> Shape | None:
        """None unless the message is one short text."""
        if self._is_off or len(outermost) != 1:
            return None
        [field] = outermost
        if type(field) is not Field or field.coding != "plain" or field.scope or field.is_key:
            return None
        if len(field.text) > _LONGEST or _BREAKS_JSON(field.text):
            return None
        text = field.text if self._keeps_hashes else without_hashes(field.text)
        telling = self._telling.get(flat := shape_of(text))
        if isinstance(telling, tuple):  # not sooner, since most shapes never recur
            first, path, known = telling
            telling = self._telling[flat] = _telling_digits(flat)
            self._shapes[flat, path, telling(first)] = known
        if telling and (shape := self._shapes.get((flat, field.path, telling(text)))):
            return shape
        if len(self._telling) + len(self._shapes) >= _REMEMBERED:
            self._telling.clear()
            self._shapes.clear()
        shape = Shape()
        if telling:
            self._shapes[flat, field.path, telling(text)] = shape
        else:
            self._telling[flat] = text, field.path, shape
        return shape


def _telling_digits(shape: str) -> Callable[[str], Hashable]:
    places = [slice(*digits.span()) for digits in _TELLING_DIGITS(shape)]
    return itemgetter(*places) if places else len
