"""The Faust app: batches go from the consumer through one agent, which scrubs them, to one writer.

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
from streamer.kafka.backlog import Batch
from streamer.kafka.consumer import GroupConsumer
from streamer.kafka.delivery import Fenced
from streamer.kafka.records import PartitionResult, RecordScrubber
from streamer.kafka.telemetry import Telemetry
from streamer.kafka.watchdog import watch

log = logging.getLogger(__name__)

_COMMIT_SECONDS = 0.2
_LONGEST_RETRY_SECONDS = 2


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


class Pipeline:
    """Any stage's error ends up in `failure`. A stage is never restarted, since that would not rewind it."""

    def __init__(
        self, consumer: GroupConsumer, records: RecordScrubber, telemetry: Telemetry, stall_seconds: float
    ) -> None:
        self.failure: asyncio.Future[BaseException] = asyncio.get_running_loop().create_future()
        self._consumer = consumer
        self._records = records
        self._telemetry = telemetry
        self._health = telemetry.health
        self._stall_seconds = stall_seconds
        # One thread keeps each conversation in order, and the loop free for heartbeats.
        self._executor = ThreadPoolExecutor(1, "scrub")
        self._scrubber_free = asyncio.Semaphore()
        self._scrubbed: asyncio.Queue[_Job] = asyncio.Queue(1)
        self.scrubbing = self._writing = False
        self._stages: list[asyncio.Task[None]] = []
        self._app = _App("streamer", store="memory://", loop=asyncio.get_running_loop())
        self._batches = self._app.channel()
        self._app.agent(self._batches, name="scrub")(self._agent)

    async def start(self) -> None:
        await self._app.start()
        self._app.flow_control.resume()  # Faust waits for a rebalance of its own client to do this
        stages = (self._consumer.run, self._feed, self._write, self._commit, self._watch)
        self._stages = [asyncio.create_task(self._guarded(stage)) for stage in stages]

    async def stop(self, drain_seconds: float) -> None:
        self._stages[0].cancel()
        try:
            await self._consumer.leave(drain_seconds)
        finally:
            for stage in self._stages:
                stage.cancel()
            await self._app.stop()
            self._executor.shutdown(wait=False)

    async def _guarded(self, stage: Callable[[], Awaitable[None]]) -> None:
        try:
            await stage()
        except (Exception, asyncio.CancelledError) as error:
            task = asyncio.current_task()
            if task and task.cancelling():
                raise  # by us. A cancellation that leaks out of the client is a failure like any other
            if not self.failure.done():
                self.failure.set_result(error)

    async def _feed(self) -> None:
        while True:
            await self._scrubber_free.acquire()
            batch = await self._consumer.backlog.take()
            assignment = self._consumer.assignment
            assert assignment  # the backlog is emptied when an assignment ends
            assignment.batch_started()
            await self._batches.send(value=_Job(assignment, batch))

    async def _agent(self, jobs: faust.StreamT[_Job]) -> None:
        async for job in jobs:
            self.scrubbing = True
            await self._guarded(partial(self._scrub, job))
            self.scrubbing = False

    async def _scrub(self, job: _Job) -> None:
        pause = 0.1
        while not job.assignment.ended:
            started = time.monotonic()
            try:
                job.results = await asyncio.get_running_loop().run_in_executor(
                    self._executor, self._records.scrub, job.batch, job.assignment.targets
                )
            except Unavailable as error:
                self._health.report("scrubber", error)
                await asyncio.sleep(pause)
                pause = min(2 * pause, _LONGEST_RETRY_SECONDS)
            else:
                seconds = time.monotonic() - started
                self._telemetry.scrub_seconds.observe(seconds)
                self._consumer.backlog.record_duration(job.batch, seconds)
                break
        self._health.recovered("scrubber")
        await self._scrubbed.put(job)
        self._scrubber_free.release()  # not reached after a failure, so no later batch starts

    async def _write(self) -> None:
        while True:
            job = await self._scrubbed.get()
            self._writing = True
            try:
                if await job.assignment.finish_batch(job.results):
                    self._telemetry.delivered(job.batch, job.results)
            except Fenced:
                log.warning("a transaction was fenced; asking the group which partitions are ours")
                if job.assignment is self._consumer.assignment:
                    self._consumer.join()
            self._writing = False

    async def _commit(self) -> None:
        while True:
            await asyncio.sleep(_COMMIT_SECONDS)
            if assignment := self._consumer.assignment:
                await assignment.commit()

    async def _watch(self) -> None:
        await watch(self._consumer, self._telemetry, self._stall_seconds, self._activity)

    def _activity(self) -> str:
        if self._writing:
            return "the broker has not acknowledged a write"
        return "a batch is still being scrubbed" if self.scrubbing else "a fetch or a commit is not answered"
