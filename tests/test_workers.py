"""Whatever happens to a worker or to one message, the other messages and later calls are unharmed."""

import gc
import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from streamer import Rejected, Scrubber, StreamerError
from streamer.codecs.objects import ObjectCodec
from streamer.detect.detector import Detector
from streamer.surrogates import Surrogates
from streamer.workers import batch
from streamer.workers.forked import ForkedWorker
from streamer.workers.garbage import Pause
from streamer.workers.pool import Pool

LINES = [f"n={n} to=a@example.org" for n in range(400)]
CLEAN = [line.replace("a@example.org", "[EMAIL]") for line in LINES]
TURNS = [
    json.dumps({"conversation_id": f"c{n // 2}", "text": "4650" if n % 2 else "Your PIN?"})
    for n in range(400)
]


def children(process="self"):
    return {
        int(pid)
        for file in Path(f"/proc/{process}/task").glob("*/children")
        for pid in file.read_text().split()
    }


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def spin():
    while True:
        pass


FAULTS = {
    "raises": lambda: 1 / 0,
    "dies": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "spins": spin,
    "swells": lambda: bytes(4 << 30),
}


@pytest.fixture
def faults(monkeypatch):
    """A message that is the name of a fault has that fault."""
    detect, known = Detector.detect, dict(FAULTS)

    def faulty(self, records, *arguments):
        for field in (field for record in records for field in record.outermost):
            known.get(field.text, int)()
        return detect(self, records, *arguments)

    monkeypatch.setattr(Detector, "detect", faulty)
    return known


def test_a_message_that_breaks_its_worker_is_rejected_alone(faults, policy_file):
    policy = policy_file("limits: {max_message_seconds: 2, max_message_memory_bytes: 300000000}")
    reasons = {"raises": "crashed", "dies": "crashed", "spins": "too_slow", "swells": "too_large"}
    with Scrubber(mode="redact", policy=policy, cores=2, isolate=True) as scrubber:
        for fault, reason in reasons.items():
            results = scrubber.scrub_batch([*LINES[:300], fault, *LINES[300:]])
            assert results.pop(300).reason == reason
            assert results == CLEAN
        assert scrubber.metrics.counters()["findings", "EMAIL"] == len(reasons) * len(LINES)


def test_a_fault_in_this_process_is_rejected_alone_too(faults, faker_mode, monkeypatch):
    assign = Surrogates.assign

    def faulty(self, mentions):
        if odd := [mention.text for mention in mentions if mention.text.startswith("odd")]:
            raise KeyError(odd)
        return assign(self, mentions)

    monkeypatch.setattr(Surrogates, "assign", faulty)
    good, raised, odd = faker_mode.scrub_batch(["a@x.org", "raises", "odd@x.org"])
    assert "@" in good
    assert (raised.reason, odd.reason) == ("crashed", "crashed")
    assert "odd@" not in str(odd)


def test_a_slow_call_does_not_hold_up_another(faults, tmp_path):
    started, done = tmp_path / "started", tmp_path / "done"
    faults["waits"] = lambda: (started.touch(), wait_until(done.exists))
    with Scrubber(mode="redact", cores=1, isolate=True) as scrubber, ThreadPoolExecutor() as threads:
        slow = threads.submit(scrubber.scrub, "waits")
        wait_until(started.exists)
        assert scrubber.scrub_batch(LINES) == CLEAN
        assert not slow.done()
        done.touch()
        assert slow.result() == "waits"


def test_callers_that_meet_share_the_cores_before_they_take_the_spare():
    pool = Pool(None, int, cores=2, isolate=True)

    def lease():
        with pool.lease(2) as workers:
            return workers

    with closing(pool), pool.lease(1) as [first]:
        [second] = lease()
        with pool.lease(2) as workers:
            assert workers == [second] != [first]
            assert lease() not in ([first], [second])  # the spare, once it has waited


def test_dead_children_are_replaced_and_none_outlives_the_scrubber():
    others = children()
    with Scrubber(mode="redact", cores=2) as scrubber:
        for _ in range(4):
            for child in children() - others:
                os.kill(child, signal.SIGKILL)
            assert scrubber.scrub_batch(LINES) == CLEAN
            assert len(children() - others) == 2
    assert children() <= others
    with pytest.raises(StreamerError, match="closed"):
        scrubber.scrub("text")


@pytest.mark.parametrize("turns", [TURNS, TURNS[::2] + TURNS[1::2]], ids=["together", "apart"])
def test_turns_among_log_lines_are_read_in_order_and_every_line_once(turns, monkeypatch):
    monkeypatch.setattr(batch, "_LARGEST_PART", 3000)
    with Scrubber(mode="redact", cores=2) as scrubber:
        results = scrubber.scrub_batch([*LINES, *turns, *LINES])
        assert results == [*CLEAN, *(turn.replace("4650", "[SECRET]") for turn in turns), *CLEAN]
        assert scrubber.metrics.counters()["findings", "EMAIL"] == 2 * len(LINES)


def test_an_interrupted_call_harms_no_later_one(monkeypatch):
    result = ForkedWorker.result
    with Scrubber(mode="redact", cores=2) as scrubber:
        for answers in range(6):  # in each of the three steps, with each worker
            left = iter(range(answers))

            def interrupted(self, left=left):
                if next(left, None) is None:
                    raise KeyboardInterrupt
                return result(self)

            with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
                patch.setattr(ForkedWorker, "result", interrupted)
                scrubber.scrub_batch(TURNS[::-1])
            assert scrubber.scrub_batch(LINES) == CLEAN


def test_a_busy_child_ends_with_its_parent():
    program = """
import os, re, sys, streamer
from streamer.detect.detector import Detector
def stuck(*_):
    print(os.getpid(), file=sys.stderr, flush=True)
    re.match("(a+)+b", "a" * 99)
Detector.detect = stuck
streamer.Scrubber(mode="redact", cores=1, isolate=True).scrub("text")
"""
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as parent:
        assert int(parent.stderr.readline()) in children(parent.pid)
        parent.kill()
        started = time.monotonic()
        assert parent.stderr.read() == b""  # which ends only when no child holds the pipe
        assert time.monotonic() - started < 25  # before the child's own budget would have ended it


def test_objects_are_scrubbed_in_their_own_types(faker_mode, policy_file):
    record = {"phone": 4155550132, "n": 3, "ok": True, "seen": {"a@example.org": None}, "debug": {"x": [1]}}
    [clean] = faker_mode.scrub_batch([record], codec=ObjectCodec())
    assert clean == json.loads(faker_mode.scrub(json.dumps(record))) != record
    with Scrubber(mode="redact", policy=policy_file("fields: {drop: [debug]}"), cores=1) as scrubber:
        circular = []
        circular.append(circular)
        clean, refused = scrubber.scrub_batch([record, circular], codec=ObjectCodec())
    assert clean == {"phone": "[PHONE]", "n": 3, "ok": True, "seen": {"[EMAIL]": None}}
    assert isinstance(refused, Rejected)


@pytest.mark.parametrize("was_on", [True, False])
def test_a_pause_leaves_the_collector_as_it_was_here_and_in_a_child(was_on):
    (gc.enable if was_on else gc.disable)()
    try:
        with Pause(), Pause():
            assert not gc.isenabled()
            if not (child := os.fork()):
                os._exit(gc.isenabled())
        assert gc.isenabled() == os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == was_on
    finally:
        gc.enable()
