"""Measures lag, names the partitions that wait, and gives up on a worker that gets nowhere."""

import asyncio
import time
from dataclasses import dataclass, field

from aiokafka import TopicPartition
from aiokafka.errors import KafkaError

from streamer.errors import Unavailable
from streamer.kafka.assignment import Assignment
from streamer.kafka.clients import diagnose
from streamer.kafka.consumer import GroupConsumer
from streamer.kafka.health import STALLED_SECONDS, Blockage
from streamer.kafka.settings import Connection
from streamer.kafka.telemetry import Telemetry

_INTERVAL_SECONDS = 1
_ANSWER_SECONDS = 5


@dataclass(slots=True)
class Activity:
    """What the pipeline is waiting for, in case no outage explains a stall."""

    scrubbing_since: list[float] = field(default_factory=list)  # for each batch in hand
    writing: bool = False

    def __str__(self) -> str:
        if self.scrubbing_since:
            return "a batch is still being scrubbed"
        if self.writing:
            return "the broker has not acknowledged a write"
        return "a fetch or a commit is not answered"


class Watchdog:
    def __init__(
        self,
        consumer: GroupConsumer,
        connection: Connection,
        telemetry: Telemetry,
        stall_seconds: float,
        record_seconds: float,
    ) -> None:
        self._consumer = consumer
        self._connection = connection
        self._telemetry = telemetry
        self._health = telemetry.health
        self._stall_seconds = stall_seconds
        self._record_seconds = record_seconds
        self._committed: dict[TopicPartition, int] = {}
        self._moved_at: dict[TopicPartition, float] = {}

    async def run(self, activity: Activity) -> None:
        while True:
            await asyncio.sleep(_INTERVAL_SECONDS)
            if assignment := self._consumer.assignment:
                self._note_progress(assignment, await self._measure_lag(assignment))
                self._telemetry.set_blocked(self._stalled(activity) | assignment.paused)
            else:
                self._moved_at = {}
                self._telemetry.set_lag({})
                self._telemetry.set_blocked({})
            # One lane may be stuck while the other moves. A record may use up its budget, however large.
            scrubbing = [time.monotonic() - since for since in activity.scrubbing_since]
            allowed = self._stall_seconds + (self._record_seconds if scrubbing else 0)
            if max([self._health.seconds_without_progress(), *scrubbing]) > allowed:
                cause = "; ".join(self._health.problems()) or activity
                raise Unavailable(f"no progress for {allowed:g} seconds: {cause}")

    async def _measure_lag(self, assignment: Assignment) -> dict[TopicPartition, int] | None:
        # Asked for afresh: what fetches report goes stale just when the stream is held.
        try:
            ends = await asyncio.wait_for(self._consumer.end_offsets(assignment.committed), _ANSWER_SECONDS)
        except (KafkaError, TimeoutError) as error:
            silence = Unavailable(f"no answer from the brokers ({type(error).__name__})")
            self._health.report("brokers", await diagnose(self._connection) or silence)
            return None
        self._health.recovered("brokers")
        lag = {partition: max(0, end - assignment.committed[partition]) for partition, end in ends.items()}
        self._telemetry.set_lag(lag)
        return lag

    def _note_progress(self, assignment: Assignment, lag: dict[TopicPartition, int] | None) -> None:
        before, self._committed = self._committed, dict(assignment.committed)
        moved = {p for p, offset in self._committed.items() if offset != before.get(p, offset)}
        idle = {p for p, offsets in (lag or {}).items() if not offsets or p in assignment.paused}
        if moved or (lag is not None and idle == lag.keys()):
            self._health.progressed()
        # While others move, a partition that waits for its turn is behind, but not stuck.
        well = moved | idle | set(self._consumer.backlog.waiting() if moved else ())
        now = time.monotonic()
        self._moved_at = {p: now if p in well else self._moved_at.get(p, now) for p in self._committed}

    def _stalled(self, activity: Activity) -> dict[TopicPartition, Blockage]:
        return {
            partition: Blockage("stalled", self._committed[partition], str(activity))
            for partition, moved_at in self._moved_at.items()
            if time.monotonic() - moved_at > STALLED_SECONDS
        }
