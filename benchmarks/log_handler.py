"""The logging handler beside `scrub_batch`, on one core: `python -m benchmarks.log_handler`."""

import json
import logging
import statistics
import time
from itertools import islice
from queue import SimpleQueue

from benchmarks.generated import new_lines
from benchmarks.isolation import isolated

BURST, ONE_BY_ONE = 20_000, 2000


class Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.lines: SimpleQueue[str] = SimpleQueue()

    def emit(self, record: logging.LogRecord) -> None:
        self.lines.put(self.format(record))


def messages(seed: int, count: int) -> list[str]:
    return [json.loads(line)["message"] for line in islice(new_lines(seed), count)]


def logger_to(handler: logging.Handler) -> logging.Logger:
    logger = logging.Logger("benchmark")
    logger.addHandler(handler)
    return logger


def burst(logger: logging.Logger) -> tuple[float, float]:
    """Microseconds of CPU for each record: the caller's own, and the whole process's."""
    texts = messages(0, BURST)
    caller, process = time.thread_time(), time.process_time()
    for text in texts:
        logger.info("%s", text)
    caller = time.thread_time() - caller
    logger.handlers[0].flush()
    return caller * 1e6 / BURST, (time.process_time() - process) * 1e6 / BURST


def without_handler() -> dict[str, float]:
    from streamer import Scrubber

    texts = messages(0, BURST)
    with Scrubber(cores=1) as scrubber:
        started = time.process_time()
        scrubber.scrub_batch(texts)
        scrubbing = (time.process_time() - started) * 1e6 / BURST
    return {
        "CPU a record, logging alone": burst(logger_to(Collector()))[1],
        "CPU a record, scrub_batch alone": scrubbing,
    }


def with_handler() -> dict[str, float]:
    from streamer.logging import ScrubbingHandler

    logger = logger_to(ScrubbingHandler(collector := Collector()))
    caller, process = burst(logger)
    assert collector.lines.qsize() == BURST
    collector.lines, waits = SimpleQueue(), []
    for text in messages(1, ONE_BY_ONE):
        started = time.perf_counter()
        logger.info("%s", text)
        collector.lines.get()
        waits.append((time.perf_counter() - started) * 1e6)
    return {
        "CPU a record, with the handler": process,
        "  of that, on the caller's thread": caller,
        "A lone record reaches its target, median": statistics.median(waits),
        "  p99": statistics.quantiles(waits, n=100)[98],
    }


if __name__ == "__main__":
    for name, value in (isolated(1, without_handler) | isolated(1, with_handler)).items():
        print(f"{name:<42}{value:>8,.0f} µs")
