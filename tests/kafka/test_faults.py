"""Faults under load, on real Kafka and Redis. Each test ends with the same audit of the clean topic."""

import asyncio
import os
import random
import re
import signal
import time

import pytest
import redis

from testbed.kafka_client import Kafka, Record, send
from testbed.kafka_server import KafkaServer
from testbed.redis_server import RedisServer
from testbed.server import wait_for
from tests.support.faulty_streamer import FAULTY_STREAMER
from tests.support.proxy import Proxy
from tests.support.traffic import LINE, PARTITIONS, Traffic

both_guarantees = pytest.mark.parametrize(
    "exactly_once", [False, True], ids=["at least once", "exactly once"]
)


def guarantee(exactly_once):
    return ["--exactly-once"] if exactly_once else []


def wait_holding(worker, service):
    worker.wait_until(lambda: f"{service}:" in worker.get("/ready")[1], f"{service} to be reported")
    assert (worker.get("/ready")[0], worker.get("/live")[0]) == (503, 200)


def last_words(worker):
    return worker.events("the worker cannot go on")[0]["error"]


@both_guarantees
def test_kill_9_at_random_moments(stream, exactly_once):
    stream.variables["STREAMER_SESSION_SECONDS"] = "3"
    with Traffic(stream) as traffic:
        for _ in range(3):
            worker = stream.start(*guarantee(exactly_once))
            traffic.wait_flowing(worker)
            time.sleep(random.uniform(0, 0.5))
            worker.kill()
        survivor = stream.start(*guarantee(exactly_once))
    stream.wait_caught_up(survivor)
    traffic.audit(duplicates_allowed=not exactly_once)


@both_guarantees
def test_workers_joining_and_leaving_by_sigterm(stream, exactly_once):
    with Traffic(stream) as traffic:
        first = stream.start(*guarantee(exactly_once))
        traffic.wait_flowing(first)
        second = stream.start(*guarantee(exactly_once))
        stream.wait_sharing(first, second)
        traffic.wait_flowing(second)
        traffic.wait_flowing(first)
        assert first.terminate() == 0
        stream.wait_sharing(second)
    stream.wait_caught_up(second)
    traffic.audit(duplicates_allowed=not exactly_once)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP], ids=lambda number: number.name)
def test_a_signal_to_stop_finishes_and_commits_the_batch_in_hand(stream, number):
    traffic = Traffic(stream)
    worker = stream.start("--drain-seconds", "120", program=FAULTY_STREAMER)
    (worker.folder / "stuck").touch()
    traffic.send(200)
    worker.wait_until((worker.folder / "is-stuck").exists, "a batch to be in hand")
    os.killpg(worker.process.pid, number)  # its children too, as systemd and terminals do
    worker.wait_event("stopping")
    (worker.folder / "stuck").unlink()
    assert worker.wait_exit() == 0
    assert sum(stream.committed().values()) == len(stream.kafka.read(stream.target)) > 0
    stream.wait_caught_up(stream.start())
    traffic.audit(duplicates_allowed=False)


@both_guarantees
def test_a_frozen_worker_wakes_with_a_batch_that_is_no_longer_its_own(stream, exactly_once):
    with Traffic(stream) as traffic:
        frozen = stream.start(*guarantee(exactly_once), program=FAULTY_STREAMER)
        traffic.wait_flowing(frozen)
        (frozen.folder / "stuck").touch()
        frozen.wait_until((frozen.folder / "is-stuck").exists, "a batch to be in hand")
        frozen.process.send_signal(signal.SIGSTOP)
        heir = stream.start(*guarantee(exactly_once))
        stream.wait_sharing(heir)
        traffic.wait_flowing(heir)
        (frozen.folder / "stuck").unlink()
        frozen.process.send_signal(signal.SIGCONT)
        stream.wait_sharing(frozen, heir)
        traffic.wait_flowing(frozen)
    stream.wait_caught_up(frozen)
    traffic.audit(duplicates_allowed=not exactly_once)
    assert bool(frozen.events("a write was interrupted")) == exactly_once


def test_a_frozen_worker_brings_no_deleted_key_back_to_a_compacted_topic(stream):
    keys = [b"order-%d" % number for number in range(100)]
    stream.kafka.create(stream.source, 1, {"cleanup.policy": "compact"})
    frozen = stream.start("--drain-seconds", "120", program=FAULTY_STREAMER)
    frozen.wait_ready()
    (frozen.folder / "stuck").touch()
    stream.kafka.produce(stream.source, [Record(LINE, key) for key in keys])
    frozen.wait_until((frozen.folder / "is-stuck").exists, "a batch to be in hand")
    frozen.process.send_signal(signal.SIGSTOP)
    stream.kafka.produce(stream.source, [Record(None, key) for key in keys])
    heir = stream.start()
    stream.wait_caught_up(heir)
    assert heir.terminate() == 0
    frozen.process.send_signal(signal.SIGCONT)
    frozen.wait_until(lambda: "not in the consumer group" in frozen.get("/ready")[1], "it to read no more")
    (frozen.folder / "stuck").unlink()
    frozen.wait_until(lambda: len(frozen.events("assigned")) > 1, "it to be done with the old batch")
    assert [record.value for record in stream.kafka.read(stream.target)] == [LINE] * 100 + [None] * 100


