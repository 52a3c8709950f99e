"""Records from Confluent's serializers go through workers on real Kafka, and its deserializers read them."""

import json
import subprocess
import sys
from datetime import date
from importlib import import_module

import confluent_kafka.schema_registry as confluent
import pytest
from confluent_kafka.schema_registry import Schema, SchemaReference, SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.schema_registry.json_schema import JSONDeserializer, JSONSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufDeserializer, ProtobufSerializer
from confluent_kafka.serialization import SerializationContext
from opentelemetry.proto.logs.v1.logs_pb2 import LogsData

from testbed.kafka_client import Kafka, Record
from testbed.kafka_server import KafkaServer
from testbed.registry_server import RegistryServer
from tests.codecs.typed.test_avro import DATE, read, record, write
from tests.codecs.typed.test_captured import CAPTURED
from tests.support.command import streamer

NAME, MAIL, PHONE = "Marta Lindqvist", "marta.lindqvist@fastmail.com", 4155550132
PROTOS = {
    "typed_person.proto": """
        syntax = "proto3";
        package typed;
        import "confluent/meta.proto";
        message Person {
          string who = 1 [(confluent.field_meta) = {tags: ["PERSON"]}];
          int64 phone = 2;
        }""",
    "typed_order.proto": """
        syntax = "proto3";
        package typed;
        import "typed_person.proto";
        import "confluent/type/decimal.proto";
        import "google/type/date.proto";
        message Refund {}
        message Order {
          Person buyer = 1;
          google.type.Date birth_date = 2;
          confluent.type.Decimal total = 3;
        }""",
}


@pytest.fixture
def registry():
    with RegistryServer() as server:
        yield server


@pytest.fixture
def client(registry):
    return SchemaRegistryClient({"url": registry.url})


@pytest.fixture
def order(tmp_path, monkeypatch):
    """The class that protoc makes."""
    from confluent_kafka.schema_registry.confluent import meta_pb2
    from confluent_kafka.schema_registry.confluent.type import decimal_pb2
    from google.protobuf import descriptor_pb2
    from google.type import date_pb2

    known = descriptor_pb2.FileDescriptorSet()
    for module in (descriptor_pb2, meta_pb2, decimal_pb2, date_pb2):
        known.file.add().ParseFromString(module.DESCRIPTOR.serialized_pb)
    (tmp_path / "known").write_bytes(known.SerializeToString())
    for name, source in PROTOS.items():
        (tmp_path / name).write_text(source)
    protoc = [sys.executable, "-c", "import sys, grpc_tools.protoc as p; sys.exit(p.main(sys.argv))"]
    subprocess.run(
        [*protoc, "-I.", "--descriptor_set_in=known", "--python_out=.", *PROTOS], cwd=tmp_path, check=True
    )
    for file in tmp_path.glob("*_pb2.py"):
        file.write_text(
            file.read_text().replace("from confluent", "from confluent_kafka.schema_registry.confluent")
        )
    monkeypatch.syspath_prepend(tmp_path)
    return import_module("typed_order_pb2").Order


def avro_serializer(client, schema, **conf):
    schema = schema if isinstance(schema, Schema) else json.dumps(schema)
    return AvroSerializer(client, schema, conf=CONF | conf)


CONF = {"subject.name.strategy.type": "TOPIC"}


def produced(topic, values, value, keys=None, key=None, partition=0):
    headers = []
    value = value and values(value, SerializationContext(topic, "value", headers))
    key = key and keys(key, SerializationContext(topic, "key", headers))
    return Record(value, key, partition, headers=headers)


def consumed(deserializer, record, part="value"):
    return deserializer(getattr(record, part), SerializationContext(record.topic, part, list(record.headers)))


