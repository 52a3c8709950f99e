"""A `logging` handler that scrubs records on a thread of its own, then hands them to other handlers."""

import json
import logging
import reprlib
import sys
import threading
import time
from contextlib import suppress
from itertools import count
from queue import Empty, SimpleQueue
from typing import Any

from streamer.errors import Rejected, Unavailable
from streamer.scrubber import Scrubber

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}
_BATCH = 500
_RETRY_SECONDS, _CLOSING_RETRIES = 1.0, 3
_Queued = tuple[logging.LogRecord, str]


class ScrubbingHandler(logging.Handler):
    """Scrubs the message with its arguments, the traceback, the stack and any `extra` values.

    Callers wait only once `capacity` records are queued. A record that cannot be scrubbed goes on as a placeholder.
    """

    def __init__(
        self, *targets: logging.Handler, scrubber: Scrubber | None = None, capacity: int = 10_000
    ) -> None:
        self._targets = targets
        self._owns_scrubber = scrubber is None
        self._scrubber = scrubber or Scrubber(cores=1)
        self._queue: SimpleQueue[_Queued | threading.Event | None] = SimpleQueue()
        self._room = threading.Semaphore(capacity)
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="streamer-logging", daemon=True)
        super().__init__()
        self._thread.start()

    def emit(self, record: logging.LogRecord) -> None:
        # What the scrubber's own libraries log would feed on itself.
        if threading.current_thread() is self._thread:
            return
        plain = logging.makeLogRecord(
            {name: value for name, value in vars(record).items() if name in _STANDARD}
        )
        plain.msg, plain.args, plain.exc_info, plain.exc_text, plain.stack_info = "", (), None, None, None
        vars(plain).pop("message", None)
        queued = plain, _as_json(record)  # now, since the caller may go on to change the arguments
        if self._thread.is_alive():
            self._room.acquire()
            self._queue.put(queued)
        else:  # closed, or in a forked child, which inherits no threads
            self._deliver([queued])

    def handle(self, record: logging.LogRecord) -> bool:
        # Without the base class's lock, which a caller waiting for room would hold against our own thread.
        if passed := bool(self.filter(record)):
            self.emit(record)
        return passed

    def flush(self) -> None:
        """Waits until all that was logged so far has reached the targets, or for 30 seconds."""
        if self._thread.is_alive():
            self._queue.put(reached := threading.Event())
            reached.wait(30)
        for target in self._targets:
            target.flush()

    def close(self) -> None:
        self._closing = True
        self._queue.put(None)
        self._thread.join()
        if self._owns_scrubber:
            self._scrubber.close()
        super().close()

    def _run(self) -> None:
        while True:
            batch = []
            item = self._queue.get()
            with suppress(Empty):
                while isinstance(item, tuple):
                    batch.append(item)
                    if len(batch) == _BATCH:
                        break
                    item = self._queue.get_nowait()
            if batch:
                self._deliver(batch)
                self._room.release(len(batch))
            if item is None:
                return
            if isinstance(item, threading.Event):
                item.set()

    def _deliver(self, batch: list[_Queued]) -> None:
        for (record, _), result in zip(batch, self._scrub([text for _, text in batch]), strict=True):
            clean: dict[str, Any] = (
                {"message": f"[REJECTED: {result.reason}]"}
                if isinstance(result, Rejected)
                else json.loads(result)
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

    def _scrub(self, texts: list[str]) -> list[str | Rejected]:
        for attempt in count():
            try:
                return self._scrubber.scrub_batch(texts)
            except Unavailable:
                if self._closing and attempt >= _CLOSING_RETRIES:
                    break
                time.sleep(_RETRY_SECONDS)
            except Exception as error:
                print(f"streamer: cannot scrub log records ({type(error).__name__})", file=sys.stderr)
                break
        return [Rejected("unavailable", "the scrubber failed")] * len(texts)


def _as_json(record: logging.LogRecord) -> str:
    """As one message, so that `extra`'s names count as evidence and a value found in one part goes from all."""
    fields: dict[str, Any] = {
        "level": record.levelname,
        "stack": record.stack_info,
        "traceback": record.exc_text,
    }
    if record.exc_info:
        fields["traceback"] = logging.Formatter().formatException(record.exc_info)
    extra = {name: value for name, value in vars(record).items() if name not in _STANDARD}
    try:
        return json.dumps(
            fields | {"message": record.getMessage(), "extra": extra}, default=str, ensure_ascii=False
        )
    except Exception:  # logging's own report of a bad format would print the raw arguments
        message = reprlib.Repr()
        message.maxstring = message.maxother = sys.maxsize  # a value cut short might not be recognised
        return json.dumps(fields | {"message": f"{message.repr(record.msg)} % {message.repr(record.args)}"})
