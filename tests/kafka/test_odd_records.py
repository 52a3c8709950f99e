"""No record, and no run of records, stops more than its own partition."""

import asyncio
from pathlib import Path

import pytest
from aiokafka import TopicPartition
from aiokafka.producer import message_accumulator
from aiokafka.record.default_records import _DefaultRecordBatchBuilderPy

from streamer.errors import ConfigError
from streamer.kafka.backlog import LARGE_RECORD_BYTES
from streamer.kafka.sample import sample_topic
from streamer.kafka.settings import Connection
from testbed.kafka_client import Kafka, Record, send
from testbed.kafka_server import KafkaServer
from testbed.server import wait_for
from tests.support.faulty_streamer import FAULTY_STREAMER
from tests.support.traffic import AVRO, EMAIL, LINE, planted_in


@pytest.fixture(scope="module")
def broker():
    """Its own, since two tests need its files."""
    with KafkaServer() as server:
        yield server


@pytest.fixture(scope="module")
def kafka(broker):
    return Kafka(broker.brokers)


def wait_committed(stream, worker, *offsets):
    wanted = {TopicPartition(stream.source, partition): offset for partition, offset in enumerate(offsets)}
    worker.wait_event("assigned")
    worker.wait_until(lambda: stream.committed() == wanted, f"the offsets {offsets}")


def assert_blocked(stream, worker, offset, reason):
    """Partition 0 waits and says so, while partition 1 goes on."""
    labels = {"partition": "0", "reason": reason}
    worker.wait_until(lambda: worker.metric("streamer_blocked", **labels), "the metric")
    status, page = worker.get("/ready")
    assert status == 503
    assert f"{stream.source}/0 waits at offset {offset}" in page
    stream.kafka.produce(stream.source, [Record(LINE, partition=partition) for partition in (0, 1, 1)])
    wait_committed(stream, worker, offset, 2)


def test_a_flood_of_rejections_holds_its_own_partition_alone(stream):
    stream.kafka.create(stream.source, 2)
    stream.kafka.produce(stream.source, [Record(LINE)] * 7 + [Record(AVRO)] * 300)
    worker = stream.start()
    assert_blocked(stream, worker, 7, "flood")
    worker.wait_until(lambda: worker.metric("streamer_lag") == 301, "the lag")
    assert worker.metric("streamer_records_total") == 9
    assert worker.terminate() == 0
    assert stream.read_dead_letters() == []

    stream.wait_caught_up(stream.start("--max-dead-letters", "300"))
    assert len(stream.read_dead_letters()) == 300
    assert len(stream.kafka.read(stream.target)) == 10


def test_a_record_past_its_budget_becomes_a_dead_letter(stream, policy_file):
    policy = policy_file("limits: {max_message_seconds: 3}")
    records = [Record(LINE), Record(b"spin"), Record(LINE), Record(b"swell"), Record(b"die")]
    records += [Record(LINE, headers=[(f"h{n}", b"1") for n in range(1001)]), Record(EMAIL)]
    stream.kafka.create(stream.source)
    stream.kafka.produce(stream.source, records)
    worker = stream.start("--mode", "redact", "--policy", str(policy), program=FAULTY_STREAMER)
    stream.wait_caught_up(worker)
    letters = [(letter["offset"], letter["reason"]) for letter in stream.read_dead_letters()]
    assert letters == [(1, "too_slow"), (3, "too_large"), (4, "crashed"), (5, "too_large")]
    assert [record.value for record in stream.kafka.read(stream.target)] == [LINE, LINE, b"[EMAIL]"]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def test_a_slow_record_holds_its_own_partition_alone_and_its_child_ends_with_the_worker(stream):
    stream.kafka.create(stream.source, 2)
    stream.kafka.produce(stream.source, [Record(LINE), Record(b"hang" + b" ." * LARGE_RECORD_BYTES)])
    worker = stream.start("--drain-seconds", "0", program=FAULTY_STREAMER)
    assert_blocked(stream, worker, 1, "stalled")
    child = (worker.folder / "hanging-child").read_text()
    assert is_running(child)
    assert worker.terminate() == 0
    wait_for(lambda: not is_running(child), "the child to end")
    assert stream.read_dead_letters() == []


def segments(broker, topic):
    return sorted((broker.folder / "data" / f"{topic}-0").glob("*.log"))


def test_a_corrupt_batch_holds_its_own_partition_alone(stream, broker):
    stream.kafka.create(stream.source, 2)
    stream.kafka.produce(stream.source, [Record(LINE)] * 3)
    stream.kafka.produce(stream.source, [Record(EMAIL)])
    (segment,) = segments(broker, stream.source)
    with segment.open("r+b") as file:
        file.seek(segment.read_bytes().index(EMAIL))
        file.write(b"?")
    worker = stream.start()
    assert_blocked(stream, worker, 3, "corrupt")
    assert len(stream.kafka.read(stream.target)) == 5
    with pytest.raises(ConfigError, match="corrupt at offset 3"):
        sample_topic(Connection(brokers=broker.brokers), stream.source, 100)


@pytest.mark.parametrize("compression", [None, "lz4"])
def test_a_header_name_that_is_not_utf_8_becomes_a_token(stream, monkeypatch, compression):
    class Latin1Name(str):
        def encode(self, _):
            return super().encode("latin-1")

    # The compiled builder would encode the name itself.
    monkeypatch.setattr(message_accumulator, "DefaultRecordBatchBuilder", _DefaultRecordBatchBuilderPy)
    names = ["before", Latin1Name(f"\xff{EMAIL.decode()}"), "after"]
    stream.kafka.create(stream.source)
    records = [Record(LINE, b"%d" % n, headers=[(name, b"1")]) for n, name in enumerate(names)]
    stream.kafka.produce(stream.source, records, compression_type=compression)
    stream.wait_caught_up(stream.start())
    clean = stream.kafka.read(stream.target)
    assert [(record.key, record.value) for record in clean] == [(b"0", LINE), (b"1", LINE), (b"2", LINE)]
    assert [record.headers[0][0][:4] for record in clean] == ["befo", "pii-", "afte"]
    assert planted_in(repr(clean) + stream.workers[0].output) == []


def has_empty_marker(segment: bytes) -> bool:
    position = 0
    while len(header := segment[position : position + 61]) == 61:
        is_control, count = header[22] & 0x20, int.from_bytes(header[57:])
        if is_control and not count:
            return True
        position += 12 + int.from_bytes(header[8:12])
    return False


def test_a_transaction_marker_that_compaction_has_emptied_is_passed(stream, broker):
    eager = {"segment.ms": "100", "min.cleanable.dirty.ratio": "0", "delete.retention.ms": "1"}
    stream.kafka.create(stream.source, 1, {"cleanup.policy": "compact", **eager})

    async def fence_a_transaction():
        """The cleaner keeps such a marker's batch, since nothing else holds the producer's new epoch."""
        async with stream.kafka.producer(transactional_id=stream.group) as producer:
            await producer.begin_transaction()
            await send(producer, stream.source, [Record(b"aborted", b"1")])
            async with stream.kafka.producer(transactional_id=stream.group):
                pass

    def overwritten_and_cleaned():
        stream.kafka.produce(stream.source, [Record(LINE, b"1")])
        try:
            return any(has_empty_marker(path.read_bytes()) for path in segments(broker, stream.source))
        except FileNotFoundError:  # the cleaner is swapping it
            return False

    asyncio.run(fence_a_transaction())
    wait_for(overwritten_and_cleaned, "an empty marker")
    stream.wait_caught_up(stream.start())
    assert stream.kafka.read(stream.target)[-1].value == LINE
