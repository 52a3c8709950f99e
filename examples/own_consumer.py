"""A Scrubber inside your own aiokafka consumer.

Set STREAMER_KEY and STREAMER_VAULT, then: python own_consumer.py BROKERS TOPIC
"""

import asyncio
import os
import sys
from contextlib import suppress

from aiokafka import AIOKafkaConsumer
from aiokafka.errors import CommitFailedError, IllegalStateError

from streamer import Rejected, Scrubber, Unavailable


def handle(clean: bytes) -> None:
    """Your own work goes here."""
    print(clean.decode(), flush=True)


async def consume(scrubber: Scrubber, brokers: str, topic: str) -> None:
    async with AIOKafkaConsumer(
        topic,
        bootstrap_servers=brokers,
        group_id=f"{topic}-reader",
        enable_auto_commit=False,
        auto_offset_reset="earliest",
        isolation_level="read_committed",
    ) as consumer:
        while True:
            fetched = await consumer.getmany(timeout_ms=1000, max_records=500)
            for partition, records in fetched.items():
                live = [record for record in records if record.value is not None]
                results = await scrub(scrubber, [r.value for r in live], [r.key for r in live])
                for record, result in zip(live, results, strict=True):
                    if isinstance(result, Rejected):
                        print(f"{partition}, offset {record.offset}: {result}", file=sys.stderr)
                    else:
                        handle(result)
                # After a rebalance, the partition's new owner reads these records again.
                with suppress(CommitFailedError, IllegalStateError):
                    await consumer.commit({partition: records[-1].offset + 1})


async def scrub(scrubber: Scrubber, values: list[bytes], keys: list[bytes | None]) -> list[bytes | Rejected]:
    while True:
        try:
            # In a thread, because the consumer's heartbeats share this event loop.
            return await asyncio.to_thread(scrubber.scrub_batch, values, conversations=keys)
        except Unavailable as error:
            print(f"waiting: {error}", file=sys.stderr)
            await asyncio.sleep(1)


if __name__ == "__main__":
    brokers, topic = sys.argv[1:]
    with Scrubber(vault=os.environ["STREAMER_VAULT"]) as scrubber:
        asyncio.run(consume(scrubber, brokers, topic))
