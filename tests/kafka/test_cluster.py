"""Faults of one broker in three, under load. Every topic has three replicas."""

import signal
from contextlib import contextmanager

import pytest

from streamer.kafka.patches import patch_aiokafka
from testbed.kafka_client import Kafka
from testbed.kafka_server import kafka_cluster
from testbed.server import wait_for
from tests.support.faulty_streamer import FAULTY_STREAMER
from tests.support.traffic import Traffic

# The worker's time-outs follow this one, so it cannot pass by waiting for them.
PATIENT = ("--drain-seconds", "600")


@pytest.fixture(scope="module")
def nodes():
    patch_aiokafka()  # the tests' own producer must get past a frozen broker too
    with kafka_cluster(3) as nodes:
        yield nodes


@pytest.fixture
def kafka(nodes):
    kafka = Kafka(",".join(node.brokers for node in nodes.values()), replicas=3)
    wait_for(lambda: len(kafka.admin(lambda admin: admin.describe_cluster())["brokers"]) == 3, "all brokers")
    wait_for(lambda: all(len(p["isr"]) == 3 for p in partitions(kafka)), "all replicas")
    return kafka


def partitions(kafka, topic=None):
    topics = kafka.admin(lambda admin: admin.describe_topics(topic and [topic]))
    return [partition for each in topics for partition in each["partitions"]]


@contextmanager
def killed(node):
    node.kill()
    try:
        yield
    finally:
        node.start()


@contextmanager
def frozen(node):
    node.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        node.process.send_signal(signal.SIGCONT)


def wait_moving(worker, traffic):
    """Until the worker has delivered more than was sent before this call, and has no partition stuck."""
    sent = traffic.sent
    worker.wait_until(lambda: worker.metric("streamer_records_total") > sent + 100, "newer records")
    worker.wait_ready()


@pytest.mark.parametrize(
    ("fault", "victim"),
    [(killed, "leader"), (killed, "coordinator"), (frozen, "coordinator")],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_both_guarantees_hold_and_the_stream_goes_on(new_stream, nodes, kafka, fault, victim):
    plain, exact = new_stream(), new_stream()
    with Traffic(plain, per_second=50) as first, Traffic(exact, per_second=50) as second:
        runs = [
            (plain, plain.start(*PATIENT), first),
            (exact, exact.start(*PATIENT, "--exactly-once"), second),
        ]
        for _, worker, traffic in runs:
            traffic.wait_flowing(worker)
        # One broker coordinates every group, and each leads some partition of every topic.
        coordinator = kafka.admin(lambda admin: admin.find_coordinator(plain.group))
        leader = next(p["leader"] for p in partitions(kafka, plain.source) if p["leader"] != coordinator)
        with fault(nodes[coordinator if victim == "coordinator" else leader]):
            for _, worker, traffic in runs:
                wait_moving(worker, traffic)
    for stream, worker, traffic in runs:
        stream.wait_caught_up(worker)
        traffic.audit(duplicates_allowed=stream is plain)


def test_a_worker_starts_while_the_metadata_still_lists_a_dead_broker(stream, nodes):
    traffic = Traffic(stream)
    traffic.send(100)
    worker = stream.start(program=FAULTY_STREAMER)
    (worker.folder / "late").touch()
    worker.wait_until((worker.folder / "is-late").exists, "it to be about to connect")
    with killed(nodes[1]):
        (worker.folder / "late").unlink()
        worker.wait_until(lambda: worker.metric("streamer_records_total") >= 100, "the records")
    stream.wait_caught_up(worker)
    traffic.audit(duplicates_allowed=True)
