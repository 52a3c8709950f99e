"""Records with planted personal values, and the audit of what became of them.

A record's timestamp is its serial number: it reaches the clean topic whatever detection makes of the rest.
"""

import asyncio
import itertools
import json
import threading
import time
from collections import defaultdict

from testbed.kafka_client import Record, send
from testbed.stream import Stream

PARTITIONS = 4
CARD = "4556737586899855"
_GIVEN = ("Thessaly", "Ozymandias", "Perpetua", "Ignatius", "Wilhelmine", "Barnabus", "Philomene")
_FAMILY = ("Quillfeather", "Vandersnoot", "Oxenbridge", "Zabriskoff", "Thistlewaite")
_MIDDLE = (
    "Ames",
    "Blair",
    "Cole",
    "Drew",
    "Ellis",
    "Flynn",
    "Gale",
    "Hale",
    "Innes",
    "Jules",
    "Kerr",
    "Lane",
)
_MAILBOX = "canarybird"
# Any of these, anywhere but on the raw topic, is a leak.
PLANTED = (*_FAMILY, _MAILBOX, CARD)
EMAIL = f"{_MAILBOX}@fastmail.com".encode()
LINE = b"2025-03-01T10:00:00Z INFO cache refreshed"
AVRO = b"\x00\x00\x00\x00\x07\x2e" + EMAIL + b"\x00\x02\x00\x9c\x01\x00\x00\x04"
_PEOPLE = [f"{given} {family}" for given, family in itertools.product(_GIVEN, _FAMILY)]


def planted_in(data: bytes | str) -> list[str]:
    text = (data if isinstance(data, str) else data.decode("latin-1")).lower()
    return [value for value in PLANTED if value.lower() in text]


def _person(serial: int) -> str:
    """Each appears in every partition, and new ones keep coming, so the vault is always being written."""
    middle, rest = divmod(serial // 8 % (len(_MIDDLE) * len(_PEOPLE)), len(_PEOPLE))
    return _PEOPLE[rest].replace(" ", f" {_MIDDLE[middle]} ")


def _email(serial: int) -> str:
    return f"{_MAILBOX}{serial // 10}@fastmail.com"


class Traffic:
    """`send` a number of records, or use `with traffic:` for a steady flow."""

    def __init__(self, stream: Stream, settings: dict[str, str] | None = None, per_second: int = 300) -> None:
        self.stream = stream
        self.sent = 0
        self._per_second = per_second
        self._epoch = int(time.time() * 1000) - 3_600_000
        self._stop = threading.Event()
        stream.kafka.create(stream.source, PARTITIONS, settings)

    def next_records(self, count: int) -> list[Record]:
        serials = range(self.sent, self.sent + count)
        self.sent += count
        return [
            Record(
                value=json.dumps(
                    {"event": "paid", "customer_name": _person(n), "email": _email(n), "card": CARD}
                ).encode(),
                key=f"{_MAILBOX}{n % 20}@fastmail.com".encode(),
                partition=n % PARTITIONS,
                timestamp=self._epoch + n,
                headers=[("reply-to", f"{_MAILBOX}@fastmail.com".encode())],
            )
            for n in serials
        ]

    def send(self, count: int) -> None:
        self.stream.kafka.produce(self.stream.source, self.next_records(count))

    def __enter__(self) -> "Traffic":
        self._stop.clear()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._flow()), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop.set()
        self._thread.join(120)

    async def _flow(self) -> None:
        deadline = time.monotonic() + 600
        async with self.stream.kafka.producer() as producer:
            while not self._stop.is_set() and time.monotonic() < deadline:
                await send(producer, self.stream.source, self.next_records(12))
                await asyncio.sleep(12 / self._per_second)

    def wait_flowing(self, worker) -> None:
        """Returns once this worker has delivered something more."""
        before = worker.metric("streamer_records_total")
        worker.wait_until(lambda: worker.metric("streamer_records_total") > before, "a delivery")

    def audit(self, *, duplicates_allowed: bool, expected=None) -> None:
        """Nothing lost, nothing raw, first copies in order, and one surrogate for each entity."""
        kafka, target = self.stream.kafka, self.stream.target
        expected = sorted(range(self.sent) if expected is None else expected)
        records = kafka.read(target)
        serials = [record.timestamp - self._epoch for record in records]
        assert expected
        assert sorted(set(serials) if duplicates_allowed else serials) == expected
        for partition in range(PARTITIONS):
            arrivals = [
                n for n, record in zip(serials, records, strict=True) if record.partition == partition
            ]
            assert list(dict.fromkeys(arrivals)) == [n for n in expected if n % PARTITIONS == partition]

        surrogates = defaultdict(set)
        for serial, record in zip(serials, records, strict=True):
            value = json.loads(record.value)
            assert value["event"] == "paid"
            surrogates[_person(serial)].add(value["customer_name"])
            surrogates[_email(serial)].add(value["email"])
            surrogates["key", serial % 20].add(record.key)
        assert {entity: found for entity, found in surrogates.items() if len(found) > 1} == {}
        assert len(set.union(*surrogates.values())) == len(surrogates)

        # Aborted transactions stay in the log, where a careless consumer can read them.
        assert planted_in(repr(kafka.read(target, "read_uncommitted"))) == []
        assert planted_in("".join(worker.output for worker in self.stream.workers)) == []

    def serials_in(self, topic: str) -> list[int]:
        return [record.timestamp - self._epoch for record in self.stream.kafka.read(topic)]