def test_a_coordinator_that_has_moved_replays_nothing(stream):
    traffic = Traffic(stream)
    traffic.send(40)
    first = stream.start("--exactly-once")
    stream.wait_caught_up(first)
    assert first.terminate() == 0
    second = stream.start("--exactly-once", program=FAULTY_STREAMER)
    (second.folder / "moved").write_text("." * 20)
    traffic.send(40)
    stream.wait_caught_up(second)
    traffic.audit(duplicates_allowed=False)
    assert len((second.folder / "moved").read_text()) < 20


@both_guarantees
def test_broker_restarted(new_stream, exactly_once):
    # A killed broker may not return until its old session has run out.
    with KafkaServer({"broker.session.timeout.ms": "5000", "broker.heartbeat.interval.ms": "500"}) as broker:
        stream = new_stream(kafka=Kafka(broker.brokers))
        with Traffic(stream) as traffic:
            worker = stream.start(*guarantee(exactly_once))
            traffic.wait_flowing(worker)
            broker.kill()
            wait_holding(worker, "brokers")
            broker.start()
            traffic.wait_flowing(worker)
        stream.wait_caught_up(worker)
        worker.wait_ready()
        traffic.audit(duplicates_allowed=not exactly_once)


def test_redis_stopped_restarted_and_full(new_stream):
    with RedisServer() as server, redis.Redis.from_url(server.url) as client:
        stream = new_stream(vault=server.url)
        with Traffic(stream) as traffic:
            worker = stream.start()
            traffic.wait_flowing(worker)

            server.stop()
            wait_holding(worker, "scrubber")
            worker.wait_until(lambda: worker.metric("streamer_lag") > 100, "lag to show")
            server.start()
            worker.wait_ready()

            client.config_set("maxmemory", 1)
            wait_holding(worker, "scrubber")
            client.config_set("maxmemory", 0)
        stream.wait_caught_up(worker)
        traffic.audit(duplicates_allowed=True)


def test_redis_fails_over_behind_one_address(new_stream):
    with (
        RedisServer("--repl-diskless-sync-delay", "0") as old,
        RedisServer("--replicaof", "127.0.0.1", str(old.port)) as new,
        redis.Redis.from_url(old.url) as primary,
        Proxy(old.port) as address,
    ):
        wait_for(lambda: primary.info().get("slave0", {}).get("state") == "online", "the replica")
        stream = new_stream(vault=f"redis://127.0.0.1:{address.port}/0")
        with Traffic(stream) as traffic:
            worker = stream.start()
            traffic.wait_flowing(worker)
            primary.execute_command("FAILOVER")
            wait_holding(worker, "scrubber")
            address.destination = new.port  # open connections still lead to the old one
        stream.wait_caught_up(worker)
        traffic.audit(duplicates_allowed=False)


def test_a_group_refuses_an_emptied_vault_until_the_operator_accepts_it(new_stream):
    with RedisServer() as server, redis.Redis.from_url(server.url) as client:
        stream = new_stream(vault=server.url)
        traffic = Traffic(stream)
        traffic.send(40)
        first = stream.start()
        stream.wait_caught_up(first)
        assert first.terminate() == 0
        client.flushall()
        for _ in range(2):  # the first attempt leaves a new vault behind
            refusing = stream.start()
            assert refusing.wait_exit() == 2
        accepting = stream.start(*re.search(r"--accept-vault \w+", last_words(refusing))[0].split())
        accepting.wait_ready()
        assert accepting.terminate() == 0
        traffic.send(40)
        stream.wait_caught_up(stream.start())


def test_outages_that_outlast_the_deadline_end_the_worker_with_their_cause(new_stream):
    with KafkaServer() as broker, RedisServer() as server:
        without_redis, without_broker = new_stream(vault=server.url), new_stream(kafka=Kafka(broker.brokers))
        traffic = Traffic(without_redis)
        Traffic(without_broker)
        workers = [stream.start("--stall-seconds", "10") for stream in (without_redis, without_broker)]
        for worker in workers:
            worker.wait_ready()
        server.stop()
        broker.kill()
        traffic.send(100)
        assert [worker.wait_exit() for worker in workers] == [1, 1]
    assert "Redis" in last_words(workers[0])
    assert "brokers" in last_words(workers[1])
    assert "Traceback" not in workers[1].output
    assert not any(without_redis.committed().values())


