"""Notes about records that could not be passed on, and the limit on how many there may be."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

import orjson

from streamer.errors import ConfigError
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
    """Stops the worker when more than `limit` of a topic's last `2 * limit` records were rejected."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._seen: Counter[str] = Counter()
        self._recent: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=limit + 1))

    def observe(self, topic: str, count: int, rejected: Iterable[tuple[int, DeadLetter]]) -> None:
        """`rejected` gives each letter with its record's place among these `count` records."""
        recent = self._recent[topic]
        for place, letter in rejected:
            recent.append(self._seen[topic] + place)
            if len(recent) > self._limit and recent[-1] - recent[0] < max(1, 2 * self._limit):
                raise ConfigError(
                    f"a flood of rejected records in {topic}, the last at partition {letter.partition}, "
                    f"offset {letter.offset} ({letter.reason}); their batch was not committed. Check that "
                    "the topic holds text or JSON, or raise --max-dead-letters to let them go"
                )
        self._seen[topic] += count
