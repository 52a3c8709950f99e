"""Measures lag, and gives up on a worker that has work and gets nowhere, whatever the reason."""

import asyncio
from collections.abc import Callable, Mapping

from aiokafka import TopicPartition
from aiokafka.errors import KafkaError

from streamer.errors import Unavailable
from streamer.kafka.assignment import Assignment
from streamer.kafka.consumer import GroupConsumer
from streamer.kafka.telemetry import Telemetry

_INTERVAL_SECONDS = 1
_ANSWER_SECONDS = 5


async def watch(
    consumer: GroupConsumer, telemetry: Telemetry, stall_seconds: float, activity: Callable[[], str]
) -> None:
    """`activity` says what the worker is waiting for, in case no outage explains a stall."""
    health = telemetry.health
    committed_before: Mapping[TopicPartition, int] = {}
    while True:
        await asyncio.sleep(_INTERVAL_SECONDS)
        if assignment := consumer.assignment:
            idle = await _is_caught_up(consumer, assignment, telemetry)
            if idle or any(
                offset != committed_before.get(p, offset) for p, offset in assignment.committed.items()
            ):
                health.progressed()
            committed_before = dict(assignment.committed)
        else:
            telemetry.set_lag({})
        if health.seconds_without_progress() > stall_seconds:
            cause = "; ".join(health.problems()) or activity()
            raise Unavailable(f"no progress for {stall_seconds:g} seconds: {cause}")


async def _is_caught_up(consumer: GroupConsumer, assignment: Assignment, telemetry: Telemetry) -> bool:
    # Asked for afresh: what fetches report goes stale just when the stream is held.
    try:
        ends = await asyncio.wait_for(consumer.end_offsets(assignment.committed), _ANSWER_SECONDS)
    except (KafkaError, TimeoutError) as error:
        telemetry.health.report(
            "brokers", Unavailable(f"no answer from the brokers ({type(error).__name__})")
        )
        return False
    telemetry.health.recovered("brokers")
    lag = {partition: max(0, end - assignment.committed[partition]) for partition, end in ends.items()}
    telemetry.set_lag(lag)
    return not any(lag.values())
