"""A `logging` handler that scrubs records on a thread of its own, then hands them to other handlers."""

import logging
import os
import reprlib
import sys
import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import count
from queue import Empty, SimpleQueue
from typing import Any

from streamer.codecs.objects import ObjectCodec
from streamer.errors import Rejected, Unavailable
from streamer.scrubber import Scrubber

_BATCH = 500
_RETRY_SECONDS, _EXIT_RETRIES = 1.0, 3
_FLUSH_SECONDS = 30
_Parts = dict[str, Any]

# Not from the program's record factory, whose fields need scrubbing like any other.
_BLANK = vars(logging.LogRecord("", 0, "", 0, "", (), None))
_STANDARD = {*_BLANK, "message", "asctime"}
_COPIED = [name for name in _BLANK if name not in ("msg", "args", "exc_info", "exc_text", "stack_info")]


class _Activity:
    """Holds a fork back while a handler is at work: the child would inherit locks that nobody releases."""

    def __init__(self) -> None:
        self._local = threading.local()
        self._renew()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(before=self._pause, after_in_parent=self._resume, after_in_child=self._renew)

    @property
    def is_here(self) -> bool:
        return getattr(self._local, "is_active", False)

    @contextmanager
    def __call__(self) -> Iterator[None]:
        with self._lock:
            self._local.is_active = True
            try:
                yield
            finally:
                self._local.is_active = False

    def _pause(self) -> None:
        # Not for ever, since the thread that forks may hold what the handler waits for.
        self._local.has_paused = self._lock.acquire(timeout=_FLUSH_SECONDS)

    def _resume(self) -> None:
        if self._local.has_paused:
            self._lock.release()

    def _renew(self) -> None:
        self._lock = threading.RLock()


class ScrubbingHandler(logging.Handler):
    """Scrubs the message with its arguments, the traceback, the stack and any `extra` values.

    Callers wait only once `capacity` records are queued. A record that cannot be scrubbed goes on as a placeholder.
    """

    def __init__(
        self, *targets: logging.Handler, scrubber: Scrubber | None = None, capacity: int = 10_000
    ) -> None:
        self._targets = targets
        self._scrubber = scrubber or Scrubber(cores=1)
        self._scrubber.keep_open_for(self)
        if scrubber is None:
            self._scrubber.close()  # once this handler is gone
        self._queue: SimpleQueue[tuple[logging.LogRecord, _Parts]] = SimpleQueue()
        self._room = threading.Semaphore(capacity)
        self._is_due = False
        self._activity = _Activity()
        # Python waits for an executor's work before it exits, whether or not `logging` still lists this handler.
        self._executor = ThreadPoolExecutor(1, "streamer-logging")
        self._process = os.getpid()
        super().__init__()

    def handle(self, record: logging.LogRecord) -> bool:
        # Without the base class's lock, which a caller waiting for room would hold against our own thread.
        if passed := self.filter(record):
            self.emit(passed if isinstance(passed, logging.LogRecord) else record)
        return bool(passed)

    def emit(self, record: logging.LogRecord) -> None:
        if self._activity.is_here:  # what the scrubber's own libraries log would feed on itself
            return
        queued = _bare(record), _parts(record)  # now, since the caller may go on to change the arguments
        if self._process != os.getpid():  # a forked child may end at any moment, with no clean-up
            self._deliver([queued])
            return
        self._room.acquire()
        self._queue.put(queued)
        if not self._is_due:
            self._is_due = True
            if not self._submit():
                self._drain()

    def flush(self) -> None:
        """Waits until all that was logged so far has reached the targets, or for 30 seconds."""
        # `dictConfig` flushes under the module's lock, which our thread may need.
        can_wait = not (self._activity.is_here or logging._lock._is_owned())  # type: ignore[attr-defined]
        if can_wait and self._process == os.getpid() and (drained := self._submit()):
            wait([drained], _FLUSH_SECONDS)
        for target in self._targets:
            target.flush()

    def close(self) -> None:
        """It still works afterwards: `dictConfig` closes every handler, even those that it leaves in use."""
        self.flush()
        super().close()

    def _submit(self) -> Future[None] | None:
        """Has our thread empty the queue. None once the program is exiting."""
        try:
            return self._executor.submit(self._drain)
        except RuntimeError:
            return None

    def _drain(self) -> None:
        self._is_due = False
        for _ in range(0, self._queue.qsize(), _BATCH):  # a later record brings its own call
            batch: list[tuple[logging.LogRecord, _Parts]] = []
            with suppress(Empty):
                while len(batch) < _BATCH:
                    batch.append(self._queue.get_nowait())
            if batch:
                try:
                    self._deliver(batch)
                finally:
                    self._room.release(len(batch))

    def _deliver(self, batch: list[tuple[logging.LogRecord, _Parts]]) -> None:
        results = self._scrub([parts for _, parts in batch])
        with self._activity():
            for (record, _), result in zip(batch, results, strict=True):
                clean: _Parts = (
                    {"message": f"[REJECTED: {result.reason}]"} if isinstance(result, Rejected) else result
                )
                record.msg = clean.get("message", "")
                record.exc_text, record.stack_info = clean.get("traceback"), clean.get("stack")
                vars(record).update(clean.get("extra", {}))
                for target in self._targets:
                    try:
                        if record.levelno >= target.level:
                            target.handle(record)
                    except Exception:
                        self.handleError(record)  # the record is clean by now

    def _scrub(self, batch: list[_Parts]) -> list[_Parts | Rejected]:
        for attempt in count():
            try:
                with self._activity():
                    return self._scrubber.scrub_batch(batch, codec=ObjectCodec())
            except Unavailable:
                if attempt >= _EXIT_RETRIES and self._process == os.getpid() and not self._submit():
                    break
                time.sleep(_RETRY_SECONDS)
            except Exception as error:
                print(f"streamer: cannot scrub log records ({type(error).__name__})", file=sys.stderr)
                break
        return [Rejected("unavailable", "the scrubber failed")] * len(batch)


def _bare(record: logging.LogRecord) -> logging.LogRecord:
    """A copy with no text. `LogRecord()` would double the caller's cost, to look up what is then replaced."""
    bare, given = object.__new__(logging.LogRecord), vars(record)
    bare.__dict__ = _BLANK | {name: given[name] for name in _COPIED if name in given}
    return bare


def _parts(record: logging.LogRecord) -> _Parts:
    """As one message, so that `extra`'s names count as evidence and a value found in one part goes from all."""
    parts: _Parts = {"level": record.levelname}
    if record.stack_info:
        parts["stack"] = record.stack_info
    if record.exc_info:
        parts["traceback"] = logging.Formatter().formatException(record.exc_info)
    elif record.exc_text:
        parts["traceback"] = record.exc_text
    extra = {name: value for name, value in vars(record).items() if name not in _STANDARD}
    try:
        parts["message"] = record.getMessage()
        return parts | {"extra": _snapshot(extra)} if extra else parts
    except Exception:  # logging's own report of a bad format would print the raw arguments
        message = reprlib.Repr()
        message.maxstring = message.maxother = sys.maxsize  # a value cut short might not be recognised
        return parts | {"message": f"{message.repr(record.msg)} % {message.repr(record.args)}"}


def _snapshot(value: object) -> object:
    """A copy made of JSON's types alone, so that nothing in it can print more than was scrubbed."""
    if isinstance(value, Mapping):
        return {str(key): _snapshot(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_snapshot(item) for item in value]
    return value if value is None or type(value) in (bool, int, float) else str(value)
