"""Bounded caches, safe between threads. They hold original text, so unlike cachebox's own they never print it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

import cachebox

Key = TypeVar("Key")
Value = TypeVar("Value")


class LruCache(cachebox.LRUCache[Key, Value]):
    """`LruCache(most)` drops the entry that has gone unused for longest."""

    __repr__ = __str__ = object.__repr__


class TtlCache(cachebox.TTLCache[Key, Value]):
    """`TtlCache(most, seconds)` drops the oldest entry, and any that was put in that long ago."""

    __repr__ = __str__ = object.__repr__


if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property:
        """The standard library's without its lock, which takes longer than most of our values, until Python 3.12."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self._compute, self._name = compute, compute.__name__

        def __get__(self, owner: Any, _: type | None = None) -> Any:
            if owner is None:
                return self
            value = owner.__dict__[self._name] = self._compute(owner)
            return value
