"""What reaches the clean topic, on real Kafka and Redis with the real detector."""

import time

import pytest
from aiokafka import TopicPartition
from aiokafka.admin import NewPartitions, RecordsToDelete

from streamer import __version__
from streamer.detect.rules.validation import load_policy
from testbed.kafka_client import Record
from testbed.server import wait_for
from tests.support.traffic import AVRO, EMAIL, LINE, Traffic, planted_in

STAMP = ("pii-streamer", f"version={__version__}; policy={load_policy(None).digest}".encode())


def test_two_workers_give_a_person_one_surrogate_in_every_partition(stream):
    traffic = Traffic(stream)
    workers = [stream.start("--cores", "2"), stream.start()]
    stream.wait_sharing(*workers)
    traffic.send(2000)
    stream.wait_caught_up(workers[0])
    traffic.audit(duplicates_allowed=False)
    assert [worker.metric("streamer_records_total") for worker in workers] == [1000, 1000]
    assert [worker.terminate() for worker in workers] == [0, 0]


def test_a_record_keeps_all_but_its_personal_data(stream):
    stream.kafka.create(stream.source, 3)
    past = int(time.time() * 1000) - 86_400_000
    headers = [
        ("content-type", b"application/json"),
        ("cc", EMAIL),
        ("cc", None),
        ("cc", b""),
        ("customer_name", b"Thessaly Quillfeather"),
        ("binary", AVRO),
        (EMAIL.decode(), b"1"),
    ]
    records = [
        Record(b'{"to": "%s", "n": 1}' % EMAIL, b"order-17", 2, past, headers),
        Record(None, EMAIL, 2, past - 5, [("cc", EMAIL)]),
        Record(None, None, 2, past + 1),
        Record(b"", b"", 2, past + 2),
        Record(LINE, EMAIL, 0, past + 3),
    ]
    stream.kafka.produce(stream.source, records)
    stream.wait_caught_up(stream.start("--mode", "redact", variables={"STREAMER_VAULT": ""}))

    line, message, tombstone, nothing, empty = clean = stream.kafka.read(stream.target)
    assert [(r.partition, r.timestamp - past) for r in clean] == [(0, 3), (2, 0), (2, -5), (2, 1), (2, 2)]
    assert (message.key, message.value) == (b"order-17", b'{"to": "[EMAIL]", "n": 1}')
    assert message.headers[:5] == (
        ("content-type", b"application/json"),
        ("cc", b"[EMAIL]"),
        ("cc", None),
        ("cc", b""),
        ("customer_name", b"[PERSON]"),
    )
    assert message.headers[len(headers) :] == (STAMP,)
    assert (tombstone.key, tombstone.value, tombstone.headers) == (
        line.key,
        None,
        (("cc", b"[EMAIL]"), STAMP),
    )
    assert (nothing.key, nothing.value, empty.key, empty.value, line.value) == (None, None, b"", b"", LINE)
    assert planted_in(repr(clean)) == []
    assert stream.read_dead_letters() == []


def test_the_log_a_metric_and_each_record_name_the_version_and_the_policy(stream, policy_file):
    policy = policy_file("types: {EMAIL: mask}")
    build = {"version": __version__, "policy": load_policy(policy).digest}
    stream.kafka.create(stream.source)
    stream.kafka.produce(stream.source, [Record(LINE, headers=[("pii-streamer", b"forged")])])
    worker = stream.start("--policy", str(policy))
    stream.wait_caught_up(worker)
    assert build.items() <= worker.wait_event("started").items()
    assert worker.metric("streamer_build_info", **build) == 1
    (record,) = stream.kafka.read(stream.target)
    assert record.headers == (
        ("pii-streamer", "version={version}; policy={policy}".format(**build).encode()),
    )
    assert record.headers != (STAMP,)


def test_logins_and_phone_numbers_in_keys_do_not_reach_the_clean_topic(stream):
    stream.kafka.create(stream.source)
    stream.kafka.produce(
        stream.source, [Record(LINE, key) for key in (b"ines.roth", b"iroth", b"4155550132")]
    )
    stream.wait_caught_up(stream.start())
    assert [record.key[:4] for record in stream.kafka.read(stream.target)] == [b"pii-"] * 3


def test_what_is_made_from_a_short_lived_topic_does_not_expire(stream):
    short_lived = {"retention.ms": "3600000", "retention.bytes": "9000000", "segment.ms": "60000"}
    stream.kafka.create(stream.source, 1, short_lived)
    stream.start().wait_event("started")
    for topic in (stream.target, stream.dead_letters):
        settings = stream.kafka.settings(topic)
        assert (settings["retention.ms"], settings["retention.bytes"]) == ("-1", "-1")
        assert settings["segment.ms"] != short_lived["segment.ms"]


def test_all_four_codecs_are_read_and_written(new_stream):
    codecs = ("gzip", "snappy", "lz4", "zstd")
    streams = {codec: new_stream() for codec in codecs}
    for written, stream in streams.items():
        # Only compressed does the long record fit its topic.
        stream.kafka.create(stream.source, 1, {"max.message.bytes": "5000"})
        for read in codecs:
            stream.kafka.produce(stream.source, [Record(LINE + b" " * 20_000 + EMAIL)], compression_type=read)
        stream.start("--compression", written, "--mode", "redact")
    for stream in streams.values():
        stream.wait_caught_up(stream.workers[0])
        assert [r.value for r in stream.kafka.read(stream.target)] == [LINE + b" " * 20_000 + b"[EMAIL]"] * 4


