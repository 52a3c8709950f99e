"""How records are cut into batches and chunks, and when rejections become a flood."""

import asyncio
import os
from types import SimpleNamespace

from aiokafka import TopicPartition

from streamer.kafka.backlog import BATCH_RECORDS, LARGE_RECORD_BYTES, Backlog
from streamer.kafka.dead_letters import DeadLetterLimit
from streamer.kafka.produce_batch import ProduceBatch
from streamer.kafka.topics import Target

A, B, C = (TopicPartition("raw", number) for number in range(3))


def records(offsets, size=1):
    sizes = {"serialized_key_size": -1, "serialized_value_size": size - 1, "headers": ()}
    return [SimpleNamespace(offset=offset, **sizes) for offset in offsets]


def take(backlog, lane="small"):
    batch = asyncio.run(backlog.take(lane))
    backlog.release(batch)
    return batch


def test_a_batch_commits_only_as_far_as_it_holds():
    backlog = Backlog()
    backlog.add(B, [], 9)
    backlog.add(A, records(range(0, 2 * BATCH_RECORDS + 4, 2)), 5000)
    assert [(batch.count, batch.next_offsets) for batch in [take(backlog) for _ in range(3)]] == [
        (0, {B: 9}),
        (BATCH_RECORDS, {A: 2 * BATCH_RECORDS}),
        (2, {A: 5000}),
    ]


def test_two_batches_share_the_partitions():
    backlog = Backlog()
    for partition in (A, B, C):
        backlog.add(partition, records([0]), 1)
    first = asyncio.run(backlog.take("small"))
    backlog.add(A, records([1]), 2)
    assert [list(first.records), list(take(backlog).records)] == [[A, B], [C]]


def test_batches_follow_the_scrubbers_pace():
    def settled_size(backlog, bytes_a_second):
        for _ in range(10):
            backlog.clear()
            backlog.add(A, records(range(2000), size=1000), 2000)
            batch = take(backlog)
            backlog.record_duration(batch, batch.size / bytes_a_second)
        return batch.size

    backlog = Backlog()
    assert settled_size(backlog, 10_000_000) == 2_000_000
    assert settled_size(backlog, 10_000) == 40_000
    assert settled_size(backlog, 10_000_000) == 2_000_000


def test_a_record_larger_than_any_batch_goes_alone():
    backlog = Backlog()
    backlog.add(A, records([0, 1], size=50_000_000), 2)
    assert take(backlog, "large").count == 1


def test_partitions_take_turns():
    backlog = Backlog()
    backlog.add(A, records(range(3 * BATCH_RECORDS)), 3 * BATCH_RECORDS)
    backlog.add(B, records([0]), 1)
    assert backlog.full() == {A}
    assert [list(take(backlog).records) for _ in range(3)] == [[A], [B], [A]]


def test_a_large_record_shares_no_batch_with_another_partition_and_is_not_overtaken():
    backlog = Backlog()
    for partition in (A, B):
        backlog.add(partition, [*records([0]), *records([1], LARGE_RECORD_BYTES + 1), *records([2])], 3)
    assert [take(backlog).next_offsets for _ in range(2)] == [{A: 1}, {B: 1}]
    assert asyncio.run(backlog.take("large")).next_offsets == {A: 3}
    backlog.add(A, records([3]), 4)
    backlog.add(C, records([0]), 1)
    assert take(backlog).next_offsets == {C: 1}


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


def flood_start(limit, outcomes):
    return limit.flood_start(len(outcomes), [n for n, mark in enumerate(outcomes) if mark == "x"])


def test_a_flood_is_more_than_half_of_a_partitions_recent_records():
    limit = DeadLetterLimit(3)
    assert flood_start(limit, "xxx..." * 50) is None
    assert flood_start(limit, "xxx") is None
    assert flood_start(limit, ".x") == 1


def test_a_flood_starts_at_its_first_record():
    assert flood_start(DeadLetterLimit(3), "x........xx.xxx") == 9
    assert flood_start(DeadLetterLimit(0), "...x") == 3
