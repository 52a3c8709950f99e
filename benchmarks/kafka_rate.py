"""Kafka to Kafka with Redis: the rate of one worker beside the library's, then its latency at half that load.

Each part gets a new worker, new topics and a new vault namespace, so all caches are cold; start-up is left
out. It uses the services of `make services`, or those in STREAMER_TEST_BROKERS and STREAMER_TEST_REDIS.
Options that it does not know, such as --record-keys, go to the worker.
"""

import argparse
import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from benchmarks.corpus import Corpus
from benchmarks.generated import new_lines
from benchmarks.isolation import isolated
from benchmarks.throughput import WARM_UP
from benchmarks.typed import formats, orders
from streamer.codecs.typed.codec import Schema, TopicCodec
from streamer.cores import available_cores
from testbed.kafka_client import Kafka, Record, send
from testbed.registry_server import RegistryServer
from testbed.stream import Stream

PARTITIONS = 4
ROUNDS = 3
TICK_SECONDS = 0.01
LONGEST_SECONDS = 1800
FRAME = b"\0\0\0\0\1"  # names the registry's first schema


def library_rate(lines: list[bytes], schema: Schema | None) -> float:
    """Of one `scrub_batch`, with no broker and no Redis."""
    from streamer import Scrubber

    with Scrubber() as scrubber:
        scrubber.scrub_batch(WARM_UP * 60 * available_cores())
        started = time.perf_counter()
        scrubber.scrub_batch(lines, codec=TopicCodec(registered={FRAME: schema} if schema else None))
        return len(lines) / (time.perf_counter() - started)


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
        await producer.partitions_for(stream.source)  # these clients' own start is not the worker's latency
        await clean.getmany(timeout_ms=500)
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


def measure(lines: list[bytes], schema: Schema | None, options: list[str]) -> Iterator[tuple[str, float]]:
    alone, rates = [], []
    for _ in range(ROUNDS):
        alone.append(isolated(available_cores(), library_rate, lines, schema))
        with ready_stream(options) as stream:
            seconds = asyncio.run(asyncio.wait_for(seconds_for_backlog(stream, lines), LONGEST_SECONDS))
            rates.append(len(lines) / seconds)
    rate = statistics.median(rates)
    yield "records", len(lines)
    yield "records a second", rate
    yield "scrub_batch's rate", statistics.median(alone)
    yield "share of it, %", 100 * rate / statistics.median(alone)
    with ready_stream(options) as stream:
        latencies = asyncio.run(asyncio.wait_for(latencies_ms(stream, lines, rate / 2), LONGEST_SECONDS))
    yield "p50, ms", percentile(latencies, 50)
    yield "p99, ms", percentile(latencies, 99)
    # The first records meet empty caches, which a long-running worker does not have.
    yield "p99 of the second half", percentile(latencies[len(latencies) // 2 :], 99)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "corpus",
        nargs="?",
        type=Path,
        help="as for `make bench`; none may be rejected. Default: made-up logs",
    )
    parser.add_argument("--avro", action="store_true", help="made-up orders, with a schema registry")
    parser.add_argument("--records", type=int, default=50_000, help="how many to make up")
    given, options = parser.parse_known_args()
    with RegistryServer() as registry:
        schema = None
        if given.avro:
            schema, payloads = formats(orders(given.records))["Avro"]
            registry.register("orders-value", {"schema": schema.text})
            lines = [FRAME + payload for payload in payloads]
            options += ["--schema-registry", registry.url]
        else:
            texts = Corpus(given.corpus).messages() if given.corpus else islice(new_lines(0), given.records)
            lines = [text.encode() for text in texts]
        for name, value in measure(lines, schema, options):
            print(f"{name:<24}{value:>10,.0f}", flush=True)


if __name__ == "__main__":
    main()
