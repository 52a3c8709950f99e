"""The partitions that are this worker's from one rebalance to the next."""

import asyncio
import logging
from collections.abc import Mapping

from aiokafka import TopicPartition

from streamer.kafka.dead_letters import DeadLetterLimit
from streamer.kafka.delivery import Delivery
from streamer.kafka.health import Blockage
from streamer.kafka.records import PartitionResult
from streamer.kafka.topics import Target

log = logging.getLogger(__name__)


class Assignment:
    """Once it has ended, its batches are dropped: the next owner reads them again from the last commit."""

    def __init__(self, delivery: Delivery, targets: Mapping[str, Target], max_dead_letters: int) -> None:
        self.targets = targets
        self.limits = {partition: DeadLetterLimit(max_dead_letters) for partition in delivery.committed}
        self.paused: dict[TopicPartition, Blockage] = {}
        self.ended = False
        self._delivery = delivery
        self._writing = asyncio.Lock()
        self._committing = asyncio.Lock()
        self._batches_in_flight = 0
        self._drained = asyncio.Event()
        self._drained.set()

    @property
    def committed(self) -> Mapping[TopicPartition, int]:
        return self._delivery.committed

    def batch_started(self) -> None:
        self._batches_in_flight += 1
        self._drained.clear()

    async def finish_batch(self, results: list[PartitionResult]) -> bool:
        """Whether they were delivered."""
        try:
            async with self._writing:
                if self.ended:
                    return False
                await self._delivery.deliver(results)
                return True
        except BaseException:
            self.ended = True  # no later batch may pass the one that failed
            raise
        finally:
            self._batches_in_flight -= 1
            if not self._batches_in_flight:
                self._drained.set()

    async def commit(self) -> None:
        async with self._committing:
            await self._delivery.commit()

    async def end(self, drain_seconds: float) -> None:
        try:
            async with asyncio.timeout(drain_seconds):
                await self._drained.wait()
        except TimeoutError:
            log.warning("leaving an unfinished batch to be read again")
        self.ended = True
        async with self._writing:
            try:
                await self.commit()
            finally:
                await self._delivery.close()
