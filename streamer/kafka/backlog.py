"""Records that were fetched and not yet scrubbed, and how they are cut into batches."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from aiokafka import ConsumerRecord, TopicPartition

BATCH_RECORDS = 5000
_BATCH_SECONDS = 4
_MIN_BATCH_BYTES = 8 * 2**10
_MAX_BATCH_BYTES = 4 * 2**20


@dataclass(slots=True)
class Batch:
    records: dict[TopicPartition, list[ConsumerRecord]] = field(default_factory=dict, repr=False)
    # What to commit once it is delivered. A partition may move on with no record, past transaction markers.
    next_offsets: dict[TopicPartition, int] = field(default_factory=dict)
    count: int = 0
    size: int = 0


class _Stretch(NamedTuple):
    partition: TopicPartition
    records: deque[ConsumerRecord]
    next_offset: int


def _size(record: ConsumerRecord) -> int:
    size: int = record.serialized_key_size + record.serialized_value_size + 2  # each is -1 when null
    return size + sum(len(value or b"") for _, value in record.headers) if record.headers else size


class Backlog:
    """A batch is cut only when the scrubber is free, so it is small under light load and large under heavy.

    Its bytes are limited to a few seconds' work at the last batch's pace: prose costs a hundred times
    what a log line does, and a rebalance or a shutdown waits for the batch in hand.
    """

    def __init__(self) -> None:
        self._stretches: deque[_Stretch] = deque()
        self._count = self._size = 0
        self._batch_bytes = 16 * _MIN_BATCH_BYTES
        self._changed = asyncio.Event()

    def add(self, partition: TopicPartition, records: list[ConsumerRecord], next_offset: int) -> None:
        self._stretches.append(_Stretch(partition, deque(records), next_offset))
        self._count += len(records)
        self._size += sum(map(_size, records))
        self._changed.set()

    def clear(self) -> None:
        self._stretches.clear()
        self._count = self._size = 0
        self._changed.set()

    async def room(self) -> None:
        while self._count >= BATCH_RECORDS or self._size >= _MAX_BATCH_BYTES:
            await self._change()

    async def take(self) -> Batch:
        while not self._stretches:
            await self._change()
        batch = Batch()
        while self._stretches and not self._is_full(batch):
            partition, waiting, next_offset = self._stretches[0]
            taken = batch.records.setdefault(partition, [])
            while waiting and not self._is_full(batch):
                taken.append(record := waiting.popleft())
                batch.count += 1
                batch.size += _size(record)
            batch.next_offsets[partition] = waiting[0].offset if waiting else next_offset
            if not waiting:
                self._stretches.popleft()
        self._count -= batch.count
        self._size -= batch.size
        self._changed.set()
        return batch

    def record_duration(self, batch: Batch, seconds: float) -> None:
        fitting = batch.size * _BATCH_SECONDS / max(seconds, 1e-6)
        # A small, quick batch is mostly overhead, and says nothing against large ones.
        if seconds > _BATCH_SECONDS or fitting > self._batch_bytes:
            self._batch_bytes = int(
                max(_MIN_BATCH_BYTES, min(fitting, 4 * self._batch_bytes, _MAX_BATCH_BYTES))
            )

    def _is_full(self, batch: Batch) -> bool:
        return batch.count >= BATCH_RECORDS or batch.size >= self._batch_bytes

    async def _change(self) -> None:
        self._changed.clear()
        await self._changed.wait()
