"""A bounded queue of requests, and the threads that each keep one language-model process at work."""

import logging
import queue
import secrets
import threading
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from streamer.cores import available_cores
from streamer.errors import ConfigError
from streamer.metrics import Metrics
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.llm import forms
from streamer.surrogates.llm.process import ModelDied, ModelProcess
from streamer.surrogates.llm.prompts import is_copy, prompt_for
from streamer.surrogates.llm.stock import Stock
from streamer.surrogates.settings import PoolSettings
from streamer.surrogates.value import Bucket

log = logging.getLogger(__name__)

# The paper's first. Another try reuses the prompt already read, so it costs only the answer's tokens.
_TEMPERATURES = (0.5, 0.9, 1.2, 1.5)
# A grammar gets a well-formed answer out of any weights. Guessing among 50,000 tokens scores about -11.
_LEAST_CONFIDENCE = -7.5
_IDLE_SECONDS = 0.2
_DEATHS_IN_A_ROW = 3
_NICENESS_WITH_DEADLINE = 10  # the stream's own work comes first


class _Request(NamedTuple):
    bucket: Bucket
    seed: bytes
    future: Future[str | None]


class Workers:
    def __init__(self, path: Path, settings: PoolSettings, stock: Stock, metrics: Metrics) -> None:
        self._path = path
        self._threads_each = settings.threads or max(available_cores() // 2 // settings.workers, 1)
        self._niceness = 0 if settings.deadline_seconds is None else _NICENESS_WITH_DEADLINE
        self._stock = stock
        self._metrics = metrics
        self._requests: queue.Queue[_Request] = queue.Queue(settings.queue_size)
        self._closed = threading.Event()
        self._processes: dict[int, ModelProcess] = {}
        try:
            for number in range(settings.workers):
                self._start(number)
        except BaseException as error:
            for process in self._processes.values():
                process.close()
            if isinstance(error, ModelDied):
                raise ConfigError(f"cannot load the language model {path}: {error}") from None
            raise
        self._threads = [
            threading.Thread(target=self._serve, args=(number,), name=f"pool-{number}", daemon=True)
            for number in range(settings.workers)
        ]
        metrics.gauge("pool_depth", 0)
        for thread in self._threads:
            thread.start()

    def submit(self, bucket: Bucket, seed: bytes, *, wait: bool) -> Future[str | None] | None:
        """A future for a vetted answer, or for None if the model had none. No future if the queue is full."""
        request = _Request(bucket, seed, Future())
        try:
            self._requests.put(request, block=wait)
        except queue.Full:
            return None
        self._metrics.gauge("pool_depth", self._requests.qsize())
        if self._closed.is_set():
            self._fail_waiting()
        return request.future

    def close(self) -> None:
        self._closed.set()
        for thread in self._threads:
            while thread.is_alive():  # again and again, since a thread may be replacing its process
                for process in list(self._processes.values()):
                    process.kill()
                thread.join(_IDLE_SECONDS)
        self._fail_waiting()

    def _fail_waiting(self) -> None:
        with suppress(queue.Empty):
            while True:
                future = self._requests.get_nowait().future
                if future.set_running_or_notify_cancel():
                    future.set_exception(ConfigError("the language-model pool is closed"))

    def _start(self, number: int) -> None:
        self._processes[number] = ModelProcess(self._path, self._threads_each, self._niceness)
        self._processes[number].wait_until_loaded()

    def _serve(self, number: int) -> None:
        stocking = True
        while not self._closed.is_set():
            bucket = self._stock.emptiest() if stocking and self._requests.empty() else None
            if bucket:
                try:
                    self._stock.put(bucket, self._answer(number, bucket, secrets.token_bytes(16)))
                except Exception:  # the next request meets the same fault, and stops the stream with it
                    stocking = False
                continue
            with suppress(queue.Empty):
                request = self._requests.get(timeout=_IDLE_SECONDS)
                self._metrics.gauge("pool_depth", self._requests.qsize())
                if request.future.set_running_or_notify_cancel():
                    try:
                        request.future.set_result(self._answer(number, request.bucket, request.seed))
                        stocking = True
                    except Exception as error:  # the caller waits, and has to hear of it
                        request.future.set_exception(error)
        if process := self._processes.pop(number, None):
            process.close()

    def _answer(self, number: int, bucket: Bucket, seed: bytes) -> str | None:
        cause = "the pool is closed"
        for _ in range(_DEATHS_IN_A_ROW):
            if self._closed.is_set():
                break
            try:
                if number not in self._processes:
                    self._start(number)
                return self._generate(self._processes[number], bucket, seed)
            except ModelDied as error:
                cause = str(error)
                if process := self._processes.pop(number, None):
                    process.close()
                if not self._closed.is_set():
                    log.warning("a language-model worker died (%s); starting another", cause)
                    self._metrics.count("pool_restarts")
        raise ConfigError(f"the language model {self._path} does not run: {cause}")

    def _generate(self, process: ModelProcess, bucket: Bucket, seed: bytes) -> str | None:
        prompt, grammar, rng = prompt_for(bucket, seed), forms.grammar(bucket), KeyedRandom(seed)
        for temperature in _TEMPERATURES:
            text, confidence = process.ask(prompt, grammar, rng.below(2**31), temperature)
            if (
                confidence >= _LEAST_CONFIDENCE
                and forms.fits(bucket, text)
                and not is_copy(text, bucket, prompt)
            ):
                return text
        return None
