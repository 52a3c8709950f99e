import json
import random
import uuid

import pytest

from streamer.detect.rules.validation import load_policy
from streamer.kafka.record_keys import KeyMapper
from streamer.store.keys import Key

KEY = Key("a key for tests, 0123456789")
CONNECT = (
    '{"schema":{"type":"struct","fields":[{"type":"int32","field":"id"}],"name":"shop.Key"},"payload":%s}'
)
MACHINE_IDS = [
    "",
    "17",
    "c1",
    "order-10234",
    "ORDER_4815162342",
    "conv-8",
    "session:3fa9c2e1",
    "tenant/12/device/7",
    "eu-west-1",
    "3f2b8c1e-7d4a-4e0b-9c55-2a1f6e8d9b03",
    "user-3F2B8C1E-7D4A-4E0B-9C55-2A1F6E8D9B03",
    "507f1f77bcf86cd799439011",
    "01ARZ3NDEKTSV4RRFFQ69G5FAV",
    '"order-17"',
    '{"id": 1001}',
    '{"tenant": 4, "orderId": 4815162342, "warehouse_id": null}',
    CONNECT % '{"id":1001}',
]
OTHERS = [
    "ines.roth",
    "iroth",
    "iroth85",
    "iroth-1985",
    "page",
    "user-iroth",
    "user-deb1990",
    "ines.roth:3f2b8c1e-7d4a-4e0b-9c55-2a1f6e8d9b03",
    "Anna Lee",
    "ANNA LEE",
    "Anna  Lee",
    "山田太郎",
    "anna@fastmail.com",
    "4155550132",
    "5550132",
    "415-555-0132",
    "+14155550132",
    "chat-4155550132",
    "order-17-user-4155550132",
    "219-09-9999",
    "19900214",
    "1.2.90",
    "10.0.0.1",
    "host-10.0.0.1",
    "fe80::1",
    "a1b2c3d4e5f6",
    "4556737586899855",
    "payment-4556737586899855",
    "DE89370400440532013000",
    "AD1200012030200359100100",
    "order-17\n",
    "\0\0\0\0\0\0\0\1",
    "\0\0\0\0\0\0\0\2",
    '"iroth"',
    '{"id": 4155550132}',
    '{"user": "iroth"}',
    '{"zip": 94110}',
    '{"id": 37.77}',
    '{"ines.roth": 1}',
    '{"ines.roth": {"id": 1}}',
    '{"id": "iroth", "id": 1}',
    '{"id": 1} iroth',
    '[1, "iroth"]',
    "[" * 1000,
    '{"schema": "iroth", "payload": 1}',
]


def mapped(keys, treatment="scan", policy=None):
    mapper = KeyMapper(KEY, load_policy(policy), treatment)
    return [mapper.record_key(key.encode()).decode() for key in keys]


def is_token(key):
    return key.strip('"').startswith("pii-")


def test_machines_ids_stay():
    draw = random.Random(1)
    uuids = [uuid.UUID(int=draw.getrandbits(128)) for _ in range(500)]
    orders = [f"order-{draw.randrange(10**digits)}" for digits in range(1, 13)]
    keys = [*MACHINE_IDS, *orders, *map(str, uuids), *(each.hex for each in uuids)]
    assert mapped(keys) == keys


def test_all_other_keys_become_distinct_tokens():
    tokens = mapped(OTHERS)
    assert [key for key, token in zip(OTHERS, tokens, strict=True) if not is_token(token)] == []
    assert len(set(tokens)) == len(OTHERS)


def test_a_token_never_changes():
    assert mapped(["anna@fastmail.com"]) == ["pii-430a98644275228b94451f399d42423b"]


def test_a_key_that_looks_like_a_token_does_not_collide_with_it():
    tokens = mapped(OTHERS)
    assert not set(mapped(tokens)) & set(tokens)


def test_a_json_key_stays_json():
    (token,) = mapped(['{"email": "anna@fastmail.com"}'])
    assert json.loads(token).startswith("pii-")


def test_an_id_that_the_policy_calls_personal_becomes_a_token(policy_file):
    policy = policy_file(
        """
        rules: [{id: customer, type: CUSTOMER, pattern: 'cust-\\d+', examples: {match: [cust-1]}}]
        deny: {PROJECT: [project-7]}
        fields: {force: {patient_id: PATIENT}}
        """
    )
    keys = ["cust-17", "project-7", '{"patient_id": 3}', "order-17"]
    assert mapped(keys) == keys
    assert list(map(is_token, mapped(keys, policy=policy))) == [True, True, True, False]


def test_every_key_or_none_can_be_replaced():
    keys = MACHINE_IDS + OTHERS
    assert mapped(keys, "keep") == keys
    tokens = mapped(keys, "token")
    envelope = tokens.pop(place := keys.index(CONNECT % '{"id":1001}'))
    assert 1001 != json.loads(envelope)["payload"]["id"] >= 1000
    assert all(map(is_token, tokens))
    tokens.insert(place, envelope)
    assert tokens[len(MACHINE_IDS) :] == mapped(OTHERS)


@pytest.mark.parametrize(
    ("name", "stays"),
    [
        *((name, True) for name in ("traceparent", "b3", "content-type", "__TypeId__", "ce_source")),
        *((name, False) for name in ("anna@fastmail.com", "Anna Lee", "10.0.0.1", "x-4155550132", "\udcff")),
    ],
    ids=ascii,
)
def test_header_names_stay_if_they_are_a_programmers(name, stays):
    clean = KeyMapper(KEY, load_policy(None), "token").header_name(name)
    assert clean == name if stays else is_token(clean)
