"""Writing scrubbed records, and only then recording that their source offsets are done."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Awaitable, Collection, Iterable
from contextlib import suppress
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.errors import (
    CommitFailedError,
    IllegalStateError,
    InvalidProducerIdMapping,
    InvalidTxnState,
    KafkaError,
    ProducerFenced,
)

from streamer.errors import StreamerError
from streamer.kafka.logs import describe
from streamer.kafka.produce_batch import ProduceBatch
from streamer.kafka.records import PartitionResult

log = logging.getLogger(__name__)

_CLOSE_SECONDS = 5
_SUPERSEDED = (ProducerFenced, InvalidProducerIdMapping, InvalidTxnState)


class Fenced(Exception):
    """Another worker took a partition's transactions over, or the broker gave up on one of ours."""


class Refused(StreamerError):
    """The broker will not take a write, and trying again will not help."""


async def _all(work: Iterable[Awaitable[None]]) -> None:
    """Unlike a plain `gather`, this leaves nothing running when it raises."""
    for outcome in await asyncio.gather(*work, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome


class _Writer:
    def __init__(self, **options: Any) -> None:
        # Chunks come sized for their topic, so the producer's own limit must never bind.
        self.producer = AIOKafkaProducer(**options, enable_idempotence=True, max_batch_size=2**30)
        self._locks: dict[tuple[str, int], asyncio.Lock] = defaultdict(asyncio.Lock)

    async def write(self, output: ProduceBatch) -> None:
        """One chunk at a time: a later one must never land after an earlier one has failed."""
        topic, partition = output.target.name, output.partition
        for chunk in output.chunks:
            builder = self.producer.create_batch()
            for timestamp, key, value, headers in chunk:
                builder.append(timestamp=timestamp, key=key, value=value, headers=list(headers))
            async with self._locks[topic, partition]:
                while partition not in await self.producer.partitions_for(topic):  # it has just been added
                    await asyncio.sleep(0.1)
                    await self.producer.client.force_metadata_update()
                await (await self.producer.send_batch(builder, topic, partition=partition))

    async def close(self) -> None:
        with suppress(TimeoutError, KafkaError):
            await asyncio.wait_for(self.producer.stop(), _CLOSE_SECONDS)


class Delivery(ABC):
    """Serves one assignment of partitions. `committed` is where each of them would resume."""

    def __init__(self) -> None:
        self.committed: dict[TopicPartition, int] = {}
        self._writers: list[_Writer] = []

    async def open(self) -> None:
        await _all(writer.producer.start() for writer in self._writers)

    async def close(self) -> None:
        await _all(writer.close() for writer in self._writers)

    async def deliver(self, results: list[PartitionResult]) -> None:
        await _all(map(self._deliver_or_explain, results))

    async def _deliver_or_explain(self, result: PartitionResult) -> None:
        try:
            await self._deliver(result)
        except KafkaError as error:
            if isinstance(error, _SUPERSEDED) or isinstance(error.__cause__, _SUPERSEDED):
                raise Fenced from None
            topic, partition = result.source
            outputs = " and ".join(output.target.name for output in result.outputs if output.chunks)
            raise Refused(
                f"the broker refused a write to {outputs} ({describe(error)}); partition {partition} of "
                f"{topic} will resume at offset {self.committed[result.source]} or later"
            ) from None

    @abstractmethod
    async def _deliver(self, result: PartitionResult) -> None: ...

    @abstractmethod
    async def commit(self) -> None:
        """Records whatever has been delivered and is not yet committed."""


class AtLeastOnce(Delivery):
    def __init__(self, consumer: AIOKafkaConsumer, producer_options: dict[str, Any]) -> None:
        super().__init__()
        self._consumer = consumer
        self._writers = [_Writer(**producer_options)]
        self._delivered: dict[TopicPartition, int] = {}

    async def _deliver(self, result: PartitionResult) -> None:
        await _all(map(self._writers[0].write, result.outputs))
        self._delivered[result.source] = result.next_offset

    async def commit(self) -> None:
        offsets, self._delivered = self._delivered, {}
        if not offsets:
            return
        try:
            await self._consumer.commit(offsets)
        except (CommitFailedError, IllegalStateError):
            log.warning("the group moved on before a commit; some records will be delivered again")
        else:
            self.committed |= offsets


class ExactlyOnce(Delivery):
    """One transactional producer for each source partition.

    aiokafka's transactional commit does not say which generation of the group it belongs to, so the id
    must do the fencing: whoever opens it last aborts the previous owner's transaction and shuts it out.
    """

    def __init__(
        self, group: str, partitions: Collection[TopicPartition], producer_options: dict[str, Any]
    ) -> None:
        super().__init__()
        self._group = group
        self._by_source = {
            source: _Writer(**producer_options, transactional_id=f"{group}/{source.topic}/{source.partition}")
            for source in partitions
        }
        self._writers = list(self._by_source.values())

    async def _deliver(self, result: PartitionResult) -> None:
        writer = self._by_source[result.source]
        offsets = {result.source: result.next_offset}
        async with writer.producer.transaction():
            await _all(map(writer.write, result.outputs))
            await writer.producer.send_offsets_to_transaction(offsets, self._group)
        self.committed |= offsets

    async def commit(self) -> None:
        """Nothing is ever left over: each transaction holds its offset."""
