"""Notes about records that could not be passed on, and the limit on how many there may be."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

import orjson

from streamer.kafka.produce_batch import OutputRecord


class DeadLetter(NamedTuple):
    """Where the record is, never what it holds."""

    topic: str
    partition: int
    offset: int
    reason: str

    def as_record(self) -> OutputRecord:
        key = f"{self.topic}/{self.partition}/{self.offset}"
        return None, key.encode(), orjson.dumps(self._asdict()), ()


class DeadLetterLimit:
    """Sees a flood when more than `limit` of one partition's last `2 * limit` records were rejected."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._seen = 0
        self._recent: deque[int] = deque(maxlen=limit + 1)

    def flood_start(self, count: int, rejected: Sequence[int]) -> int | None:
        """Of the next `count` records, those at `rejected` failed. Returns the first that is in a flood."""
        recent = self._recent
        for index in rejected:
            recent.append(self._seen + index)
            if len(recent) > self._limit and recent[-1] - recent[0] < max(1, 2 * self._limit):
                return next(number - self._seen for number in recent if number >= self._seen)
        self._seen += count
        return None
