"""How long a batch may wait for the language model."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_SHARE_OF_TIME = 0.1


class WaitBudget:
    """A deadline alone would stall a busy stream once in every batch, so waiting is also rationed.

    It is a token bucket that holds one deadline and refills at a tenth of the clock's pace.
    """

    def __init__(self, deadline_seconds: float | None) -> None:
        self._deadline = deadline_seconds
        self._credit = deadline_seconds or 0.0
        self._counted_at = time.monotonic()
        self._lock = threading.Lock()

    @contextmanager
    def waiting(self) -> Iterator[float | None]:
        """The monotonic time at which to stop waiting, which may be now. None: there is no limit."""
        if self._deadline is None:
            yield None
            return
        with self._lock:
            start = time.monotonic()
            self._credit = min(self._credit + (start - self._counted_at) * _SHARE_OF_TIME, self._deadline)
            self._counted_at = start
            # A sliver of a deadline is too short for an answer, and would only be lost.
            allowed = self._credit if self._credit >= self._deadline / 2 else 0.0
        try:
            yield start + allowed
        finally:
            with self._lock:
                self._credit -= min(time.monotonic() - start, allowed)
