"""Lends workers to one batch at a time, so that calls from several threads run side by side."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from streamer.cores import available_cores
from streamer.errors import StreamerError
from streamer.workers.calls import LocalWorker, Worker

_MOST_PROCESSES = 8  # by default; more would only wait for the parent, and each takes memory
_SPARE_SECONDS = 0.3  # the wait before the spare one is used, whose caches are cold and would take memory


class Pool:
    """With `isolate`, all work is done in children, and a spare one keeps a slow call from holding up the next."""

    def __init__(self, state: object, warm_up: Callable[[], None], cores: int | None, isolate: bool) -> None:
        can_fork = sys.platform == "linux"  # elsewhere, system libraries do not survive it
        # A fork copies the locks that other threads hold, so a threaded program has to ask for it.
        default = min(available_cores(), _MOST_PROCESSES) if threading.active_count() == 1 else 1
        self._cores = (cores or default) if can_fork else 1
        self.isolates = isolate and can_fork
        self._local: list[Worker] = [LocalWorker(state)]
        self._forked: list[Worker] = []
        if self._cores > 1 or self.isolates:
            from streamer.workers.forked import ForkedWorker  # it needs Linux

            self._forked = [ForkedWorker(state, warm_up) for _ in range(self._cores + self.isolates)]
        self._is_closed = False
        self._own()

    @contextmanager
    def lease(self, wanted: int) -> Iterator[list[Worker]]:
        """Up to so many idle workers, and at least one. With 0, the job is too small to be worth a child."""
        if self._owner != os.getpid():
            self._own()
        kind = self._forked if self.isolates or (wanted and self._forked) else self._local
        taken: list[Worker] = []
        try:
            with self._changed:
                # Callers that meet share the cores. By turns, they would leave them idle between batches.
                most = self._cores if self._busy.isdisjoint(kind) else self._cores // 2
                self._changed.wait_for(lambda: not self._busy.issuperset(kind[: self._cores]), _SPARE_SECONDS)
                self._changed.wait_for(lambda: self._is_closed or not self._busy.issuperset(kind))
                if self._is_closed:
                    raise StreamerError("this Scrubber is closed")
                share = min(wanted, most, self._cores - len(self._busy.intersection(kind)))
                taken = [worker for worker in kind if worker not in self._busy][: max(share, 1)]
                self._busy.update(taken)
            yield taken
        finally:
            with self._changed:
                self._busy.difference_update(taken)
                self._changed.notify_all()

    def close(self) -> None:
        if self._owner != os.getpid():
            self._own()
        with self._changed:
            self._is_closed = True
            self._changed.wait_for(lambda: not self._busy)
        for worker in self._forked:
            worker.close()

    def _own(self) -> None:
        """A forked copy of the program has none of the threads that held the lock or a worker."""
        self._owner = os.getpid()
        self._changed = threading.Condition()
        self._busy: set[Worker] = set()
