from datetime import datetime
from pathlib import Path

import pytest
from google.protobuf.json_format import MessageToDict, ParseDict
from google.protobuf.message import DecodeError
from google.protobuf.message_factory import GetMessageClass
from hypothesis import given
from hypothesis import strategies as st

from streamer.codecs.typed.descriptors import load_file
from streamer.codecs.typed.schema_files import load_schema
from streamer.errors import ConfigError
from tests.codecs.editing import seeded

PROTO = Path(__file__).parent / "schemas/acme/customer.proto"
MAIL = "ines@fastmail.com"
TEXTS = st.sampled_from([MAIL, "+1 415 555 0132"]) | st.text(max_size=6)
LONGS = st.just(4155550132) | st.integers(-(2**63), 2**63 - 1)
CONTACTS = st.fixed_dictionaries({}, optional={"email": TEXTS, "phone": LONGS})
CUSTOMERS = st.deferred(
    lambda: st.fixed_dictionaries(
        {},
        optional={
            "full_name": TEXTS,
            "contact": CONTACTS,
            "birth_date": st.datetimes(datetime(1800, 1, 1), datetime(2200, 1, 1)).map("{:%FT%TZ}".format),
            "tier": st.integers(0, 3),
            "notes": st.lists(st.fixed_dictionaries({"text": TEXTS}), max_size=2),
            "friends": st.dictionaries(TEXTS, CONTACTS, max_size=3),
            "by_phone": st.dictionaries(LONGS.map(str), TEXTS, max_size=3),
            "fax": st.integers(0, 2**32 - 1),
            "level": st.integers(-(2**31), 2**31 - 1),
            "numbers": st.lists(st.integers(0, 2**64 - 1), max_size=2),
            "latitude": st.floats(-90, 90),
            "weight": st.floats(allow_nan=False, allow_infinity=False),
            "active": st.booleans(),
            "photo": st.just("/9j/4A=="),
            "detail": CONTACTS.map(lambda each: {"@type": "type.googleapis.com/acme.Contact", **each}),
            "extra": st.dictionaries(
                TEXTS, TEXTS | st.none() | st.lists(st.booleans(), max_size=2), max_size=2
            ),
            "password": TEXTS,
            "referrer": CUSTOMERS,
        },
    )
)


@pytest.fixture(scope="module")
def schema():
    return load_schema("protobuf", f"{PROTO}#acme.Customer")


@pytest.fixture(scope="module")
def kind(schema):
    return GetMessageClass(load_file(schema.text, schema.references).message_types_by_name["Customer"])


def write(kind, value):
    return ParseDict(value, kind(), descriptor_pool=kind.DESCRIPTOR.file.pool).SerializeToString()


def read(kind, data):
    pool = kind.DESCRIPTOR.file.pool
    return MessageToDict(kind.FromString(data), preserving_proto_field_name=True, descriptor_pool=pool)


@seeded
@given(value=CUSTOMERS)
def test_a_valid_record_stays_valid_and_a_truncated_one_is_rejected(scrub, each_way, schema, kind, value):
    payload = write(kind, value)
    for clean in each_way(payload, schema):
        assert MAIL.encode() not in clean
        assert ("fax" in read(kind, clean)) == ("fax" in value)
    assert len(read(kind, scrub(payload, schema)).get("by_phone", ())) == len(value.get("by_phone", ()))
    for end in range(len(payload))[-30:]:
        try:
            kind.FromString(payload[:end])  # a cut between two fields leaves a whole message
        except DecodeError:
            assert scrub(payload[:end], schema).reason == "malformed"


def test_every_kind_of_field_is_read(scrub, schema, kind):
    def customer(mail, name, phone, born, secret, door, remark):
        return {
            "full_name": name,
            "birth_date": born,
            "tier": "PRO",
            "notes": [{"text": f"write to {mail}"}],
            "friends": {mail: {"email": mail}},
            "fax": phone,
            "detail": {"@type": "type.googleapis.com/acme.Contact", "email": mail},
            "extra": {"pin": {"secret": secret}, "n": 3},
            "password": secret,
            "door": door,
            "remark": remark,
        }

    raw = customer(MAIL, "Ines Roth", 4155550132, "1985-03-14T00:00:00Z", "Blue-Kite-77", "b7", "shy")
    clean = scrub(write(kind, raw), schema, policy="tags: {acme.kind=BADGE: BADGE}")
    expected = customer("[EMAIL]", "[PERSON]", 0, None, "[SECRET]", "[BADGE]", "[FIELD]")
    assert read(kind, clean) == {name: value for name, value in expected.items() if value is not None}
    born = read(kind, scrub(write(kind, raw), schema, "faker"))["birth_date"]
    assert 0 < abs(int(born[:4]) - 1985) < 6


def test_what_the_schema_cannot_read_is_not_passed_on(scrub, schema, kind):
    known, text = write(kind, {"tier": "PRO"}), bytes([len(MAIL)]) + MAIL.encode()
    assert scrub(known + b"\xfa\x07" + text, schema) == known  # field 127
    assert scrub(b"\x12\x14\xfa\x07" + text, schema) == b"\x12\x00"  # and within a message
    assert scrub(b"\x4a" + text + b"\x4a\x02ok", schema) == b"\x4a\x02ok"  # a field that stands twice
    sealed = kind(detail={"type_url": "x/other.Type", "value": b"\x0a" + text})
    assert kind.FromString(scrub(sealed.SerializeToString(), schema)) == kind(
        detail={"type_url": "x/other.Type"}
    )


def test_a_record_of_another_type_is_rejected_and_not_emptied(scrub, schema):
    assert scrub(b"\x08\x05", schema).reason == "malformed"


def test_indexes_choose_the_message(scrub, schema):
    id, text = b"\0\0\0\0\7", b"\x0a\x11" + MAIL.encode()
    registered = {id: schema._replace(message="")}
    assert scrub(id + b"\0\x08\x05", registered=registered) == id + b"\0\x08\x05"
    assert scrub(id + b"\4\2\0" + text, registered=registered) == id + b"\4\2\0\x0a\x07[EMAIL]"
    assert scrub(id + b"\2\x08" + text, registered=registered).reason == "malformed"
    assert scrub(b"\0\0\0\0\x08\0", registered=registered).reason == "unknown_schema"


def test_nesting_has_a_limit(scrub, schema, kind):
    inner = outer = kind()
    for _ in range(250):
        inner = inner.referrer
    inner.active = True
    assert scrub(outer.SerializeToString(), schema).reason == "too_deep"


@pytest.mark.parametrize(
    ("location", "advice"),
    [
        (PROTO, "it has: acme.Heartbeat, acme.Customer"),
        (f"{PROTO}#acme.Client", "no message acme.Client"),
        (__file__, "neither a .proto file nor a descriptor set"),
        ("missing.proto", "cannot read"),
    ],
)
def test_a_wrong_schema_file_is_named(location, advice):
    with pytest.raises(ConfigError, match=advice):
        load_schema("protobuf", str(location))
