"""Surrogates lately written, so that a repeated value costs one dictionary look-up."""

import math
import time
from collections.abc import Hashable

_ENTRIES_A_GENERATION = 50_000
# The vault's expiry slides only when the vault is asked, so it must be asked well within that time.
_SHARE_OF_EXPIRY = 0.1


class Recent:
    """Two generations of plain dictionaries: bounded, and safe between threads with no lock."""

    def __init__(self, expiry_seconds: int | None) -> None:
        self._lifetime = expiry_seconds * _SHARE_OF_EXPIRY if expiry_seconds else math.inf
        self.clear()

    def clear(self) -> None:
        self._young: dict[Hashable, str] = {}
        self._old: dict[Hashable, str] = {}
        self._born = time.monotonic()

    def drop_if_stale(self) -> None:
        if time.monotonic() - self._born > self._lifetime:
            self.clear()

    def get(self, key: Hashable) -> str | None:
        found = self._young.get(key)
        if found is None and (found := self._old.get(key)) is not None:
            self.put(key, found)
        return found

    def put(self, key: Hashable, text: str) -> None:
        if len(self._young) >= _ENTRIES_A_GENERATION:
            self._young, self._old = {}, self._young
        self._young[key] = text
