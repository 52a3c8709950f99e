"""Reading a few records of a topic, for a preview. It joins no group, commits nothing and creates nothing."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import KafkaError

from streamer.errors import ConfigError, Unavailable
from streamer.kafka.clients import admin_client, client_options
from streamer.kafka.logs import silence_libraries
from streamer.kafka.patches import CorruptBatch
from streamer.kafka.produce_batch import Header
from streamer.kafka.settings import Connection
from streamer.kafka.topics import list_topics

_TIMEOUT_SECONDS = 120


@dataclass(frozen=True, slots=True)
class SampledRecord:
    partition: int
    offset: int
    key: bytes | None = field(repr=False)
    value: bytes | None = field(repr=False)  # None for a tombstone
    headers: Sequence[Header] = field(repr=False)
    timestamp: int | None


def sample_topic(connection: Connection, topic: str, limit: int) -> list[SampledRecord]:
    """Up to `limit` of the newest committed records, spread over the partitions, in partition order."""
    silence_libraries()
    try:
        return asyncio.run(asyncio.wait_for(_sample(connection, topic, limit), _TIMEOUT_SECONDS))
    except (KafkaError, TimeoutError) as error:
        raise Unavailable(f"cannot read {topic} ({type(error).__name__})") from None


async def _sample(connection: Connection, topic: str, limit: int) -> list[SampledRecord]:
    async with admin_client(connection) as admin:
        layout = (await list_topics(admin)).get(topic)
    if layout is None:
        raise ConfigError(f"{topic} does not exist, or this client may not see it")
    partitions = [TopicPartition(topic, number) for number in range(layout.partitions)]
    records: list[SampledRecord] = []
    async with AIOKafkaConsumer(
        **client_options(connection),
        isolation_level="read_committed",
        auto_offset_reset="earliest",
        fetch_max_wait_ms=50,
    ) as consumer:
        consumer.assign(partitions)
        first = await consumer.beginning_offsets(partitions)
        unread_end = await consumer.end_offsets(partitions)
        # Compaction and transactions leave offsets with no record, so step back in ever longer strides.
        step = max(1, limit // len(partitions))
        while len(records) < limit and (unread := [p for p in partitions if unread_end[p] > first[p]]):
            stretches = {p: range(max(first[p], unread_end[p] - step), unread_end[p]) for p in unread}
            found = await _read(consumer, stretches)
            records += sorted(found, key=lambda r: unread_end[TopicPartition(topic, r.partition)] - r.offset)
            step *= 2
            unread_end |= {partition: offsets.start for partition, offsets in stretches.items()}
    return sorted(records[:limit], key=lambda record: (record.partition, record.offset))


async def _read(consumer: AIOKafkaConsumer, stretches: Mapping[TopicPartition, range]) -> list[SampledRecord]:
    records = []
    for partition, offsets in stretches.items():
        consumer.seek(partition, offsets.start)
    while waiting := [p for p, offsets in stretches.items() if await consumer.position(p) < offsets.stop]:
        for partition, fetched in (await consumer.getmany(*waiting, timeout_ms=100)).items():
            if isinstance(last := fetched[-1], CorruptBatch):
                raise ConfigError(
                    f"{partition.topic}/{partition.partition} is corrupt at offset {last.offset}"
                )
            records += [
                SampledRecord(
                    record.partition,
                    record.offset,
                    record.key,
                    record.value,
                    record.headers,
                    record.timestamp,
                )
                for record in fetched
                if record.offset in stretches[partition]
            ]
    return records
