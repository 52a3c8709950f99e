"""Bounded caches, safe between threads. They hold original text, so unlike cachebox's own they never print it."""

from typing import TypeVar

import cachebox

Key = TypeVar("Key")
Value = TypeVar("Value")


class LruCache(cachebox.LRUCache[Key, Value]):
    """`LruCache(most)` drops the entry that has gone unused for longest."""

    __repr__ = __str__ = object.__repr__


class TtlCache(cachebox.TTLCache[Key, Value]):
    """`TtlCache(most, seconds)` drops the oldest entry, and any that was put in that long ago."""

    __repr__ = __str__ = object.__repr__
