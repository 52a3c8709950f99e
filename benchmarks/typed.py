"""Records a CPU-second on one core, for the same records in each format: `python -m benchmarks.typed`."""

import json
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import fastavro
import msgpack
from faker import Faker
from google.protobuf.message_factory import GetMessageClass

from streamer import Scrubber
from streamer.codecs.typed.codec import Schema, TopicCodec
from streamer.codecs.typed.descriptors import load_file
from streamer.codecs.typed.schema_files import load_schema

RECORDS, BATCH, ROUNDS = 2000, 250, 5
FIELDS = {
    "order_id": "long", "full_name": "string", "email": "string", "phone": "long", "status": "string",
    "total": "double", "items": "long", "created_ms": "long", "paid": "boolean", "note": "string",
}  # fmt: skip


def orders(count: int = RECORDS) -> list[dict]:
    fake = Faker()
    fake.seed_instance(1)
    people = [(fake.name(), fake.email(), fake.random_int(2 * 10**9, 9 * 10**9)) for _ in range(200)]
    notes = [fake.sentence() for _ in range(50)]
    rows = (
        (n + 1, *people[n % 200], "shipped", n / 4 + 1, n % 9 + 1, 1736272800000 + n, True, notes[n % 50])
        for n in range(count)
    )
    return [dict(zip(FIELDS, row, strict=True)) for row in rows]


def formats(rows: list[dict]) -> dict[str, tuple[Schema | None, list[bytes]]]:
    avro = {"type": "record", "name": "Order", "fields": [{"name": n, "type": t} for n, t in FIELDS.items()]}

    def in_avro(row: dict) -> bytes:
        fastavro.schemaless_writer(file := BytesIO(), avro, row)
        return file.getvalue()

    types = [{"long": "int64", "boolean": "bool"}.get(type, type) for type in FIELDS.values()]
    members = "".join(
        f"{type} {name} = {n};" for n, (type, name) in enumerate(zip(types, FIELDS, strict=True), 1)
    )
    with TemporaryDirectory() as folder:
        (file := Path(folder, "order.proto")).write_text(f'syntax = "proto3"; message Order {{{members}}}')
        proto = load_schema("protobuf", str(file))
    order = GetMessageClass(load_file(proto.text, ()).message_types_by_name["Order"])
    texts = [json.dumps(row).encode() for row in rows]
    return {
        "JSON as text": (None, texts),
        "JSON Schema": (Schema("json", json.dumps({"properties": {name: {} for name in FIELDS}})), texts),
        "Avro": (Schema("avro", json.dumps(avro)), list(map(in_avro, rows))),
        "Protobuf": (proto, [order(**row).SerializeToString() for row in rows]),
        "MessagePack": (Schema("msgpack"), list(map(msgpack.packb, rows))),
    }


def main() -> None:
    samples, seconds = formats(orders()), {}
    with Scrubber(cores=1) as scrubber:
        for _ in range(ROUNDS):
            for name, (schema, payloads) in samples.items():
                started = time.process_time()
                for at in range(0, RECORDS, BATCH):
                    results = scrubber.scrub_batch(payloads[at : at + BATCH], codec=TopicCodec(schema=schema))
                    assert all(isinstance(each, bytes) for each in results)
                seconds.setdefault(name, []).append(time.process_time() - started)
    for name, times in seconds.items():
        print(f"{name}: {RECORDS / min(times):,.0f}")


if __name__ == "__main__":
    main()
