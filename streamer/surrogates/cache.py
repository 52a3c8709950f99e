"""What a process remembers of the vault, and for how long it may trust that."""

import time
from collections.abc import Hashable

from streamer.caches import LruCache, TtlCache
from streamer.store.vault import Vault

ERASURE_SECONDS = 1.0  # a batch that starts this long after an erasure uses nothing from before it
_MOST_CACHED = 100_000
# The vault's expiry slides only when the vault is asked, so it must be asked well within that time.
_SHARE_OF_EXPIRY = 0.1

Written = TtlCache[Hashable, str] | LruCache[Hashable, str]


class Cache:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._state: tuple[float, bytes | None, Written] = float("-inf"), None, self._empty()

    def current(self) -> Written:
        """For one batch. After an erasure it is a new one, which a batch that is still running cannot fill."""
        asked, erasure, written = self._state
        if self._vault.is_lasting and (now := time.monotonic()) - asked >= ERASURE_SECONDS:
            if (latest := self._vault.last_erasure()) != erasure:
                written = self._empty()
            self._state = now, latest, written
        return written

    @property
    def last_erasure(self) -> bytes:
        """As of the latest batch."""
        return self._state[1] or b""

    def clear(self) -> None:
        self._state[2].clear()

    def _empty(self) -> Written:
        expiry = self._vault.expiry_seconds
        return TtlCache(_MOST_CACHED, expiry * _SHARE_OF_EXPIRY) if expiry else LruCache(_MOST_CACHED)