def test_three_formats_and_a_chat_go_through_two_workers(kafka, stream, registry, client, order, tmp_path):
    names = ("avro", "proto", "json", "chat", "otlp", "bare")
    topics = {name: kafka.create(f"{stream.source}.{name}", 2) for name in names}
    (bare_file := tmp_path / "bare.avsc").write_text(json.dumps(bare := record(full_name="string")))
    formats = f"*.otlp=otlp-logs,*.bare=avro:{bare_file}"
    stream.variables |= {"STREAMER_SOURCE": ",".join(topics.values()), "STREAMER_TARGET": "{topic}.clean"}
    workers = [stream.start("--schema-registry", registry.url, "--value-format", formats) for _ in range(2)]

    contact = record("acme.Contact", email="string", phone="long")
    client.register_schema("contact", Schema(json.dumps(contact), "AVRO"))
    first = record("acme.Customer", full_name="string")
    second = record("acme.Customer", full_name="string", contact="acme.Contact", birth_date=DATE)
    second = Schema(json.dumps(second), "AVRO", [SchemaReference("acme.Contact", "contact", 1)])
    customer = {
        "full_name": NAME,
        "contact": {"email": MAIL, "phone": PHONE},
        "birth_date": date(1985, 3, 14),
    }
    key_schema, key = record("acme.Key", email="string", shop_id="int"), {"email": MAIL, "shop_id": 7}
    in_header = {"schema.id.serializer": confluent.header_schema_id_serializer}
    person = {"type": "object", "properties": {"full_name": {"type": "string"}, "phone": {"type": "integer"}}}
    client.register_schema("person", Schema(json.dumps(person), "JSON"))
    ticket = {"title": "Ticket", "type": "object", "properties": {"from": {"$ref": "person.json"}}}
    ticket = Schema(json.dumps(ticket), "JSON", [SchemaReference("person.json", "person", 1)])
    purchase = order(
        buyer={"who": NAME, "phone": PHONE},
        birth_date={"year": 1985, "month": 3, "day": 14},
        total={"value": b"\x00\xff", "scale": 2},
    )
    values = {
        "avro": [
            (avro_serializer(client, first), {"full_name": NAME}, avro_serializer(client, key_schema), key),
            (avro_serializer(client, second), customer, avro_serializer(client, key_schema), key),
            (
                avro_serializer(client, second, **in_header),
                customer,
                avro_serializer(client, key_schema, **in_header),
                key,
            ),
            (None, None, avro_serializer(client, key_schema), key),
        ],
        "proto": [(ProtobufSerializer(order, client, CONF | how), purchase) for how in ({}, in_header)],
        "json": [(JSONSerializer(ticket, client, conf=CONF), {"from": {"full_name": NAME, "phone": PHONE}})],
        "chat": [
            (lambda value, _: json.dumps(value).encode(), {"chat_id": "c1", "text": f"My name is {NAME}."})
        ],
        "otlp": [(lambda value, _: value, (CAPTURED / "otlp-logs.pb").read_bytes())],
        "bare": [(lambda value, _: write(bare, value), {"full_name": NAME})],
    }

    def shares():
        return [len(worker.wait_event("assigned")["partitions"]) for worker in workers]

    workers[0].wait_until(lambda: shares() == [len(topics)] * 2, "the partitions to be shared")
    raw = {n: [produced(topics[n], *each, partition=p) for p in (0, 1) for each in values[n]] for n in names}
    registry.requests.clear()
    for name, topic in topics.items():
        kafka.produce(topic, raw[name])
    for topic in topics.values():
        stream.wait_caught_up(workers[0], topic)
    assert {method for method, _ in registry.requests} == {"GET"}
    assert all(worker.metric("streamer_records_total") for worker in workers)
    assert stream.read_dead_letters() == []

    clean = {name: kafka.read(f"{topic}.clean") for name, topic in topics.items()}
    for name in names:
        assert [list(r.headers[:-1]) for r in clean[name]] == [r.headers for r in raw[name]]
        assert b"indqvist" not in b"".join((r.key or b"") + (r.value or b"") for r in clean[name])
    reader = SchemaRegistryClient({"url": registry.url})
    avro = AvroDeserializer(reader, conf=CONF)
    customers = [consumed(avro, each) for each in clean["avro"]]
    person, phone, born = (
        customers[1]["full_name"],
        customers[1]["contact"]["phone"],
        customers[1]["birth_date"],
    )
    assert customers == [{"full_name": person}, customers[1], customers[1], None] * 2
    assert person != NAME and phone != PHONE and 0 < abs(born.year - 1985) < 6
    assert [r.value[:5] for r in clean["avro"][:2]] == [r.value[:5] for r in raw["avro"][:2]]
    [(token, shop)] = {tuple(consumed(avro, each, "key").values()) for each in clean["avro"]}
    assert token.startswith("pii-") and shop == 7

    expected = order(
        buyer={"who": person, "phone": phone},
        birth_date={"year": born.year, "month": born.month, "day": born.day},
        total=purchase.total,
    )
    assert [consumed(ProtobufDeserializer(order, CONF, reader), each) for each in clean["proto"]] == [
        expected
    ] * 4
    tickets = [
        consumed(JSONDeserializer(None, schema_registry_client=reader, conf=CONF), r) for r in clean["json"]
    ]
    assert tickets == [{"from": {"full_name": person, "phone": phone}}] * 2
    assert [json.loads(each.value)["text"] for each in clean["chat"]] == [f"My name is {person}."] * 2
    assert [read(bare, each.value) for each in clean["bare"]] == [{"full_name": person}] * 2
    assert [person in str(LogsData.FromString(each.value)) for each in clean["otlp"]] == [True] * 2


def test_an_outage_holds_the_stream_and_an_unknown_id_is_a_dead_letter(kafka, stream, registry, client):
    kafka.create(stream.source)
    good = produced(stream.source, avro_serializer(client, record(email="string")), {"email": MAIL})
    worker = stream.start("--mode", "redact", "--schema-registry", registry.url)
    worker.wait_ready()
    registry.failure = 503
    kafka.produce(
        stream.source, [good, Record(b"\0\0\0\0\x63" + good.value[5:]), Record(good.value[:-1]), good]
    )
    worker.wait_until(lambda: "schema registry" in worker.get("/ready")[1], "the outage to be named")
    assert kafka.read(stream.target) == stream.read_dead_letters() == []
    registry.failure = None
    stream.wait_caught_up(worker)
    assert [each.value for each in kafka.read(stream.target)] == [good.value[:5] + b"\x0e[EMAIL]"] * 2
    letters = [(each["offset"], each["reason"]) for each in stream.read_dead_letters()]
    assert letters == [(1, "unknown_schema"), (2, "malformed")]


