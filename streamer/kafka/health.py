"""Whether the worker is getting anywhere, and if not, why."""

import logging
import time
from typing import Literal, NamedTuple

from aiokafka import TopicPartition

from streamer.kafka.logs import describe

log = logging.getLogger(__name__)


# Work that has not moved for this long makes the worker unready. A batch is meant to take a few seconds.
STALLED_SECONDS = 15


class Blockage(NamedTuple):
    """Why one partition does not move, and where it stands."""

    reason: Literal["flood", "corrupt", "stalled"]
    offset: int
    detail: str


class Health:
    def __init__(self) -> None:
        self.joined = False
        self.blocked: dict[TopicPartition, Blockage] = {}
        self._outages: dict[str, str] = {}
        self._progress_at = time.monotonic()

    def report(self, service: str, error: BaseException) -> None:
        if service not in self._outages:
            log.warning("holding the stream", extra={"service": service, "error": describe(error)})
        self._outages[service] = describe(error)

    def recovered(self, service: str) -> None:
        if self._outages.pop(service, None):
            log.info("recovered", extra={"service": service})

    def progressed(self) -> None:
        """Offsets were committed, or there is nothing to do."""
        self._progress_at = time.monotonic()

    def seconds_without_progress(self) -> float:
        return time.monotonic() - self._progress_at

    def problems(self) -> list[str]:
        """Empty when the worker is ready."""
        problems = [f"{service}: {cause}" for service, cause in self._outages.items()]
        problems += [
            f"{topic}/{partition} waits at offset {blockage.offset}: {blockage.detail}"
            for (topic, partition), blockage in sorted(self.blocked.items())
        ]
        return problems if self.joined else [*problems, "not in the consumer group"]