def test_a_detector_slower_than_the_session_keeps_its_partitions_until_a_rebalance_takes_them(stream):
    with Traffic(stream) as traffic:
        slow = stream.start("--drain-seconds", "1", program=FAULTY_STREAMER)
        traffic.wait_flowing(slow)
        (slow.folder / "stuck").touch()
        slow.wait_until(lambda: "still being scrubbed" in slow.get("/ready")[1], "/ready to tell")
        assert slow.metric("streamer_blocked", reason="stalled")
        assert len(slow.events("assigned")) == 1

        other = stream.start()
        slow.wait_event("leaving an unfinished batch")
        traffic.wait_flowing(other)
        (slow.folder / "slow").write_text("0.2")
        (slow.folder / "stuck").unlink()
        traffic.wait_flowing(slow)
    stream.wait_caught_up(slow)
    traffic.audit(duplicates_allowed=True)


def test_a_detector_that_never_returns_ends_the_worker(stream, policy_file):
    traffic = Traffic(stream)
    policy = policy_file("limits: {max_message_seconds: 5}")
    worker = stream.start("--stall-seconds", "10", "--policy", str(policy), program=FAULTY_STREAMER)
    worker.wait_ready()
    (worker.folder / "stuck").touch()
    traffic.send(100)
    assert worker.wait_exit() == 1
    assert "still being scrubbed" in last_words(worker)
    stream.wait_caught_up(stream.start())
    traffic.audit(duplicates_allowed=False)


@both_guarantees
def test_transactional_input_is_read_as_committed_and_to_its_very_end(stream, exactly_once):
    traffic = Traffic(stream)
    kept = []

    async def produce():
        async with stream.kafka.producer(transactional_id=stream.group) as producer:
            for commit in [True, False, True, True, False, False] * 3:
                await producer.begin_transaction()
                await send(producer, stream.source, traffic.next_records(20))
                await (producer.commit_transaction() if commit else producer.abort_transaction())
                kept.extend(range(traffic.sent - 20, traffic.sent) if commit else ())

    worker = stream.start(*guarantee(exactly_once))
    asyncio.run(produce())
    worker.wait_ready()
    asyncio.run(produce())
    stream.wait_caught_up(worker)
    worker.wait_until(lambda: worker.metric("streamer_lag") == 0, "no lag")
    traffic.audit(duplicates_allowed=not exactly_once, expected=kept)


def test_compacted_input_with_gaps(new_stream):
    with KafkaServer() as broker:  # its own, so that the log cleaner is known to be prompt
        stream = new_stream(kafka=Kafka(broker.brokers))
        compacted = {"cleanup.policy": "compact", "segment.ms": "100", "min.cleanable.dirty.ratio": "0.01"}
        traffic = Traffic(stream, compacted)
        stream.kafka.create(stream.target, PARTITIONS)

        def has_gaps():
            traffic.send(400)
            return len(stream.kafka.read(stream.source)) < traffic.sent

        wait_for(has_gaps, "compaction")
        stream.kafka.configure(
            stream.source, {"cleanup.policy": "compact", "min.compaction.lag.ms": "86400000"}
        )
        broker.stop()  # ends the cleaning that is under way, so the source stays as it is
        broker.start()
        stream.wait_caught_up(stream.start())
        remaining = traffic.serials_in(stream.source)
        assert len(remaining) < traffic.sent
        traffic.audit(duplicates_allowed=True, expected=remaining)


@both_guarantees
def test_a_refused_write_ends_the_worker_and_commits_nothing_of_it(stream, exactly_once):
    with Traffic(stream) as traffic:
        worker = stream.start(*guarantee(exactly_once))
        traffic.wait_flowing(worker)
        stream.kafka.configure(stream.target, {"max.message.bytes": "100"})
        assert worker.wait_exit() == 1
    assert f"refused a write to {stream.target} (MessageSizeTooLargeError)" in last_words(worker)
    assert sum(stream.committed().values()) < traffic.sent

    stream.kafka.configure(stream.target, {"max.message.bytes": "2000"})  # still less than a batch
    stream.wait_caught_up(stream.start(*guarantee(exactly_once)))
    traffic.audit(duplicates_allowed=not exactly_once)


def test_memory_stays_flat_behind_a_million_records(stream):
    line = LINE + b" " + b"." * 160
    stream.kafka.create(stream.source, PARTITIONS)
    for _ in range(10):
        records = [Record(line, partition=n % PARTITIONS) for n in range(100_000)]
        stream.kafka.produce(stream.source, records, compression_type="lz4")
    worker = stream.start()
    seen = []

    def done():
        time.sleep(0.2)
        seen.append((worker.metric("process_resident_memory_bytes"), worker.metric("streamer_records_total")))
        return seen[-1][1] >= 1_000_000

    worker.wait_until(done, "a million records", 900)
    # The records are 200 MB, and several times that as Python objects.
    assert max(memory for memory, _ in seen) - seen[0][0] < 100e6
    assert seen[0][1] < 100_000