def test_several_sources_get_clean_topics_that_match_them(stream):
    kafka, name = stream.kafka, stream.group
    settings = {
        "cleanup.policy": "compact",
        "min.compaction.lag.ms": "123456789",
        "max.message.bytes": "4000000",
    }
    kafka.create(f"{name}.a", 5, {**settings, "message.timestamp.type": "LogAppendTime"})
    kafka.create(f"{name}.b", 3)
    kafka.create(f"{name}.clean-b", 1)
    kafka.produce(f"{name}.a", [Record(LINE, b"1", 4)])
    kafka.produce(f"{name}.b", [Record(LINE, b"2", 2)])
    worker = stream.start("--source", f"{name}.a,{name}.b", "--target", f"{name}.clean-a,{name}.clean-b")
    for source, count in (("a", 5), ("b", 3)):
        stream.wait_caught_up(worker, f"{name}.{source}")
        (raw,), (clean,) = kafka.read(f"{name}.{source}"), kafka.read(f"{name}.clean-{source}")
        assert (clean.partition, clean.key, clean.timestamp) == (raw.partition, raw.key, raw.timestamp)
        assert kafka.partitions()[f"{name}.clean-{source}"] == count
    assert settings.items() <= kafka.settings(f"{name}.clean-a").items()


def test_a_pattern_follows_new_topics_and_new_partitions(stream):
    kafka, name = stream.kafka, stream.group
    options = ("--source-pattern", rf"{name}\.raw\.(\w+)", "--target", f"{name}.clean.{{1}}")
    worker = stream.start(*options, variables={"STREAMER_SOURCE": ""})
    worker.wait_ready()
    kafka.create(f"{name}.raw.web.old", 1)  # matches only in part
    source = kafka.create(f"{name}.raw.web", 1)
    kafka.produce(source, [Record(LINE)])
    stream.wait_caught_up(worker, source)

    kafka.admin(lambda admin: admin.create_partitions({source: NewPartitions(3)}))
    wait_for(lambda: kafka.partitions()[source] == 3, "the new partitions")
    kafka.produce(source, [Record(LINE, partition=2)])
    stream.wait_caught_up(worker, source)
    assert {record.partition for record in kafka.read(f"{name}.clean.web")} == {0, 2}
    assert {partition.topic for partition in stream.committed()} == {source}


@pytest.mark.parametrize("options", [[], ["--exactly-once"]], ids=["at least once", "exactly once"])
def test_records_that_cannot_be_passed_on_leave_a_note_and_the_stream_goes_on(stream, options):
    stream.kafka.create(stream.source, 2, {"max.message.bytes": "50000000"})
    limits = {"max.message.bytes": "2000", "message.timestamp.before.max.ms": "3600000"}
    stream.kafka.create(stream.target, 2, {**limits, "cleanup.policy": "compact"})
    records = [
        Record(LINE, b"1"),
        Record(AVRO, EMAIL),
        Record(EMAIL + b" " * 20_000_000, b"2"),
        Record(b"a@b.co " * 250, b"3"),  # it fits the clean topic until each becomes [EMAIL]
        Record(LINE, None),
        Record(LINE, b"4", timestamp=1000),
        Record(LINE, b"5"),
    ]
    stream.kafka.produce(stream.source, [record._replace(partition=1) for record in records])
    worker = stream.start("--mode", "redact", "--compression", "none", *options)
    stream.wait_caught_up(worker)

    assert [record.key for record in stream.kafka.read(stream.target)] == [b"1", b"5"]
    reasons = ["binary", "too_large", "too_large_once_scrubbed", "no_key", "timestamp"]
    assert stream.read_dead_letters() == [
        {"topic": stream.source, "partition": 1, "offset": offset, "reason": reason}
        for offset, reason in enumerate(reasons, 1)
    ]
    assert planted_in(repr(stream.kafka.read(stream.dead_letters))) == []
    worker.wait_until(lambda: worker.metric("streamer_dead_letters_total") == 5, "the metric")


def test_records_that_expired_unread_are_reported(stream):
    stream.kafka.create(stream.source)
    stream.kafka.produce(stream.source, [Record(LINE)] * 2)
    first = stream.start()
    stream.wait_caught_up(first)
    first.terminate()
    stream.kafka.produce(stream.source, [Record(LINE)] * 8)
    deletion = {TopicPartition(stream.source, 0): RecordsToDelete(before_offset=7)}
    stream.kafka.admin(lambda admin: admin.delete_records(deletion))

    second = stream.start()
    stream.wait_caught_up(second)
    assert second.metric("streamer_expired_offsets_total") == 5
    assert second.events("the next offset is gone")[0]["level"] == "error"
    assert len(stream.kafka.read(stream.target)) == 5


def test_tenants_do_not_share_surrogates_or_key_tokens(new_stream):
    first, second = new_stream(), new_stream()
    second.variables["STREAMER_KEY"] = first.variables["STREAMER_KEY"]
    for stream in (first, second):
        stream.kafka.create(stream.source)
        stream.kafka.produce(stream.source, [Record(EMAIL, EMAIL)])
        stream.start()
    for stream in (first, second):
        stream.wait_caught_up(stream.workers[0])
    (one,), (other,) = first.kafka.read(first.target), second.kafka.read(second.target)
    assert len({EMAIL, one.key, other.key, one.value, other.value}) == 5
