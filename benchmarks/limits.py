"""Latency, start-up, growth and memory, on generated logs in which every value is new."""

import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from benchmarks.corpus import Corpus
from benchmarks.generated import new_lines

SCRUB = [sys.executable, "-m", "streamer", "scrub"]


def latency_ms(path: Path | None) -> dict[str, float]:
    """One message at a time through the library: a corpus's distinct messages, or else a known log shape."""
    from streamer import Scrubber

    known_shape = [line for line in islice(new_lines(0), 3000) if "GET" in line]
    times = []
    with Scrubber() as scrubber:
        scrubber.scrub(known_shape[0])
        for message in dict.fromkeys(Corpus(path).messages()) if path else known_shape:
            started = time.perf_counter()
            scrubber.scrub(message)
            times.append(1000 * (time.perf_counter() - started))
    return {
        "median": statistics.median(times),
        "mean": statistics.fmean(times),
        "p99": statistics.quantiles(times, n=100)[98],
    }


def command_seconds(path: Path, *options: str) -> float:
    started = time.perf_counter()
    subprocess.run([*SCRUB, *options, path], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def command_line(lines: int, cores: int) -> tuple[float, float]:
    """Seconds to scrub one line, start-up and all; and lines a second over a file, start-up left out."""
    with tempfile.TemporaryDirectory() as folder:
        one, many = Path(folder, "one.log"), Path(folder, "many.log")
        one.write_text(next(new_lines(0)) + "\n")
        many.write_text("".join(f"{line}\n" for line in islice(new_lines(0), lines)))
        start_up = statistics.median(command_seconds(one, f"--cores={cores}") for _ in range(3))
        return start_up, lines / (command_seconds(many, f"--cores={cores}") - start_up)


def one_message_seconds(lines: int) -> float:
    from streamer import Scrubber

    with Scrubber(cores=1) as scrubber:
        scrubber.scrub_batch(list(islice(new_lines(1), 100)))
        message = f"[{','.join(islice(new_lines(0), lines))}]"
        started = time.perf_counter()
        scrubber.scrub(message)
        return time.perf_counter() - started


def japanese_seconds() -> float:
    """For one message of a megabyte, in which no two sentences are alike."""
    from faker import Faker

    from streamer import Scrubber

    Faker.seed(0)
    fake, sentences, size = Faker("ja_JP"), [], 0
    while size < 10**6:
        sentences.append(f"{fake.name()}さんは" * (len(sentences) % 10 == 0) + fake.sentence())
        size += len(sentences[-1].encode())
    with Scrubber(cores=1) as scrubber:
        started = time.perf_counter()
        scrubber.scrub("".join(sentences[:-1]))
        return time.perf_counter() - started


def memory_mb(lines: int, readings: int = 4) -> list[int]:
    """Of the command and its children, shared pages counted once, after each part of the input."""
    source, found = new_lines(0), []
    with subprocess.Popen(SCRUB, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        for _ in range(readings):
            process.stdin.writelines(f"{line}\n" for line in islice(source, lines // readings))
            family = [
                process.pid,
                *Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split(),
            ]
            reports = (Path(f"/proc/{member}/smaps_rollup").read_text() for member in family)
            found.append(sum(int(report.partition("Pss:")[2].split()[0]) for report in reports) // 1000)
    return found
