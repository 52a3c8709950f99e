"""Vetted answers kept ready in the vault, and the choice of which bucket to fill next."""

import threading
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from streamer import pii
from streamer.errors import StreamerError
from streamer.store.vault import Vault
from streamer.surrogates.value import Bucket

_STOCKED_AT_START = ("en_US", "en_IN", "de_DE", "es_MX", "ja_JP", "zh_CN")
_RECOUNT_SECONDS = 30  # other workers take from a bucket too
_LONGEST_REST_SECONDS = 600
_WEIGHT_OF_DEMAND = 8  # a bucket that the stream uses fills this much faster than one that it may use


@dataclass(slots=True)
class _State:
    size: int = 0
    weight: int = 1
    failures: int = 0
    resting_until: float = 0.0


class Stock:
    def __init__(self, vault: Vault, full_size: int) -> None:
        self._vault = vault
        self._full_size = full_size
        self._lock = threading.Lock()
        # Other buckets are opened by demand, or an idle worker would take hours to fill them all.
        usual = ((pii.PERSON, "f"), (pii.PERSON, "m"), (pii.PERSON, "any"), (pii.ADDRESS, "street"))
        self._buckets = {
            Bucket(type, locale, shape): _State() for locale in _STOCKED_AT_START for type, shape in usual
        }

    def take(self, buckets: Sequence[Bucket]) -> list[str | None]:
        """A value for each bucket named, as far as there are any. One round trip."""
        wanted = Counter(buckets)
        taken = self._vault.take_stock({str(bucket): count for bucket, count in wanted.items()})
        with self._lock:
            for bucket, count in wanted.items():
                state = self._buckets.setdefault(bucket, _State())
                state.size, state.weight = max(state.size - count, 0), _WEIGHT_OF_DEMAND
                if not state.failures:
                    state.resting_until = 0.0
        return [values.pop() if (values := taken[str(bucket)]) else None for bucket in buckets]

    def emptiest(self) -> Bucket | None:
        """The bucket most worth filling now, if any is."""
        while self._full_size:
            now = time.monotonic()
            with self._lock:
                awake = [item for item in self._buckets.items() if item[1].resting_until <= now]
            if not awake:
                break
            bucket, state = min(awake, key=lambda item: (item[1].size + 1) / item[1].weight)
            try:
                state.size = self._vault.stock_size(str(bucket))
            except StreamerError:  # the stream's own next call meets it too, and reports it
                break
            if state.size < self._full_size:
                return bucket
            state.resting_until = now + _RECOUNT_SECONDS
        return None

    def put(self, bucket: Bucket, answer: str | None) -> None:
        """None: the model had no usable answer. A bucket that it keeps failing at must not hold a core."""
        with self._lock:
            state = self._buckets.setdefault(bucket, _State())
        state.failures += 1
        if answer and state.size < self._full_size:
            with suppress(StreamerError):
                self._vault.add_stock(str(bucket), answer)
                state.size, state.failures = state.size + 1, 0
        if state.failures > 1:
            state.resting_until = time.monotonic() + min(2 ** min(state.failures, 10), _LONGEST_REST_SECONDS)
