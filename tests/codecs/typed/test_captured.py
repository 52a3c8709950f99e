"""Payloads from a real Debezium and a real OpenTelemetry Collector."""

import json
from base64 import b64decode, b64encode
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict
from opentelemetry.proto.logs.v1.logs_pb2 import LogsData
from opentelemetry.proto.trace.v1.trace_pb2 import TracesData

from streamer.codecs.typed.codec import Schema, TopicCodec

CAPTURED = Path(__file__).parent / "captured"
PERSONAL = {"full_name", "email", "phone", "birth_date", "card_number", "latitude", "profile", "note"}


def changes(name):
    lines = (CAPTURED / name).read_bytes().splitlines()
    return [value for line in lines if (value := line.partition(b"\t")[2])]


@pytest.mark.parametrize("mode", ["redactor", "faker_mode"])
def test_debezium_changes_personal_columns_alone_and_keeps_their_types(request, mode):
    raws = changes("debezium.tsv")
    cleans = request.getfixturevalue(mode).scrub_batch(raws, codec=TopicCodec())
    for raw, clean in zip(map(json.loads, raws), map(json.loads, cleans), strict=True):
        assert clean["schema"] == raw["schema"]
        for part, old in raw["payload"].items():
            new = clean["payload"][part]
            if part in ("before", "after") and old:
                assert {name for name in old if new[name] != old[name]} - {"token"} == PERSONAL & old.keys()
                assert all(type(new[name]) is type(old[name]) or new[name] is None for name in old)
            else:
                assert new == old


def test_before_and_after_agree(scrub):
    update = json.loads(scrub(changes("debezium.tsv")[1], mode="faker"))["payload"]
    before, after = update["before"], update["after"]
    assert {name for name in before if before[name] != after[name]} == {"email", "balance"}
    assert 300 < abs(after["birth_date"] - 5551) < 6 * 365
    assert len(str(int.from_bytes(b64decode(after["card_number"])))) == 16
    assert b64decode(after["note"]).startswith(b"call ")
    bare = json.loads(scrub(changes("debezium-bare.tsv")[1], mode="faker"))["after"]
    assert (bare["birth_date"], bare["phone"]) == (after["birth_date"], after["phone"])


def test_a_change_without_its_schema_keeps_its_numbers(scrub):
    after = json.loads(scrub(changes("debezium-bare.tsv")[0]))["after"]
    assert (after["full_name"], after["phone"], after["birth_date"], after["id"]) == ("[PERSON]", 0, 0, 1001)


def test_policies_name_an_envelopes_fields_as_they_are_written(scrub):
    policy = "fields: {drop: [payload.before], skip: [payload.after.email]}"
    clean = json.loads(scrub(changes("debezium.tsv")[1], policy=policy))["payload"]
    assert "before" not in clean
    assert clean["after"]["email"] == "marta@lindqvist.se"


def test_an_envelope_hides_nothing_in_its_schema_or_beside_it(scrub):
    mail = "ines@fastmail.com"
    field = {"type": "string", "field": "a", "default": mail, "doc": f"ask {mail}", "name": mail}
    schema = {"type": "struct", "fields": [{"type": "int32", "field": "n"}, field]}
    raw = json.dumps({"schema": schema, "payload": {"n": mail, "a": "x", "b": [mail]}})
    assert json.loads(scrub(raw.encode())) == json.loads(raw.replace(mail, "[EMAIL]"))


def as_json(signal, encoding, data):
    if encoding == "json":
        return json.loads(data)
    return MessageToDict((LogsData if signal == "logs" else TracesData).FromString(data))


@pytest.mark.parametrize("encoding", ["pb", "json"])
@pytest.mark.parametrize("signal", ["logs", "traces"])
def test_otlp(redactor, scrub, signal, encoding):
    raw, schema = (CAPTURED / f"otlp-{signal}.{encoding}").read_bytes(), Schema(f"otlp-{signal}")
    expected = json.dumps(as_json(signal, encoding, raw))
    for old, new in {
        "marta.lindqvist@fastmail.com": "[EMAIL]", "4155550132": "0", "81.2.69.142": "[IP]", "59.329323": "0.0",
        "Marta Lindqvist": "[PERSON]", "Blue-Kite-77": "[SECRET]", "4556737586899855": "[CARD]",
    }.items():  # fmt: skip
        expected = expected.replace(old, new)
    [clean] = redactor.scrub_batch([raw], codec=TopicCodec(schema=schema))
    assert as_json(signal, encoding, clean) == json.loads(expected)

    listed = scrub(raw, schema, policy="topics: {'*': {only: ['**.attributes.service.name']}}")
    text, trace = json.dumps(as_json(signal, encoding, listed)), "5b8efff798038103d269b633813fc60c"
    assert "checkout" in text and "1736272800" in text and "shop." not in text and '"402"' not in text
    assert (trace if encoding == "json" else b64encode(bytes.fromhex(trace)).decode()) in text

    assert scrub(raw[:-3], schema).reason == "malformed"
    assert scrub(raw, Schema("otlp-traces" if signal == "logs" else "otlp-logs")).reason == "malformed"
