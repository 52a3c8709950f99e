"""Kafka to Kafka with Redis: the rate of one worker, then its latency at half that load.

Each part gets a new worker, new topics and a new vault namespace, so all caches are cold; start-up is left
out. It uses the services of `make services`, or those in STREAMER_TEST_BROKERS and STREAMER_TEST_REDIS.
Options that it does not know, such as --mode, go to the worker.
"""

import argparse
import asyncio
import json
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from testbed.kafka_client import Kafka, Record, send
from testbed.stream import Stream

PARTITIONS = 4
TICK_SECONDS = 0.01
LONGEST_SECONDS = 1800


@contextmanager
def ready_stream(options: list[str]) -> Iterator[Stream]:
    kafka = Kafka(os.environ.get("STREAMER_TEST_BROKERS", "127.0.0.1:9092"))
    vault = os.environ.get("STREAMER_TEST_REDIS", "redis://127.0.0.1:6379/0")
    with tempfile.TemporaryDirectory() as folder, closing(Stream(kafka, vault, Path(folder))) as stream:
        kafka.create(stream.source, PARTITIONS)
        stream.start(*options).wait_ready()
        yield stream
        stream.workers[0].terminate()
        kafka.admin(lambda admin: admin.delete_topics([stream.source, stream.target, stream.dead_letters]))


async def seconds_for_backlog(stream: Stream, lines: list[bytes]) -> float:
    """The lines wait in one transaction and appear all at once, so producing them is not timed."""
    kafka = stream.kafka
    async with (
        kafka.producer(transactional_id=stream.group) as producer,
        kafka.consumer(stream.target) as clean,
    ):
        async with producer.transaction():
            records = (Record(line, partition=n * PARTITIONS // len(lines)) for n, line in enumerate(lines))
            await send(producer, stream.source, records)
        started, count = time.perf_counter(), 0
        while count < len(lines):
            count += sum(map(len, (await clean.getmany(timeout_ms=100)).values()))
        return time.perf_counter() - started


async def latencies_ms(stream: Stream, lines: list[bytes], rate: float) -> list[float]:
    """From when each line was due to be sent until a consumer of the clean topic has it."""
    async with stream.kafka.producer() as producer, stream.kafka.consumer(stream.target) as clean:
        started = time.time()

        async def produce() -> None:
            sent = tick = 0
            while sent < len(lines):
                await asyncio.sleep(TICK_SECONDS)
                due = range(sent, min(len(lines), int((time.time() - started) * rate)))
                records = [
                    Record(lines[n], None, tick % PARTITIONS, int((started + n / rate) * 1000)) for n in due
                ]
                await send(producer, stream.source, records)
                sent, tick = due.stop, tick + 1

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(produce())
            latencies: list[float] = []
            while len(latencies) < len(lines):
                fetched = await clean.getmany(timeout_ms=100)
                now = time.time() * 1000
                latencies += [now - record.timestamp for records in fetched.values() for record in records]
        return latencies


def percentile(values: list[float], rank: int) -> int:
    return round(statistics.quantiles(values, n=100, method="inclusive")[rank - 1])


def measure(lines: list[bytes], options: list[str], with_latency: bool) -> dict[str, float]:
    with ready_stream(options) as stream:
        rate = len(lines) / asyncio.run(asyncio.wait_for(seconds_for_backlog(stream, lines), LONGEST_SECONDS))
        figures = {"records": len(lines), "records_per_second": round(rate, 1)}
        if fallbacks := stream.workers[0].metric("streamer_pool_fallbacks_total"):
            figures["pool_fallbacks"] = fallbacks
    if with_latency:
        with ready_stream(options) as stream:
            latencies = asyncio.run(asyncio.wait_for(latencies_ms(stream, lines, rate / 2), LONGEST_SECONDS))
        figures["p50_ms"] = percentile(latencies, 50)
        figures["p99_ms"] = percentile(latencies, 99)
        # The first records meet an empty model cache, which a long-running worker does not have.
        figures["p99_ms_second_half"] = percentile(latencies[len(latencies) // 2 :], 99)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("file", type=Path, help="one record a line; none may be rejected")
    parser.add_argument("--field", help="the lines are JSON, and the record is this field of each")
    parser.add_argument("--no-latency", action="store_true")
    parser.add_argument("--json", action="store_true")
    arguments, worker_options = parser.parse_known_args()
    lines = arguments.file.read_bytes().splitlines()
    if arguments.field:
        lines = [json.loads(line)[arguments.field].encode() for line in lines]
    figures = measure(lines, worker_options, not arguments.no_latency)
    if arguments.json:
        print(json.dumps(figures))
    else:
        for name, value in figures.items():
            print(f"{name.replace('_', ' '):<20}{value:>12,}")


if __name__ == "__main__":
    main()
