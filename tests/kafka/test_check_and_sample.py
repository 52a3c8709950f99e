"""Looking at a cluster without changing it."""

import asyncio

import pytest

from streamer.errors import ConfigError
from streamer.kafka.check import check_kafka
from streamer.kafka.routes import Routes
from streamer.kafka.sample import sample_topic
from streamer.kafka.settings import Connection
from testbed.kafka_client import Kafka, Record, send, unique
from testbed.kafka_server import KafkaServer
from testbed.server import free_port


@pytest.fixture(scope="module")
def kafka():
    """A broker that creates any topic that a client so much as asks about."""
    with KafkaServer({"auto.create.topics.enable": "true"}) as server:
        yield Kafka(server.brokers)


@pytest.fixture
def connection(kafka):
    return Connection(brokers=kafka.brokers)


def test_check_says_what_is_missing_and_what_will_be_created(kafka, connection):
    kafka.create("orders", 3)
    outcomes = list(check_kafka(connection, Routes.of(["orders", "ordres"])))
    assert (True, "orders.clean will be created with 3 partitions") in outcomes
    assert [text.split()[0] for ok, text in outcomes if not ok] == ["ordres"]
    assert not {"orders.clean", "ordres"} & kafka.partitions().keys()


def test_check_finds_a_loop_that_only_the_real_topics_show(kafka, connection):
    kafka.create("logs.web")
    ok, text = list(check_kafka(connection, Routes.of(pattern=r"logs\..*")))[-1]
    assert not ok
    assert "its own output" in text


def test_check_reports_brokers_that_do_not_answer():
    ((ok, text),) = check_kafka(Connection(brokers=f"127.0.0.1:{free_port()}"))
    assert not ok
    assert "check --brokers" in text


def test_a_sample_is_the_newest_records_of_every_partition(kafka, connection):
    topic = kafka.create(unique("sample"), 3)
    kafka.produce(topic, [Record(b"v%d" % n, b"k", n % 2) for n in range(100)])
    sample = sample_topic(connection, topic, 6)
    assert [(r.partition, r.offset) for r in sample] == [
        (p, offset) for p in (0, 1) for offset in (47, 48, 49)
    ]
    assert (sample[-1].key, sample[-1].value) == (b"k", b"v99")
    assert "v99" not in repr(sample)
    assert len(sample_topic(connection, topic, 1000)) == 100
    assert kafka.admin(lambda admin: admin.list_consumer_groups()) == []


def test_a_sample_looks_past_aborted_transactions(kafka, connection):
    topic = kafka.create(unique("sample"))
    assert sample_topic(connection, topic, 5) == []
    kafka.produce(topic, [Record(b"kept")] * 10)

    async def abort():
        async with kafka.producer(transactional_id=topic) as producer:
            await producer.begin_transaction()
            await send(producer, topic, [Record(b"aborted")] * 500)
            await producer.abort_transaction()

    asyncio.run(abort())
    assert [record.value for record in sample_topic(connection, topic, 5)] == [b"kept"] * 5


def test_sampling_a_missing_topic_does_not_create_it(kafka, connection):
    with pytest.raises(ConfigError, match="does not exist"):
        sample_topic(connection, "mistyped", 5)
    assert "mistyped" not in kafka.partitions()
