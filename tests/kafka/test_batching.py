"""How records are cut into batches and chunks, and when rejections become a flood."""

import asyncio
import os
from types import SimpleNamespace

import pytest
from aiokafka import TopicPartition

from streamer.errors import ConfigError
from streamer.kafka.backlog import BATCH_RECORDS, Backlog
from streamer.kafka.dead_letters import DeadLetter, DeadLetterLimit
from streamer.kafka.produce_batch import ProduceBatch
from streamer.kafka.topics import Target

A, B = TopicPartition("raw", 0), TopicPartition("raw", 1)


def records(offsets, size=1):
    sizes = {"serialized_key_size": -1, "serialized_value_size": size - 1, "headers": ()}
    return [SimpleNamespace(offset=offset, **sizes) for offset in offsets]


def test_a_batch_commits_only_as_far_as_it_holds():
    backlog = Backlog()
    backlog.add(B, [], 9)
    backlog.add(A, records(range(0, 2 * BATCH_RECORDS + 4, 2)), 5000)
    first, second = asyncio.run(backlog.take()), asyncio.run(backlog.take())
    assert (first.count, first.next_offsets) == (BATCH_RECORDS, {B: 9, A: 2 * BATCH_RECORDS})
    assert (second.count, second.next_offsets) == (2, {A: 5000})


def test_batches_follow_the_scrubbers_pace():
    def settled_size(backlog, bytes_a_second):
        for _ in range(10):
            backlog.clear()
            backlog.add(A, records(range(2000), size=1000), 2000)
            batch = asyncio.run(backlog.take())
            backlog.record_duration(batch, batch.size / bytes_a_second)
        return batch.size

    backlog = Backlog()
    assert settled_size(backlog, 10_000_000) == 2_000_000
    assert settled_size(backlog, 10_000) == 40_000
    assert settled_size(backlog, 10_000_000) == 2_000_000


def test_a_record_larger_than_any_batch_goes_alone():
    backlog = Backlog()
    backlog.add(A, records([0, 1], size=50_000_000), 2)
    assert asyncio.run(backlog.take()).count == 1


def test_chunks_keep_order_and_fit_their_topic():
    output = ProduceBatch(Target(name="clean", max_bytes=1000), 0, "gzip")
    rows = [(n, None, os.urandom(200), ()) for n in range(10)]
    assert [output.add(row) for row in rows] == [None] * 10
    assert [len(chunk) for chunk in output.chunks] == [3, 3, 3, 1]
    assert [row for chunk in output.chunks for row in chunk] == rows


def test_a_long_record_is_judged_by_its_compressed_size_and_goes_alone():
    output = ProduceBatch(Target(name="clean", max_bytes=1000), 0, "gzip")
    verdicts = [output.add((1, None, value, ())) for value in (b"x", b"x" * 5000, os.urandom(5000), b"x")]
    assert verdicts == [None, None, "too_large_once_scrubbed", None]
    assert [len(chunk) for chunk in output.chunks] == [1, 1, 1]


def observe(guard, topic, outcomes):
    rejected = [(n, DeadLetter(topic, 0, n, "binary")) for n, mark in enumerate(outcomes) if mark == "x"]
    guard.observe(topic, len(outcomes), rejected)


def test_a_flood_is_more_than_half_of_one_topics_recent_records():
    guard = DeadLetterLimit(3)
    observe(guard, "mixed", "xxx..." * 50)
    observe(guard, "avro", "xxx")
    observe(guard, "mixed", "." * 100)
    with pytest.raises(ConfigError, match="flood of rejected records in avro"):
        observe(guard, "avro", ".x")


def test_a_limit_of_zero_stops_at_the_first_rejection():
    with pytest.raises(ConfigError):
        observe(DeadLetterLimit(0), "raw", "...x")
