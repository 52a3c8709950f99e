"""The examples about Kafka. In place of Vector and Fluent Bit runs their client, with their settings."""

import json
import sys
from contextlib import closing

import confluent_kafka
import yaml

from testbed.kafka_client import Record
from testbed.programs import ROOT
from testbed.worker_process import WorkerProcess
from tests.support.traffic import Traffic, planted_in

EXAMPLES = ROOT / "examples"


def test_a_scrubber_in_ones_own_consumer(stream, tmp_path):
    Traffic(stream).send(40)
    stream.kafka.produce(stream.source, [Record(None, b"gone"), Record(b"\0\0\0\1\0")])
    stream.group = f"{stream.source}-reader"
    command = [sys.executable, str(EXAMPLES / "own_consumer.py"), stream.kafka.brokers, stream.source]
    with closing(WorkerProcess(command, stream.variables, tmp_path / "example")) as example:
        stream.wait_caught_up(example)
    handled = [json.loads(line) for line in example.output.splitlines() if line.startswith("{")]
    assert [message["event"] for message in handled] == ["paid"] * 40
    assert "offset 11" in example.output
    assert planted_in(example.output) == []


def test_events_as_vector_and_fluent_bit_send_and_read_them(stream):
    vector = yaml.safe_load((EXAMPLES / "vector.yaml").read_text())
    (fluent_bit,) = yaml.safe_load((EXAMPLES / "fluent-bit.yaml").read_text())["pipeline"]["outputs"]
    sink, source = vector["sinks"]["raw"], vector["sources"]["clean"]
    line = '2025-03-01T10:00:00Z INFO reset sent {"customer_name": "%s", "to": "%s"}'

    def events(*values):
        return [
            {"file": "/var/log/app/web.log", "message": line % values, "timestamp": "2025-03-01T10:00:00.5Z"},
            {"@timestamp": "2025-03-01T10:00:00.500000Z", "log": line % values},
        ]

    settings = [
        {**sink["librdkafka_options"], "compression.codec": sink["compression"]},
        {name.removeprefix("rdkafka."): v for name, v in fluent_bit.items() if name.startswith("rdkafka.")},
    ]
    brokers = {"bootstrap.servers": stream.kafka.brokers}
    stream.kafka.create(stream.source)
    for options, event in zip(
        settings, events("Thessaly Quillfeather", "canarybird@fastmail.com"), strict=True
    ):
        producer = confluent_kafka.Producer(brokers | options)
        producer.produce(stream.source, json.dumps(event).encode())
        assert producer.flush(120) == 0
    stream.wait_caught_up(stream.start("--mode", "redact", "--exactly-once"))

    group = {"group.id": f"{stream.group}-reader", "auto.offset.reset": source["auto_offset_reset"]}
    with closing(confluent_kafka.Consumer(brokers | group | source["librdkafka_options"])) as consumer:
        consumer.subscribe([stream.target])
        received = [json.loads(message.value()) for message in consumer.consume(2, timeout=120)]
    assert received == events("[PERSON]", "[EMAIL]")
