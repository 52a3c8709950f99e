"""Membership of the consumer group, and reading from the partitions that it brings."""

import asyncio
import logging
import time
from collections.abc import Collection
from contextlib import suppress

from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, ConsumerRecord, TopicPartition
from aiokafka.errors import KafkaError, NoOffsetForPartitionError, OffsetOutOfRangeError

from streamer.errors import ConfigError, Unavailable
from streamer.kafka.assignment import Assignment
from streamer.kafka.backlog import BATCH_RECORDS, Backlog
from streamer.kafka.clients import admin_client, client_options
from streamer.kafka.delivery import AtLeastOnce, Delivery, ExactlyOnce
from streamer.kafka.routes import Routes
from streamer.kafka.settings import Connection, WorkerSettings
from streamer.kafka.telemetry import Telemetry
from streamer.kafka.topics import prepare_targets

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
_GATHER_SECONDS = 0.005  # between polls that find little, so that a trickle does not cost a fetch a record
_METADATA_AGE_MS = 10_000  # how soon a new topic or partition is noticed


class GroupConsumer(ConsumerRebalanceListener):  # type: ignore[misc]
    """Fills `backlog` with records of the current `assignment`, which is None during a rebalance."""

    def __init__(
        self, connection: Connection, routes: Routes, settings: WorkerSettings, telemetry: Telemetry
    ) -> None:
        self.backlog = Backlog()
        self.assignment: Assignment | None = None
        self._connection = connection
        self._routes = routes
        self._settings = settings
        self._telemetry = telemetry
        self._unopened: set[TopicPartition] | None = None
        self._queued_up_to: dict[TopicPartition, int] = {}
        self._rebalancing = asyncio.Lock()
        self._consumer = AIOKafkaConsumer(
            **client_options(connection),
            group_id=routes.group,
            enable_auto_commit=False,
            isolation_level="read_committed",
            auto_offset_reset="none",  # a reset would hide records that expired unread
            fetch_max_wait_ms=int(_POLL_SECONDS * 1000),
            metadata_max_age_ms=_METADATA_AGE_MS,
            session_timeout_ms=int(settings.session_seconds * 1000),
            heartbeat_interval_ms=int(settings.session_seconds * 100),
            rebalance_timeout_ms=int((settings.drain_seconds + 10) * 1000),
            request_timeout_ms=int((settings.drain_seconds + 20) * 1000),
            # While the stream is held nothing polls. The stall deadline, not this one, must end that.
            max_poll_interval_ms=int((settings.stall_seconds + 60) * 1000),
        )

    async def run(self) -> None:
        await self._consumer.start()
        self.join()
        positions_due = 0.0
        while True:
            await self._open_assignment()
            await self.backlog.room()
            count = await self._poll()
            if time.monotonic() > positions_due:
                await self._queue_positions()
                positions_due = time.monotonic() + _POLL_SECONDS
            await asyncio.sleep(_GATHER_SECONDS if count < BATCH_RECORDS else 0)

    def join(self) -> None:
        """Called again, it makes the group confirm or withdraw our partitions."""
        pattern = self._routes.pattern
        self._consumer.subscribe(self._routes.sources, pattern and pattern.pattern, listener=self)

    async def leave(self, drain_seconds: float) -> None:
        await self._end_assignment(drain_seconds)
        with suppress(asyncio.CancelledError):  # the client lets this escape from a fetch that is backing off
            await self._consumer.stop()

    async def end_offsets(self, partitions: Collection[TopicPartition]) -> dict[TopicPartition, int]:
        offsets: dict[TopicPartition, int] = await self._consumer.end_offsets(list(partitions))
        return offsets

    # aiokafka swallows what these two raise, and sends no heartbeat during the second.
    async def on_partitions_revoked(self, revoked: set[TopicPartition]) -> None:
        await self._end_assignment(self._settings.drain_seconds)

    def on_partitions_assigned(self, assigned: set[TopicPartition]) -> None:
        self._unopened = assigned

    async def _end_assignment(self, drain_seconds: float) -> None:
        self._unopened = None
        async with self._rebalancing:
            assignment, self.assignment = self.assignment, None
            self._telemetry.health.joined = False
            self.backlog.clear()
            if assignment:
                await assignment.end(drain_seconds)

    async def _open_assignment(self) -> None:
        async with self._rebalancing:
            if (partitions := self._unopened) is None:
                return
            try:
                await self._open(partitions)
            except (Unavailable, KafkaError) as error:
                if isinstance(error, KafkaError) and not error.retriable:
                    raise
                self._telemetry.health.report("brokers", error)
                await asyncio.sleep(_POLL_SECONDS)

    async def _open(self, partitions: set[TopicPartition]) -> None:
        async with admin_client(self._connection) as admin:
            targets = await prepare_targets(admin, self._routes, {source.topic for source in partitions})
        delivery = self._new_delivery(partitions)
        try:
            # In this order: opening settles the previous owner's transaction, which moves the offsets.
            await delivery.open()
            delivery.committed = await self._starting_offsets(partitions)
            if self._unopened is partitions and self._consumer.assignment() == partitions:
                for partition, offset in delivery.committed.items():
                    self._consumer.seek(partition, offset)
                self._queued_up_to = dict(delivery.committed)
                self.assignment, self._unopened = Assignment(delivery, targets), None
                self._telemetry.health.joined = True
                log.info("assigned", extra={"partitions": [f"{t}/{p}" for t, p in sorted(partitions)]})
        finally:
            if self.assignment is None:
                await delivery.close()

    def _new_delivery(self, partitions: set[TopicPartition]) -> Delivery:
        compression = self._settings.compression
        options = client_options(self._connection)
        options["compression_type"] = None if compression == "none" else compression
        if self._settings.exactly_once:
            return ExactlyOnce(self._routes.group, partitions, options)
        return AtLeastOnce(self._consumer, options)

    async def _starting_offsets(self, partitions: set[TopicPartition]) -> dict[TopicPartition, int]:
        earliest = await self._consumer.beginning_offsets(list(partitions))
        committed = await asyncio.gather(*map(self._consumer.committed, earliest))
        return {
            partition: earliest[partition] if offset is None else offset
            for partition, offset in zip(earliest, committed, strict=True)
        }

    async def _poll(self) -> int:
        """Until an assignment is open, what arrives is dropped. Opening it goes back to the committed offsets."""
        assignment = self.assignment
        try:
            timeout_ms = _POLL_SECONDS * 1000 if assignment else 10
            fetched = await self._consumer.getmany(timeout_ms=timeout_ms, max_records=BATCH_RECORDS)
        except NoOffsetForPartitionError:
            if self._is_current(assignment):
                raise
            return 0
        except OffsetOutOfRangeError as error:
            await self._resume_at_earliest(assignment, error.args[0])
            return 0
        except UnicodeDecodeError:
            raise ConfigError("a source record has a header name that is not UTF-8") from None
        if not self._is_current(assignment):
            return 0
        for partition, records in fetched.items():
            self._queue(partition, records, records[-1].offset + 1)
        return sum(map(len, fetched.values()))

    async def _queue_positions(self) -> None:
        """Transaction markers and compacted records use up offsets. Unless passed, they are lag for ever."""
        if self._is_current(self.assignment):
            for partition, offset in self._queued_up_to.items():
                if (
                    position := await self._consumer.position(partition)
                ) > offset:  # never waits after a seek
                    self._queue(partition, [], position)

    async def _resume_at_earliest(
        self, assignment: Assignment | None, wanted: dict[TopicPartition, int]
    ) -> None:
        earliest = await self._consumer.beginning_offsets(list(wanted))
        if not self._is_current(assignment):
            return
        for partition, offset in earliest.items():
            place = {"topic": partition.topic, "partition": partition.partition}
            log.error(
                "the next offset is gone from the source; resuming at the earliest",
                extra={**place, "wanted": wanted[partition], "earliest": offset},
            )
            self._telemetry.expired.labels(partition.topic).inc(max(0, offset - wanted[partition]))
            self._consumer.seek(partition, offset)
            self._queue(partition, [], offset)

    def _queue(self, partition: TopicPartition, records: list[ConsumerRecord], next_offset: int) -> None:
        self.backlog.add(partition, records, next_offset)
        self._queued_up_to[partition] = next_offset

    def _is_current(self, assignment: Assignment | None) -> bool:
        # A change of subscription takes the consumer's assignment away before the listener hears of it.
        return (
            assignment is not None
            and assignment is self.assignment
            and self._consumer.assignment() == assignment.committed.keys()
        )
