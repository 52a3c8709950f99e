"""Records that were fetched and not yet scrubbed, and how they are cut into batches."""

import asyncio
from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from aiokafka import ConsumerRecord, TopicPartition

# Large records are scrubbed apart from the rest, so that one which takes long holds up few partitions.
Lane = Literal["small", "large"]
# Two small batches go side by side: while one is packed or given its surrogates, the other is detected.
LANES: tuple[Lane, ...] = ("small", "small", "large")
LARGE_RECORD_BYTES = 64 * 2**10

BATCH_RECORDS = 5000
_BATCH_SECONDS = 4
_MIN_BATCH_BYTES = 8 * 2**10
_MAX_BATCH_BYTES = 4 * 2**20


@dataclass(slots=True)
class Batch:
    lane: Lane
    records: dict[TopicPartition, list[ConsumerRecord]] = field(default_factory=dict, repr=False)
    # What to commit once it is delivered. A partition may move on with no record, past transaction markers.
    next_offsets: dict[TopicPartition, int] = field(default_factory=dict)
    count: int = 0
    size: int = 0


@dataclass(slots=True)
class _Queue:
    records: deque[ConsumerRecord] = field(default_factory=deque, repr=False)
    size: int = 0
    next_offset: int = 0

    @property
    def lane(self) -> Lane:
        return "large" if self.records and _size(self.records[0]) > LARGE_RECORD_BYTES else "small"


def _size(record: ConsumerRecord) -> int:
    size: int = record.serialized_key_size + record.serialized_value_size + 2  # each is -1 when null
    for name, value in record.headers:
        size += len(name) + len(value or b"")
    return size


class Backlog:
    """A batch is cut only when its lane is free, so it is small under light load and large under heavy.

    Its bytes are limited to a few seconds' work at the last batch's pace: prose costs a hundred times
    what a log line does, and a rebalance or a shutdown waits for the batch in hand. Partitions take turns,
    and each is in one batch at a time, which keeps its order.
    """

    def __init__(self) -> None:
        self._queues: dict[TopicPartition, _Queue] = {}  # the one that has waited longest comes first
        self._taken: set[TopicPartition] = set()
        self._batch_bytes = dict.fromkeys(LANES, 16 * _MIN_BATCH_BYTES)
        self._changed = asyncio.Event()

    def add(self, partition: TopicPartition, records: list[ConsumerRecord], next_offset: int) -> None:
        queue = self._queues.setdefault(partition, _Queue())
        queue.records += records
        queue.size += sum(map(_size, records))
        queue.next_offset = next_offset
        self._changed.set()

    def discard(self, partition: TopicPartition) -> None:
        self._queues.pop(partition, None)

    def clear(self) -> None:
        self._queues.clear()
        self._changed.set()

    @property
    def share(self) -> int:
        """How many records of one partition are worth keeping ready."""
        return BATCH_RECORDS // max(1, len(self._queues)) or 1

    def full(self) -> set[TopicPartition]:
        records, size = self.share, _MAX_BATCH_BYTES // max(1, len(self._queues))
        return {p for p, queue in self._queues.items() if len(queue.records) >= records or queue.size >= size}

    def waiting(self) -> list[TopicPartition]:
        """The partitions that wait for their turn."""
        return [partition for partition in self._queues if partition not in self._taken]

    async def take(self, lane: Lane) -> Batch:
        """Its partitions give no other batch until it is released."""
        while not (partitions := [p for p in self.waiting() if self._queues[p].lane == lane]):
            await self.changed()
        batch = Batch(lane)
        share = -(-(len(partitions) + len(self._taken)) // LANES.count(lane))
        for partition in partitions[: 1 if lane == "large" else share]:
            if not self._is_full(batch):
                self._fill(batch, partition)
        self._taken |= batch.records.keys()
        self._changed.set()
        return batch

    def release(self, batch: Batch) -> None:
        self._taken -= batch.records.keys()
        self._changed.set()

    def record_duration(self, batch: Batch, seconds: float) -> None:
        limit, fitting = self._batch_bytes[batch.lane], batch.size * _BATCH_SECONDS / max(seconds, 1e-6)
        # A small, quick batch is mostly overhead, and says nothing against large ones.
        if seconds > _BATCH_SECONDS or fitting > limit:
            limit = int(max(_MIN_BATCH_BYTES, min(fitting, 4 * limit, _MAX_BATCH_BYTES)))
        self._batch_bytes[batch.lane] = limit

    async def changed(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    def _fill(self, batch: Batch, partition: TopicPartition) -> None:
        queue = self._queues.pop(partition)
        taken = batch.records[partition] = []
        while queue.records and not self._is_full(batch):
            size = _size(queue.records[0])
            if size > LARGE_RECORD_BYTES and batch.lane == "small":
                break
            taken.append(queue.records.popleft())
            queue.size -= size
            batch.size += size
            batch.count += 1
        batch.next_offsets[partition] = queue.records[0].offset if queue.records else queue.next_offset
        if queue.records:
            self._queues[partition] = queue

    def _is_full(self, batch: Batch) -> bool:
        return batch.count >= BATCH_RECORDS or batch.size >= self._batch_bytes[batch.lane]
