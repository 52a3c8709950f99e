"""Typed keys stay valid, map one to one, and never change."""

import json
from datetime import date, timedelta
from decimal import Decimal
from uuid import UUID

import pytest

from streamer.codecs.typed.codec import TopicCodec
from streamer.codecs.typed.nodes import FieldRules
from streamer.detect.rules.validation import load_policy
from streamer.kafka.record_keys import KeyMapper
from streamer.store.keys import Key
from tests.codecs.typed.test_avro import DATE, read, record, spec, write
from tests.codecs.typed.test_captured import CAPTURED

KEY, ID = Key("a key for tests, 0123456789"), b"\0\0\0\0\1"


def mapped(schema, values, treatment="scan", policy=None):
    policy = load_policy(policy)
    mapper, codec = (
        KeyMapper(KEY, policy, treatment),
        TopicCodec(FieldRules.of(policy), None, {ID: spec(schema)}),
    )
    keys = [mapper.record_key(ID + write(schema, value), codec) for value in values]
    assert {key[:5] for key in keys} == {ID}
    return [read(schema, key[5:]) for key in keys]


@pytest.mark.parametrize(
    ("type", "values"),
    [
        ("int", [*range(-50, 1100), *range(2**31 - 300, 2**31)]),
        ("long", list(range(4155550000, 4155550500))),
        (DATE, [date(1983, 1, 1) + timedelta(n) for n in range(1600)]),
        ({"type": "bytes", "logicalType": "decimal", "precision": 5, "scale": 2}, []),
        ({"type": "fixed", "name": "F", "size": 1}, [bytes([n]) for n in range(128, 256)]),
        ({"type": "string", "logicalType": "uuid"}, [UUID(int=n) for n in range(50)]),
        ("string", ["Ines Roth", "INES ROTH", "ines roth", "山田"]),
    ],
)
def test_a_personal_field_maps_one_to_one_within_its_type(type, values):
    values = values or [Decimal(n) / 100 for n in range(1200)]
    tokens = [each["zip"] for each in mapped(record(zip=type), [{"zip": value} for value in values])]
    assert len(set(tokens)) == len(values)
    assert sum(token == value for token, value in zip(tokens, values, strict=True)) <= len(values) // 30


def test_ids_stay_beside_tokens_that_never_change():
    schema = record(order_id="long", email="string", phone="long", born=DATE)
    key = {
        "order_id": 4815162342,
        "email": "anna@fastmail.com",
        "phone": 4155550132,
        "born": date(1985, 3, 14),
    }
    tokens = {"email": "pii-430a98644275228b94451f399d42423b", "phone": 9749422057, "born": date(1987, 5, 3)}
    assert mapped(schema, [key]) == [key | tokens]
    assert mapped(schema, [key], "keep") == [key]
    assert mapped(schema, [key], "token")[0]["order_id"] != key["order_id"]
    assert mapped("long", [17]) == [17]


def test_an_id_that_is_tagged_or_denied_goes_and_takes_no_others_place(policy_file):
    assert mapped(record(id={"type": "int", "confluent:tags": ["PII"]}), [{"id": 1001}]) != [{"id": 1001}]
    tokens = mapped("int", range(100), policy=policy_file("deny: {ID: ['4']}"))
    assert sorted(tokens) == list(range(100))
    assert tokens[17] == 17 and tokens[40:50] != list(range(40, 50))


def test_a_frame_with_an_unknown_id_is_rejected_but_a_long_is_not_a_frame():
    mapper, codec = KeyMapper(KEY, load_policy(None), "scan"), TopicCodec(registered={})
    assert mapper.record_key(ID + b"\x08anna", codec).reason == "unknown_schema"
    assert mapper.record_key(long := (4155550132).to_bytes(8), codec) == mapper.token(long)


def test_debeziums_keys_keep_their_envelope():
    mapper = KeyMapper(KEY, load_policy(None), "scan")
    keys = [line.partition(b"\t")[0] for line in (CAPTURED / "debezium.tsv").read_bytes().splitlines()]
    assert mapper.record_key(keys[0]) == keys[0]
    token = mapper.token(b"tomas.okafor@gmail.com").decode()
    assert json.loads(mapper.record_key(keys[-1])) == json.loads(keys[-1]) | {"payload": {"email": token}}
