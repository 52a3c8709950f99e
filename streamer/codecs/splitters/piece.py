"""What splitters are given, and what they give."""

import re
from collections.abc import Callable
from typing import NamedTuple

from streamer.codecs.codings import Coding
from streamer.codecs.fields import Field, Path, Scope, dropped
from streamer.codecs.names import is_known

NAME = r"[A-Za-z_][\w.\[\]-]{0,80}+"
_could_be_a_person = re.compile(r"[A-Z][a-z]++(?: \S++)?").fullmatch
_NAME_BEFORE = re.compile(rf"""({NAME})["']? ?[:=] ?["']?$""")


class Paths(NamedTuple):
    drops: Callable[[Path], bool] | None  # the policy removes it
    is_whole: Callable[[Path], bool]  # its value is one thing, whatever it looks like
    is_named: Callable[[Path], bool] | None  # the policy has some other word on it

    def covers(self, path: Path) -> bool:
        return bool((self.is_named and self.is_named(path)) or (self.drops and self.drops(path)))


class Piece(NamedTuple):
    """A stretch of text, and the fields in it. Whatever else it holds must be syntax."""

    start: int
    end: int
    fields: list[Field]
    sign: int = 0  # where its format first shows, if it takes in the running text before that

    @property
    def rank(self) -> int:
        return self.sign or self.start


def decoded(field: Field, coding: Coding, sign: int = 0) -> list[Piece]:
    """The whole text with its escapes read, if it has any."""
    child = field.child(0, len(field.text), coding)
    return [Piece(0, len(field.text), [child], sign)] if child.text != field.text else []


def pair(
    field: Field,
    paths: Paths,
    scope: Scope,
    name: str,
    whole: tuple[int, int],
    value: tuple[int, int],
    coding: Coding,
) -> list[Field]:
    """The value of `name`, or the `whole` of the pair if the policy drops it."""
    path = (*scope.path, name)
    if paths.drops and paths.drops(path):
        return [dropped(field.text, *whole, path, field)]
    fields = [field.child(*value, coding, path, scope)]
    if name.istitle() and _could_be_a_person(name) and not is_known(name):  # `Anna=3|Ben=5`
        start = field.text.index(name, whole[0])
        key = Field(name, name, start, scope.path, "plain", field, True, scope)
        return [key, *fields]
    return fields


def path_by_label(field: Field, start: int) -> Path | None:
    """The path of a value that follows its name in running text."""
    label = _NAME_BEFORE.search(field.text, max(0, start - 60), start)
    return (*field.path, label[1]) if label else None