def test_scan_shows_what_the_worker_writes_and_check_what_it_cannot_read(kafka, stream, registry, client):
    kafka.create(stream.source)
    values, keys = (avro_serializer(client, record(name, phone="long", email="string")) for name in "VK")
    typed = produced(stream.source, values, row := {"phone": PHONE, "email": MAIL}, keys, row)
    headers = [("reply-to", MAIL.encode()), ("trace", b"\xff\0"), (MAIL, b"1"), ("retries", b"2")]
    kafka.produce(stream.source, [typed._replace(headers=headers), Record(b"hello", b"marta")])
    worker = stream.start("--mode", "redact", "--schema-registry", registry.url)
    shown = streamer("scan", "--topic", stream.source, "--schema-registry", registry.url, **stream.variables)
    stream.wait_caught_up(worker)
    first, second = kafka.read(stream.target)
    key, (_, trace, name, *_) = consumed(AvroDeserializer(client, conf=CONF), first, "key"), first.headers
    assert first.value[5:] == b"\0\x0e[EMAIL]"
    entries = [entry.splitlines() for entry in shown.stdout.decode().split("\n\n")[:6]]
    after = {
        lines[0].partition("@")[2]: "\n".join(lines).split("\n+ ")[1].split("\n  ")[0] for lines in entries
    }
    assert after == {
        "0": "phone: 0\nemail: [EMAIL]",
        "0 key": f"phone: {key['phone']}\nemail: {key['email']}",
        "0 header 1 value": "[EMAIL]",
        "0 header 2 value": trace[1].decode(),
        "0 header 3 name": name[0],
        "1 key": second.key.decode(),
    }
    assert b"marta" not in shown.stdout

    without = streamer("check", **stream.variables)
    assert without.returncode == 1
    assert f"1 of the 2 newest records of {stream.source} cannot be decoded".encode() in without.stdout
    checked = streamer("check", "--schema-registry", registry.url, **stream.variables)
    assert checked.returncode == 0 and b"can be decoded (2 tried)" in checked.stdout


def test_clean_topics_go_to_a_second_cluster_with_its_own_login(kafka, stream):
    login = 'org.apache.kafka.common.security.plain.PlainLoginModule required user_out="wombat";'
    settings = {"sasl.enabled.mechanisms": "PLAIN", "listener.name.login.plain.sasl.jaas.config": login}
    kafka.create(stream.source, 2, {"cleanup.policy": "compact"})
    kafka.produce(
        stream.source, [Record(MAIL.encode(), b"1"), Record(b"\xff\0", b"2"), Record(None, b"3", 1)]
    )
    with KafkaServer(
        settings, listeners={"LOGIN": "SASL_PLAINTEXT"}, cluster_id="c2Vjb25kLXRlc3RiZWQhIQ"
    ) as server:
        options = ["--mode", "redact", "--target", "{topic}", "--target-sasl-mechanism", "PLAIN"]
        options += ["--target-sasl-username", "out", "--target-security-protocol", "SASL_PLAINTEXT"]
        options += ["--target-brokers", f"127.0.0.1:{server.ports['LOGIN']}"]
        worker = stream.start(*options, variables={"STREAMER_TARGET_SASL_PASSWORD": "wombat"})
        stream.wait_caught_up(worker)
        second = Kafka(server.brokers)
        assert [(r.partition, r.value) for r in second.read(stream.source)] == [(0, b"[EMAIL]"), (1, None)]
        assert second.settings(stream.source)["cleanup.policy"] == "compact"
        assert len(second.read(stream.dead_letters)) == 1
        assert [topic for topic in kafka.partitions() if topic.startswith(stream.group)] == [stream.source]

        # While the second cluster is away, nothing is committed.
        server.kill()
        before, scrubbed = stream.committed(), worker.metric("streamer_scrub_seconds_count")
        kafka.produce(stream.source, [Record(b"later", b"4")])
        worker.wait_until(lambda: worker.metric("streamer_scrub_seconds_count") > scrubbed, "the record")
        worker.wait_until(lambda: worker.metric("streamer_lag"), "lag")
        assert stream.committed() == before

    same = streamer(
        "check",
        "--mode",
        "redact",
        "--target",
        "{topic}",
        "--target-brokers",
        kafka.brokers,
        **stream.variables,
    )
    assert b"would read its own output" in same.stdout


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--exactly-once"], b"no transaction spans two clusters"),
        (["--target-sasl-mechanism", "PLAIN"], b"--target-sasl-username, and STREAMER_TARGET_SASL_PASSWORD"),
    ],
)
def test_a_second_cluster_takes_neither_transactions_nor_the_first_ones_password(options, advice):
    done = streamer(
        "worker", "--source", "a", "--target-brokers", "127.0.0.1:1", *options, STREAMER_SASL_PASSWORD="x"
    )
    assert done.returncode == 2 and advice in done.stderr
