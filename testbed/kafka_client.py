"""A blocking Kafka client for tests and benchmarks."""

import asyncio
import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from aiokafka.admin.config_resource import ConfigResource, ConfigResourceType

from testbed.server import wait_for


class Record(NamedTuple):
    value: bytes | None
    key: bytes | None = None
    partition: int = 0
    timestamp: int | None = None
    headers: Sequence[tuple[str, bytes | None]] = ()


def unique(prefix: str) -> str:
    return f"{prefix}-{uuid.uuid4().hex[:10]}"


async def send(producer: AIOKafkaProducer, topic: str, records: Iterable[Record]) -> None:
    by_partition = defaultdict(list)
    for record in records:
        by_partition[record.partition].append(record)

    async def send_partition(partition: int) -> None:
        batch = producer.create_batch()
        for value, key, _, timestamp, headers in by_partition[partition]:
            while batch.append(timestamp=timestamp, key=key, value=value, headers=list(headers)) is None:
                await (await producer.send_batch(batch, topic, partition=partition))
                batch = producer.create_batch()
        await (await producer.send_batch(batch, topic, partition=partition))

    await asyncio.gather(*map(send_partition, by_partition))


class Kafka:
    def __init__(self, brokers: str, replicas: int = 1) -> None:
        self.brokers = brokers
        self._replicas = replicas

    def admin(self, request):
        """`kafka.admin(lambda admin: admin.list_topics())`"""

        async def run():
            admin = AIOKafkaAdminClient(bootstrap_servers=self.brokers)
            try:
                await admin.start()
                return await request(admin)
            finally:
                await admin.close()

        return asyncio.run(run())

    def producer(self, **options) -> AIOKafkaProducer:
        options = {"enable_idempotence": True, "max_batch_size": 200_000, **options}
        return AIOKafkaProducer(bootstrap_servers=self.brokers, **options)

    @asynccontextmanager
    async def consumer(self, topic: str, isolation_level: str = "read_committed"):
        """Assigned every partition, from its start, in no group."""
        options = {
            "isolation_level": isolation_level,
            "auto_offset_reset": "earliest",
            "fetch_max_wait_ms": 50,
        }
        async with AIOKafkaConsumer(topic, bootstrap_servers=self.brokers, **options) as consumer:
            yield consumer

    def partitions(self) -> dict[str, int]:
        return {t["topic"]: len(t["partitions"]) for t in self.admin(lambda admin: admin.describe_topics())}

    def create(self, topic: str, partitions: int = 1, settings: dict[str, str] | None = None) -> str:
        new = NewTopic(topic, partitions, self._replicas, topic_configs=settings or {})
        response = self.admin(lambda admin: admin.create_topics([new]))
        assert response.topic_errors[0][1] == 0, response
        wait_for(lambda: topic in self.partitions(), "the new topic")
        return topic

    def settings(self, topic: str) -> dict[str, str]:
        resource = ConfigResource(ConfigResourceType.TOPIC, topic)
        (response,) = self.admin(lambda admin: admin.describe_configs([resource]))
        return {entry[0]: entry[1] for entry in response.resources[0][4]}

    def configure(self, topic: str, settings: dict[str, str]) -> None:
        resource = ConfigResource(ConfigResourceType.TOPIC, topic, configs=settings)
        self.admin(lambda admin: admin.alter_configs([resource]))
        wait_for(lambda: settings.items() <= self.settings(topic).items(), "the new settings")

    def produce(self, topic: str, records: Iterable[Record], **options) -> None:
        async def run():
            async with self.producer(**options) as producer:
                await send(producer, topic, records)

        asyncio.run(run())

    def ends(self, topic: str) -> dict[TopicPartition, int]:
        async def run():
            async with self.consumer(topic, "read_uncommitted") as consumer:
                return await consumer.end_offsets(list(consumer.assignment()))

        return asyncio.run(run())

    def committed(self, group: str) -> dict[TopicPartition, int]:
        offsets = self.admin(lambda admin: admin.list_consumer_group_offsets(group))
        return {partition: position.offset for partition, position in offsets.items()}

    def read(self, topic: str, isolation_level: str = "read_committed") -> list:
        """Everything in the topic, by partition and then offset. It waits for open transactions to end."""
        ends = self.ends(topic)

        async def run():
            records = []
            async with self.consumer(topic, isolation_level) as consumer:
                while [p for p, end in ends.items() if await consumer.position(p) < end]:
                    for fetched in (await consumer.getmany(timeout_ms=50)).values():
                        records += fetched
            return sorted(records, key=lambda record: (record.partition, record.offset))

        return asyncio.run(asyncio.wait_for(run(), 120))
