"""Randomness that is the same for the same seed, on any machine and any version of Python."""

from collections.abc import Sequence
from hashlib import shake_128
from typing import TypeVar

from streamer.store.keys import Key

Item = TypeVar("Item")

_REFILL_BELOW = 1 << 128  # keeps the bias of a draw far too small to measure


class KeyedRandom:
    """Far cheaper to seed than `random.Random`, and its draws say nothing about one another."""

    __slots__ = ("_key", "_pool", "_refills", "_seed")

    def __init__(self, seed: bytes, key: Key | None = None) -> None:
        """With a key, the seed is no use to one who lacks it."""
        self._seed = seed
        self._key = key
        self._pool = 0
        self._refills = 0

    def below(self, bound: int) -> int:
        if self._pool < _REFILL_BELOW:
            if self._key and not self._refills:  # not sooner, since most are never drawn from
                self._seed = self._key.digest("dice", self._seed)
            self._refills += 1
            self._pool = int.from_bytes(shake_128(self._seed + self._refills.to_bytes(4)).digest(48))
        self._pool, drawn = divmod(self._pool, bound)
        return drawn

    def for_seed(self, seed: bytes) -> "KeyedRandom":
        """Another under the same key, for draws that several entities must share."""
        return KeyedRandom(seed, self._key)

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.below(len(items))]

    def digits(self, count: int) -> str:
        drawn = ""
        while (size := min(count - len(drawn), 18)) > 0:
            drawn += str(self.below(10**size)).zfill(size)
        return drawn
