import json

import jsonschema
import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamer.codecs.typed.codec import Schema
from tests.codecs.editing import seeded

MAIL = "ines@fastmail.com"
TEXTS = st.sampled_from([MAIL, "+1 415 555 0132"]) | st.text(max_size=6)
PROPERTIES = {
    "email": ({"type": "string", "format": "email"}, st.just(MAIL)),
    "phone": ({"type": "integer", "minimum": 10**9, "maximum": 5 * 10**9}, st.integers(10**9, 5 * 10**9)),
    "ssn": ({"type": "string", "pattern": r"^\d{3}-\d\d-\d{4}$"}, st.just("078-05-1120")),
    "surname": ({"type": "string", "minLength": 2, "maxLength": 4}, st.sampled_from(["Li", "Roth"])),
    "birth_date": ({"type": "string", "format": "date"}, st.dates().map(str)),
    "tier": ({"enum": ["free", "pro", 3]}, st.sampled_from(["free", "pro", 3])),
    "ok": ({"const": True}, st.just(True)),
    "latitude": ({"type": "number", "exclusiveMinimum": 0}, st.floats(0.001, 90)),
    "fax": (
        {"oneOf": [{"type": "null"}, {"type": "integer"}, {"$ref": "#/$defs/word"}]},
        st.none() | st.integers() | TEXTS,
    ),
    "notes": ({"type": "array", "items": {"$ref": "#/$defs/word"}}, st.lists(TEXTS, max_size=2)),
    "by": (
        {"type": "object", "additionalProperties": {"type": "integer"}},
        st.dictionaries(TEXTS, st.integers()),
    ),
}
CUSTOMER = {
    "type": "object",
    "properties": {name: schema for name, (schema, _) in PROPERTIES.items()},
    "required": list(PROPERTIES)[:-1],
    "$defs": {"word": {"type": "string"}},
}
MSGPACK = Schema("msgpack")
TREES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | TEXTS
    | st.binary(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS | st.integers(0, 9), inner, max_size=3),
    max_leaves=8,
)


@seeded
@given(value=st.fixed_dictionaries({name: values for name, (_, values) in PROPERTIES.items()}))
def test_valid_json_stays_valid_and_truncated_json_is_rejected(scrub, each_way, value):
    payload, schema = json.dumps(value).encode(), Schema("json", json.dumps(CUSTOMER))
    validator = jsonschema.Draft202012Validator(CUSTOMER, format_checker=jsonschema.FormatChecker())
    for clean in each_way(payload, schema):
        validator.validate(json.loads(clean))
        assert MAIL.encode() not in clean and b"078-05" not in clean
    assert scrub(payload[:-1], schema).reason == scrub(payload[:20], schema).reason == "malformed"


def test_json_outside_its_schema_is_read_and_numbers_keep_their_spelling(scrub):
    tagged = {"properties": {"nick": {"type": "string", "confluent:tags": ["USERNAME"]}}}
    root = {"$id": "https://example.org/s/a.json", "properties": {"me": {"$ref": "b.json"}}}
    schema = Schema("json", json.dumps(root), (("b.json", json.dumps(tagged)),))
    clean = scrub(b'{"me": {"nick": "z"}, "x": ["%s", 1.50, 1e400, "\\ud83d"]}' % MAIL.encode(), schema)
    assert clean == b'{"me":{"nick":"[USERNAME]"},"x":["[EMAIL]",1.50,1e400,"\\ud83d"]}'
    assert scrub(b'{"x": "%s", "x": 1}' % MAIL.encode(), schema).reason == "malformed"
    assert scrub(b"[" * 300 + b"]" * 300, schema).reason == scrub(b"[" * 10**5, schema).reason == "too_deep"
    assert scrub(b'{"me": {}}', schema._replace(references=())).reason == "bad_schema"


def test_a_pattern_that_no_replacement_meets_rejects_the_record(scrub):
    schema = Schema("json", json.dumps({"properties": {"email": {"pattern": r"@fastmail\.com$"}}}))
    assert scrub(json.dumps({"email": MAIL}).encode(), schema).reason == "misfit"


def shape(value):
    if isinstance(value, dict):
        return [(type(key), shape(item)) for key, item in value.items()]
    return list(map(shape, value)) if isinstance(value, list) else type(value)


@seeded
@given(value=st.lists(TREES, max_size=3))
def test_msgpack_keeps_its_types_and_a_truncated_record_is_rejected(scrub, each_way, value):
    payload = msgpack.packb(value)
    shapes = [shape(msgpack.unpackb(clean, strict_map_key=False)) for clean in each_way(payload, MSGPACK)]
    assert shapes.count(shape(value)) >= len(shapes) - 1  # but for dropping
    assert {scrub(payload[:end], MSGPACK).reason for end in range(len(payload))} == {"malformed"}


def test_msgpacks_extensions(scrub):
    time, now = msgpack.ExtType(0, b"\x67\x7d\x6b\x20\0\0\0\1"), msgpack.Timestamp(1736272800, 5)
    raw = [
        time,
        {
            "at": now,
            "dob": msgpack.Timestamp(479606400),
            "x": msgpack.ExtType(5, b"Ines"),
            b"log": MAIL.encode(),
        },
    ]
    assert msgpack.unpackb(scrub(msgpack.packb(raw), MSGPACK)) == [
        time, {"at": now, "dob": msgpack.Timestamp(0), "x": msgpack.ExtType(5, bytes(4)), b"log": b"[EMAIL]"},
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        (
            {
                "id": 7,
                "plan": f"pro, ask {MAIL}",
                "x": {"faith": "none", "age": 41, "sick": True, "to": MAIL},
            },
            {
                "id": 7,
                "plan": "pro, ask [EMAIL]",
                "x": {"faith": "[FIELD]", "age": 0, "sick": False, "to": "[EMAIL]"},
            },
        ),
        ({"note": '{"a": "shy"}', "more": f"{MAIL} is shy"}, {"note": "[FIELD]", "more": "[FIELD]"}),
    ],
)
def test_only_the_listed_fields_pass_and_they_are_still_read(scrub, raw, clean):
    policy = "topics: {other: {only: [x]}, 'top*': {only: [id, plan]}}"
    assert json.loads(scrub(json.dumps(raw).encode(), policy=policy)) == clean
    assert scrub(b"id=7 faith=none", policy=policy) == b"[FIELD]"


def test_text_in_another_encoding_comes_out_as_utf_8(scrub):
    schema = Schema("text", "cp1252")
    assert scrub('{"full_name": "Jürgen Öz", "in": "€"}'.encode("cp1252"), schema).decode() == (
        '{"full_name": "[PERSON]", "in": "€"}'
    )
    assert scrub("für".encode("cp1252"), schema).decode() == "für"
    assert scrub(b"\x81", schema).reason == "encoding"
