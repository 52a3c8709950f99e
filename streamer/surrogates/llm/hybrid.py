"""Serves misses from the stock, then from the model on demand, for as long as the stream can wait."""

import logging
import threading
import time
from concurrent import futures
from functools import partial
from pathlib import Path
from typing import Literal

from streamer.metrics import Metrics
from streamer.store.vault import Entry, Vault
from streamer.surrogates.claims import Claimer, Entity
from streamer.surrogates.llm.stock import Stock
from streamer.surrogates.llm.wait_budget import WaitBudget
from streamer.surrogates.llm.workers import Workers
from streamer.surrogates.model_file import fetch_language_model
from streamer.surrogates.settings import PoolSettings
from streamer.surrogates.value import Bucket

log = logging.getLogger(__name__)

_ROUNDS = 3  # of requests for one entity, when answers are refused or taken
_Fallback = Literal["refused", "deadline", "busy"]
_FALLBACKS: dict[_Fallback, str] = {
    "refused": "gave answers that failed vetting or were taken",
    "deadline": "did not answer within the deadline",
    "busy": "is slower than the stream",
}


class Hybrid:
    def __init__(
        self, settings: PoolSettings, models: Path | None, vault: Vault, claimer: Claimer, metrics: Metrics
    ) -> None:
        self._claimer = claimer
        self._metrics = metrics
        self._wait_budget = WaitBudget(settings.deadline_seconds)
        self._stock = Stock(vault, settings.stock_size)
        self._workers = Workers(fetch_language_model(settings, models), settings, self._stock, metrics)
        self._lock = threading.Lock()
        self._in_hand: dict[bytes, threading.Event] = {}
        self._warned: set[str] = set()

    def serve(self, misses: list[Entity]) -> dict[bytes, Entry]:
        """Surrogates for the misses of a class that the model writes. The rest are the caller's."""
        buckets = {miss: bucket for miss in misses if (bucket := miss.value.bucket())}
        if not buckets:
            return {}
        # Of the threads that miss one entity, the first serves it and the others wait.
        done = threading.Event()
        with self._lock:
            events = {miss: self._in_hand.setdefault(miss.fingerprint, done) for miss in buckets}
        own = [miss for miss, event in events.items() if event is done]
        try:
            # Another thread may have served one since the caller looked.
            held = self._claimer.held([miss.fingerprint for miss in own])
            held |= self._serve({miss: buckets[miss] for miss in own if miss.fingerprint not in held})
        finally:
            with self._lock:
                for miss in own:
                    del self._in_hand[miss.fingerprint]
            done.set()
        others = [miss for miss, event in events.items() if event is not done and event.wait()]
        return held | self._claimer.held([miss.fingerprint for miss in others])

    def close(self) -> None:
        self._workers.close()

    def _serve(self, buckets: dict[Entity, Bucket]) -> dict[bytes, Entry]:
        stocked = zip(buckets, self._stock.take(list(buckets.values())), strict=True)
        held = self._claimer.from_answers([(miss, answer) for miss, answer in stocked if answer], "stock")
        reasons: dict[Entity, _Fallback] = {miss: "busy" for miss in buckets if miss.fingerprint not in held}
        with self._wait_budget.waiting() as until:
            for round in range(_ROUNDS):
                if not reasons or (until is not None and time.monotonic() >= until):
                    break
                held |= self._on_demand({miss: buckets[miss] for miss in reasons}, round, until, reasons)
                reasons = {miss: reason for miss, reason in reasons.items() if miss.fingerprint not in held}
        held |= self._claimer.from_faker(list(reasons))
        for reason in reasons.values():
            self._count_fallback(reason)
        return held

    def _on_demand(
        self, buckets: dict[Entity, Bucket], round: int, until: float | None, reasons: dict[Entity, _Fallback]
    ) -> dict[bytes, Entry]:
        """Also notes in `reasons` why each miss would fall back, if it does."""
        requests = {}
        for miss, bucket in buckets.items():
            seed = miss.fingerprint + miss.salt + bytes(round)
            if (future := self._workers.submit(bucket, seed, wait=until is None)) is None:
                break
            requests[miss] = future
        self._metrics.count("pool_requests", amount=len(requests))
        ready, _ = futures.wait(requests.values(), None if until is None else until - time.monotonic())
        answers = []
        for miss, future in requests.items():
            reasons[miss] = "refused" if future in ready else "deadline"
            if future in ready:
                answers += [(miss, answer)] if (answer := future.result()) else []
            elif not future.cancel():
                future.add_done_callback(partial(self._keep_late_answer, buckets[miss]))
        return self._claimer.from_answers(answers, "model")

    def _keep_late_answer(self, bucket: Bucket, future: futures.Future[str | None]) -> None:
        if not future.exception():
            self._stock.put(bucket, future.result())

    def _count_fallback(self, reason: _Fallback) -> None:
        self._metrics.count("pool_fallbacks", reason)
        if reason not in self._warned:
            self._warned.add(reason)
            log.warning("the language model %s, so some entities get Faker's values", _FALLBACKS[reason])
