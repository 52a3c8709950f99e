import json
import secrets

import pytest

from streamer import Scrubber
from streamer.kafka.record_keys import KeyMapper

HARMLESS = [b"", b"17", b"order-10234", b"conv-8", b"eu-west-1", b"3f2b8c1e-7d4a-4e0b-9c55-2a1f6e8d9b03"]
PERSONAL = [
    b"Anna Lee",
    b"ANNA LEE",
    b"Anna  Lee",
    b"anna@fastmail.com",
    b"Anna@fastmail.com",
    b"4556737586899855",
    b"4556 7375 8689 9855",
    b'{"email": "anna@fastmail.com"}',
    b"\x00\x00\x00\x00\x00\x00\x00\x01",
    b"\x00\x00\x00\x00\x00\x00\x00\x02",
]


@pytest.fixture(scope="module")
def scrubbers():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STREAMER_KEY", secrets.token_hex(32))
        with Scrubber(mode="redact", cores=1) as redacting, Scrubber(mode="faker", cores=1) as faking:
            yield redacting, faking


def mapped(scrubber, keys, treatment="scan"):
    return list(map(KeyMapper(scrubber, treatment).record_keys(keys).get, keys))


def test_harmless_keys_stay(scrubbers):
    orders = [b"order-%d" % number for number in range(0, 1_000_000, 9973)]
    assert mapped(scrubbers[0], HARMLESS + orders) == HARMLESS + orders


def test_personal_and_binary_keys_become_distinct_tokens(scrubbers):
    tokens = mapped(scrubbers[0], PERSONAL)
    assert len(set(tokens)) == len(PERSONAL)
    assert all(token.strip(b'"').startswith(b"pii-") for token in tokens)


def test_keys_map_alike_in_any_mode_order_and_company(scrubbers):
    keys = HARMLESS + PERSONAL
    one_at_a_time = [mapped(scrubbers[1], [key])[0] for key in reversed(keys)]
    assert mapped(scrubbers[0], keys) == one_at_a_time[::-1]


def test_a_key_that_looks_like_a_token_does_not_collide_with_it(scrubbers):
    tokens = mapped(scrubbers[0], PERSONAL)
    assert not set(mapped(scrubbers[0], tokens)) & set(tokens)


def test_a_json_key_stays_json(scrubbers):
    (token,) = mapped(scrubbers[0], [b'{"email": "anna@fastmail.com"}'])
    assert json.loads(token).startswith("pii-")


def test_every_key_or_none_can_be_replaced(scrubbers):
    keys = HARMLESS + PERSONAL
    assert mapped(scrubbers[0], keys, "keep") == keys
    tokens = mapped(scrubbers[0], keys, "token")
    assert not set(tokens) & set(keys)
    assert tokens[len(HARMLESS) :] == mapped(scrubbers[0], PERSONAL)


def test_header_names_stay_unless_they_are_personal(scrubbers):
    names = ["traceparent", "b3", "content-type", "__TypeId__", "ce_source", "anna@fastmail.com", "Anna Lee"]
    clean = list(map(KeyMapper(scrubbers[0], "token").header_name, names))
    assert clean[:5] == names[:5]
    assert [name[:4] for name in clean[5:]] == ["pii-", "pii-"]
