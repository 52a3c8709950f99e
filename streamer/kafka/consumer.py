"""Membership of the consumer group, and reading from the partitions that it brings."""

import asyncio
import logging
import time
from collections.abc import Collection, Mapping
from contextlib import suppress

from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, ConsumerRecord, TopicPartition
from aiokafka.errors import KafkaError, NoOffsetForPartitionError, OffsetOutOfRangeError

from streamer.errors import ConfigError, Unavailable
from streamer.kafka.assignment import Assignment
from streamer.kafka.backlog import Backlog
from streamer.kafka.clients import admin_clients, client_options, is_transient
from streamer.kafka.delivery import Delivery
from streamer.kafka.health import Blockage
from streamer.kafka.patches import CorruptBatch
from streamer.kafka.routes import Routes
from streamer.kafka.settings import Connection, WorkerSettings
from streamer.kafka.telemetry import Telemetry
from streamer.kafka.topics import Target, prepare_targets

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
_GATHER_SECONDS = 0.005  # between polls that find little, so that a trickle does not cost a fetch a record
_FETCH_WAIT_MS = 100  # a fetch for idle partitions holds back the next one for a busy partition this long
_METADATA_AGE_MS = 10_000  # how soon a new topic or partition is noticed
_VAULT = "vault="  # each commit's metadata names the vault that gave the surrogates


