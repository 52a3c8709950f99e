"""The Faust app: batches go from the consumer through an agent, which scrubs them, to one writer.

Faust's own Kafka client is off. It commits offsets of records that were never delivered, and it costs more
for each record than scrubbing a log line does.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

import faust
from faust.app import BootStrategy

from streamer.errors import Unavailable
from streamer.kafka.assignment import Assignment
from streamer.kafka.backlog import LANES, Batch, Lane
from streamer.kafka.consumer import GroupConsumer
from streamer.kafka.delivery import Interrupted
from streamer.kafka.records import PartitionResult, RecordScrubber
from streamer.kafka.telemetry import Telemetry
from streamer.kafka.watchdog import Activity, Watchdog

log = logging.getLogger(__name__)

_COMMIT_SECONDS = 0.2
_LONGEST_RETRY_SECONDS = 2
_Stage = Callable[[], Awaitable[None]]


class _AgentsOnly(BootStrategy):
    enable_kafka = False
    enable_web = False
    enable_sensors = False


class _App(faust.App):
    BootStrategy = _AgentsOnly
    logger = logging.getLogger("faust")  # by default it would log as this module, which is trusted

    async def on_first_start(self) -> None:
        """Faust would make a data folder here. There are no tables to keep in it."""


@dataclass(slots=True)
class _Job:
    assignment: Assignment
    batch: Batch
    results: list[PartitionResult] = field(default_factory=list, repr=False)
    scrubbed: asyncio.Event = field(default_factory=asyncio.Event)


class Pipeline:
    """Any stage's error ends up in `failure`. A stage is never restarted, since that would not rewind it."""

    def __init__(
        self, consumer: GroupConsumer, records: RecordScrubber, telemetry: Telemetry, watchdog: Watchdog
    ) -> None:
        self.failure: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()
        self._consumer = consumer
        self._records = records
        self._telemetry = telemetry
        self._health = telemetry.health
        self._watchdog = watchdog
        self.activity = Activity()
        self._executor = ThreadPoolExecutor(len(LANES), "scrub")  # keeps the loop free for heartbeats
        self._scrubbed: asyncio.Queue[_Job] = asyncio.Queue(1)
        self._stages: list[asyncio.Task[None]] = []
        self._app = _App("streamer", store="memory://", loop=asyncio.get_running_loop())
        self._channels = [self._app.channel() for _ in LANES]
        for number, channel in enumerate(self._channels):
            self._app.agent(channel, name=f"scrub-{number}")(self._agent)

    async def start(self) -> None:
        await self._app.start()
        self._app.flow_control.resume()  # Faust waits for a rebalance of its own client to do this
        feeds = [partial(self._feed, *each) for each in zip(LANES, self._channels, strict=True)]
        watch = partial(self._watchdog.run, self.activity)
        stages: list[_Stage] = [self._consumer.run, *feeds, self._write, self._commit, watch]
        self._stages = [asyncio.create_task(self._guarded(stage)) for stage in stages]

    async def stop(self, drain_seconds: float) -> bool:
        """Returns whether a thread is left scrubbing."""
        self._stages[0].cancel()
        try:
            await self._consumer.leave(drain_seconds)
        finally:
            busy = bool(self.activity.scrubbing_since)
            for stage in self._stages:
                stage.cancel()
            await self._app.stop()
            self._executor.shutdown(wait=False)
        return busy

    async def _guarded(self, stage: _Stage) -> None:
        try:
            await stage()
        except (Exception, asyncio.CancelledError) as error:
            task = asyncio.current_task()
            if task and task.cancelling():
                raise  # by us. A cancellation that leaks out of the client is a failure like any other
            if not self.failure.done():
                self.failure.set_result(error)

    async def _feed(self, lane: Lane, channel: faust.ChannelT[_Job]) -> None:
        while True:
            batch = await self._consumer.backlog.take(lane)
            assignment = self._consumer.assignment
            assert assignment  # the backlog is emptied when an assignment ends
            assignment.batch_started()
            await channel.send(value=(job := _Job(assignment, batch)))
            await job.scrubbed.wait()  # never, after a failure, so no later batch passes this one
            self._consumer.backlog.release(batch)

    async def _agent(self, jobs: faust.StreamT[_Job]) -> None:
        async for job in jobs:
            await self._guarded(partial(self._scrub, job))

    async def _scrub(self, job: _Job) -> None:
        pause = 0.1
        while not job.assignment.ended:
            try:
                job.results = await self._scrub_in_thread(job)
                break
            except Unavailable as error:
                self._health.report("scrubber", error)
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_RETRY_SECONDS)
        self._health.recovered("scrubber")
        for result in job.results:
            if result.flood and job.assignment is self._consumer.assignment:
                self._consumer.pause(job.assignment, result.source, result.flood)
                self._consumer.backlog.discard(result.source)
        await self._scrubbed.put(job)
        job.scrubbed.set()

    async def _scrub_in_thread(self, job: _Job) -> list[PartitionResult]:
        self.activity.scrubbing_since.append(started := time.monotonic())
        try:
            results = await asyncio.get_running_loop().run_in_executor(
                self._executor, self._records.scrub, job.batch, job.assignment.targets, job.assignment.limits
            )
        finally:
            self.activity.scrubbing_since.remove(started)
        seconds = time.monotonic() - started
        self._telemetry.scrub_seconds.observe(seconds)
        self._consumer.backlog.record_duration(job.batch, seconds)
        return results

    async def _write(self) -> None:
        while True:
            job = await self._scrubbed.get()
            self.activity.writing = True
            try:
                if await job.assignment.finish_batch(job.results):
                    self._telemetry.delivered(job.batch, job.results)
            except Interrupted as error:
                log.warning("a write was interrupted; joining the group again", exc_info=error)
                if job.assignment is self._consumer.assignment:
                    self._consumer.join()
            self.activity.writing = False

    async def _commit(self) -> None:
        while True:
            await asyncio.sleep(_COMMIT_SECONDS)
            if assignment := self._consumer.assignment:
                await assignment.commit()
