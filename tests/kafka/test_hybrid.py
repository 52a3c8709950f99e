"""The worker with a real language model that cannot keep up."""

import pytest

from tests.support.gguf_model import small_gguf
from tests.support.traffic import Traffic

pytest.importorskip("llama_cpp")


def test_a_saturated_pool_neither_stalls_the_stream_nor_breaks_order_or_consistency(stream):
    traffic = Traffic(stream)
    options = ("--mode", "hybrid", "--language-model", str(small_gguf()))
    workers = [stream.start(*options), stream.start(*options)]
    stream.wait_sharing(*workers)
    traffic.send(4000)
    stream.wait_caught_up(workers[0])
    traffic.audit(duplicates_allowed=False)
    assert sum(worker.metric("streamer_pool_fallbacks_total") for worker in workers) > 0
    assert [worker.terminate() for worker in workers] == [0, 0]


def test_a_missing_model_stops_start_up(stream):
    worker = stream.start("--mode", "hybrid", "--language-model", "missing.gguf")
    assert worker.wait_exit() == 2
    assert "missing.gguf" in worker.output