class GroupConsumer(ConsumerRebalanceListener):  # type: ignore[misc]
    """Fills `backlog` with records of the current `assignment`, which is None during a rebalance."""

    def __init__(
        self,
        connection: Connection,
        target: Connection | None,
        routes: Routes,
        settings: WorkerSettings,
        telemetry: Telemetry,
        vault_id: str | None,
    ) -> None:
        self.backlog = Backlog()
        self.assignment: Assignment | None = None
        self._connection = connection
        self._target = target
        self._routes = routes
        self._settings = settings
        self._telemetry = telemetry
        self._vault_id = vault_id
        self._commit_metadata = _VAULT + vault_id if vault_id else ""
        self._unopened: set[TopicPartition] | None = None
        self._queued_up_to: dict[TopicPartition, int] = {}
        self._rebalancing = asyncio.Lock()
        self._consumer = AIOKafkaConsumer(
            **client_options(connection),
            group_id=routes.group,
            enable_auto_commit=False,
            isolation_level="read_committed",
            auto_offset_reset="none",  # a reset would hide records that expired unread
            fetch_max_wait_ms=_FETCH_WAIT_MS,
            metadata_max_age_ms=_METADATA_AGE_MS,
            session_timeout_ms=int(settings.session_seconds * 1000),
            heartbeat_interval_ms=int(settings.session_seconds * 100),
            rebalance_timeout_ms=int((settings.drain_seconds + 10) * 1000),
            request_timeout_ms=int((settings.drain_seconds + 20) * 1000),
            # While the stream is held nothing polls. The stall deadline, not this one, must end that.
            max_poll_interval_ms=2**31 - 1,
        )

    async def run(self) -> None:
        await self._consumer.start()
        self.join()
        positions_due = 0.0
        while True:
            await self._open_assignment()
            share = self.backlog.share
            count = await self._poll(share)
            if time.monotonic() > positions_due:
                await self._queue_positions()
                positions_due = time.monotonic() + _POLL_SECONDS
            await asyncio.sleep(_GATHER_SECONDS if count < share else 0)

    def join(self) -> None:
        """Called again, it makes the group confirm or withdraw our partitions."""
        pattern = self._routes.pattern
        self._consumer.subscribe(self._routes.sources, pattern and pattern.pattern, listener=self)

    async def leave(self, drain_seconds: float) -> None:
        await self._end_assignment(drain_seconds)
        with suppress(asyncio.CancelledError):  # the client lets this escape from a fetch that is backing off
            await self._consumer.stop()

    def pause(self, assignment: Assignment, partition: TopicPartition, blockage: Blockage) -> None:
        """Reads no more of one partition while this assignment lasts."""
        assignment.paused[partition] = blockage
        if self._is_current(assignment):
            self._consumer.pause(partition)
        place = {"topic": partition.topic, "partition": partition.partition}
        log.error("a partition is paused", extra=place | blockage._asdict())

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
                if isinstance(error, KafkaError) and not is_transient(error):
                    raise
                self._telemetry.health.report("brokers", error)
                await asyncio.sleep(_POLL_SECONDS)

    async def _open(self, partitions: set[TopicPartition]) -> None:
        async with admin_clients(self._connection, self._target) as admins:
            targets = await prepare_targets(admins, self._routes, {source.topic for source in partitions})
        delivery = self._new_delivery(partitions, targets)
        try:
            # In this order: opening settles the previous owner's transaction, which moves the offsets.
            await delivery.open()
            commits = await self._consumer._coordinator.fetch_committed_offsets(list(partitions))
            self._check_vault({commit.metadata or "" for commit in commits.values()})
            delivery.committed = {partition: commit.offset for partition, commit in commits.items()}
            delivery.committed |= await self._consumer.beginning_offsets(list(partitions - commits.keys()))
            if self._unopened is partitions and self._consumer.assignment() == partitions:
                for partition, offset in delivery.committed.items():
                    self._consumer.seek(partition, offset)
                for partition, commit in commits.items():
                    if self._vault_id and commit.metadata != self._commit_metadata:
                        self.backlog.add(partition, [], commit.offset)  # commits it again, with this vault
                self._queued_up_to = dict(delivery.committed)
                self.assignment = Assignment(delivery, targets, self._settings.max_dead_letters)
                self._unopened = None
                self._telemetry.health.joined = True
                log.info("assigned", extra={"partitions": [f"{t}/{p}" for t, p in sorted(partitions)]})
        finally:
            if self.assignment is None:
                await delivery.close()

    def _check_vault(self, metadata: set[str]) -> None:
        others = {each for each in metadata if each.startswith(_VAULT)} - {self._commit_metadata}
        if others and self._vault_id not in (None, self._settings.accept_vault):
            raise ConfigError(
                f"the group {self._routes.group} has run with another vault: this one was emptied, or "
                "--vault or --namespace has changed. Restore it, or pass "
                f"--accept-vault {self._vault_id} and accept that people may get new surrogates"
            )

    def _new_delivery(self, partitions: set[TopicPartition], targets: Mapping[str, Target]) -> Delivery:
        compression, chosen = self._settings.compression, self._settings.exactly_once
        options = client_options(self._target or self._connection)
        chosen = False if self._target else chosen  # a transaction cannot span two clusters
        options["compression_type"] = None if compression == "none" else compression
        # Where the last record of a key wins, a late duplicate would undo an update or a delete.
        exactly_once = {p: targets[p.topic].compacted if chosen is None else chosen for p in partitions}
        return Delivery(self._consumer, self._routes.group, exactly_once, self._commit_metadata, options)

    async def _poll(self, most: int) -> int:
        """Until an assignment is open, what arrives is dropped. Opening it seeks the committed offsets."""
        assignment, full = self.assignment, self.backlog.full()
        wanted = self._queued_up_to.keys() - full if full else ()  # to the client, none means all
        if full and not wanted:
            await self.backlog.changed()
            return most
        try:
            timeout_ms = _POLL_SECONDS * 1000 if assignment and not full else 10
            fetched = await self._consumer.getmany(*wanted, timeout_ms=timeout_ms, max_records=most)
        except NoOffsetForPartitionError:
            if self._is_current(assignment):
                raise
            return 0
        except OffsetOutOfRangeError as error:
            await self._resume_at_earliest(assignment, error.args[0])
            return 0
        if not assignment or not self._is_current(assignment):
            return 0
        for partition, records in fetched.items():
            if isinstance(last := records[-1], CorruptBatch):
                self._queue(partition, records[:-1], last.offset)
                advice = "the batch there is corrupt. Move the group's offset past it"
                self.pause(assignment, partition, Blockage("corrupt", last.offset, advice))
            else:
                self._queue(partition, records, last.offset + 1)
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
        if self.assignment and partition not in self.assignment.paused:
            self.backlog.add(partition, records, next_offset)
            self._queued_up_to[partition] = next_offset

    def _is_current(self, assignment: Assignment | None) -> bool:
        # A change of subscription takes the consumer's assignment away before the listener hears of it.
        return (
            assignment is not None
            and assignment is self.assignment
            and self._consumer.assignment() == assignment.committed.keys()
        )
