"""Writing scrubbed records, and only then recording that their source offsets are done."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.errors import (
    CommitFailedError,
    IllegalStateError,
    InvalidProducerIdMapping,
    InvalidTxnState,
    KafkaError,
    OutOfOrderSequenceNumber,
    ProducerFenced,
    TransactionalIdAuthorizationFailed,
    UnknownProducerId,
)

from streamer.errors import ConfigError, StreamerError
from streamer.kafka.clients import is_transient
from streamer.kafka.logs import describe
from streamer.kafka.produce_batch import ProduceBatch
from streamer.kafka.records import PartitionResult

log = logging.getLogger(__name__)

_CLOSE_SECONDS = 5
_PRODUCER_LOST = (
    ProducerFenced,
    InvalidProducerIdMapping,
    InvalidTxnState,
    OutOfOrderSequenceNumber,
    UnknownProducerId,
)


class Interrupted(StreamerError):
    """A write failed that new producers can repeat: it was fenced, timed out, or met a change of leader."""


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


class Delivery:
    """Serves one assignment of partitions. `committed` is where each of them would resume.

    Each partition that is delivered exactly once has a transactional producer of its own. aiokafka's
    transactional commit does not say which generation of the group it belongs to, so the id must do the
    fencing: whoever opens it last aborts the previous owner's transaction and shuts it out.
    """

    def __init__(
        self,
        consumer: AIOKafkaConsumer,
        group: str,
        exactly_once: Mapping[TopicPartition, bool],
        commit_metadata: str,
        producer_options: dict[str, Any],
    ) -> None:
        self.committed: dict[TopicPartition, int] = {}
        self._consumer = consumer
        self._group = group
        self._metadata = commit_metadata
        self._uncommitted: dict[TopicPartition, int] = {}
        self._transactional_ids = {
            source: f"{group}/{source.topic}/{source.partition}" if wanted else None
            for source, wanted in exactly_once.items()
        }
        self._writers = {
            name: _Writer(**producer_options, transactional_id=name)
            for name in set(self._transactional_ids.values())
        }

    async def open(self) -> None:
        try:
            await _all(writer.producer.start() for writer in self._writers.values())
        except TransactionalIdAuthorizationFailed:
            raise ConfigError(
                "a compacted target, like --exactly-once, is written in transactions: grant this client "
                f"Write on transactional ids that start with {self._group}/"
            ) from None

    async def close(self) -> None:
        await _all(writer.close() for writer in self._writers.values())

    async def deliver(self, results: list[PartitionResult]) -> None:
        await _all(map(self._deliver_or_explain, results))

    async def commit(self) -> None:
        """Records whatever was delivered outside a transaction."""
        offsets, self._uncommitted = self._uncommitted, {}
        if not offsets:
            return
        try:
            await self._consumer.commit({p: (offset, self._metadata) for p, offset in offsets.items()})
        except (CommitFailedError, IllegalStateError):
            log.warning("the group moved on before a commit; some records will be delivered again")
        else:
            self.committed |= offsets

    async def _deliver_or_explain(self, result: PartitionResult) -> None:
        try:
            await self._deliver(result)
        except KafkaError as error:
            if is_transient(error) or any(isinstance(e, _PRODUCER_LOST) for e in (error, error.__cause__)):
                raise Interrupted(describe(error)) from None
            topic, partition = result.source
            outputs = " and ".join(output.target.name for output in result.outputs if output.chunks)
            raise Refused(
                f"the broker refused a write to {outputs} ({describe(error)}); partition {partition} of "
                f"{topic} will resume at offset {self.committed[result.source]} or later"
            ) from None

    async def _deliver(self, result: PartitionResult) -> None:
        transactional_id = self._transactional_ids[result.source]
        writer = self._writers[transactional_id]
        if transactional_id is None:
            await _all(map(writer.write, result.outputs))
            self._uncommitted[result.source] = result.next_offset
            return
        async with writer.producer.transaction():
            await _all(map(writer.write, result.outputs))
            offsets = {result.source: (result.next_offset, self._metadata)}
            await writer.producer.send_offsets_to_transaction(offsets, self._group)
        self.committed[result.source] = result.next_offset
