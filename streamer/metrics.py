"""Counts that the core keeps. Exporting them is the worker's job, so the library needs no client."""

import threading
from collections import Counter
from collections.abc import Mapping

Series = tuple[str, str]  # a name, and one label's value or ""


class Metrics:
    """Counters and gauges, safe to share between threads. Labels are fixed words, never users' text."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._counters: Counter[Series] = Counter()
        self._gauges: dict[Series, float] = {}

    def count(self, name: str, label: str = "", amount: int = 1) -> None:
        with self._lock:
            self._counters[name, label] += amount

    def add(self, counts: Mapping[Series, int]) -> None:
        with self._lock:
            for series, amount in counts.items():
                self._counters[series] += amount

    def gauge(self, name: str, value: float, label: str = "") -> None:
        with self._lock:
            self._gauges[name, label] = value

    def counters(self) -> dict[Series, int]:
        with self._lock:
            return dict(self._counters)

    def gauges(self) -> dict[Series, float]:
        with self._lock:
            return dict(self._gauges)
