import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from streamer import Scrubber, hub
from streamer.cores import available_cores
from tests.support.command import STREAMER


def test_importing_loads_nothing_heavy_and_scrubbing_no_kafka_client():
    program = """
import sys, streamer
assert not {"onnxruntime", "numpy", "faker"} & set(sys.modules)
streamer.Scrubber().scrub("I am Ines Roth")
assert not {"aiokafka", "faust", "redis", "torch"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_onnxruntime_keeps_no_telemetry(tmp_path):
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))
    }
    environment |= {"HOME": str(tmp_path), "STREAMER_MODELS": str(hub.models_folder())}
    subprocess.run(
        [*STREAMER, "scrub"], input=b"I am Ines Roth", env=environment, check=True, capture_output=True
    )
    assert list(tmp_path.iterdir()) == []  # its uploader would have left a device id and a queue here


def test_threads_share_one_scrubber_and_one_surrogate(faker_mode):
    def scrub(number):
        return faker_mode.scrub(f"n={number} email=shared@example.org").partition(" ")

    with ThreadPoolExecutor(8) as threads:
        results = list(threads.map(scrub, range(200)))
    assert [first for first, _, _ in results] == [f"n={number}" for number in range(200)]
    [surrogate] = {last for _, _, last in results}
    assert "shared" not in surrogate


def test_a_forked_copy_keeps_off_the_originals_processes():
    program = """
import os, streamer
scrubber = streamer.Scrubber(mode="redact", cores=2)
child = os.fork()
for _ in range(30):
    lines = [f"n={n} pid={child} to=a@example.org" for n in range(300)]
    assert scrubber.scrub_batch(lines) == [line.replace("a@example.org", "[EMAIL]") for line in lines]
scrubber.close()
assert not child or os.waitpid(child, 0)[1] == 0
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=300)


def test_a_batch_of_many_rounds_comes_back_whole_and_in_order():
    lines = [f"n={n} to=user{n % 500}@example.org pad={'x' * 200}" for n in range(4000)]
    with Scrubber(cores=2) as scrubber:
        results = [line.split() for line in scrubber.scrub_batch(lines)]
    assert [words[0] for words in results] == [f"n={n}" for n in range(4000)]
    assert [words[1] for words in results] == [words[1] for words in results[:500]] * 8
    assert len({words[1] for words in results} - {line.split()[1] for line in lines}) == 500


def test_the_container_quota_limits_the_cores(tmp_path):
    (tmp_path / "cpu.max").write_text("50000 100000\n")
    assert available_cores(tmp_path) == 1
    (tmp_path / "cpu.max").write_text("max 100000\n")
    assert available_cores(tmp_path) == len(os.sched_getaffinity(0))


def test_a_type_checker_knows_the_keywords():
    program = "from streamer import Scrubber\nScrubber(mode='redact', cores=2)\nScrubber(cores='2')\nScrubber(core=2)"
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--follow-imports=silent", "--config-file=", "-c", program],
        capture_output=True,
        text=True,
    )
    assert re.findall(r"<string>:(\d): error", done.stdout) == ["3", "4"]
