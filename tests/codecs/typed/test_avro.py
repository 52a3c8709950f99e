import json
from datetime import UTC, date, datetime
from decimal import Decimal
from io import BytesIO
from itertools import count

import avro.io
import avro.schema
import fastavro
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamer.codecs.typed.codec import Schema
from tests.codecs.editing import seeded

DATE = {"type": "int", "logicalType": "date"}
TIER = {"type": "enum", "name": "Tier", "symbols": ["FREE", "PRO"]}
TEXTS = st.sampled_from(["ines@fastmail.com", '{"ssn": "078-05-1120"}', "+1 415 555 0132"]) | st.text(
    max_size=9
)


def record(name="Row", **types):
    fields = [{"name": n, **(t if "confluent:tags" in t else {"type": t})} for n, t in types.items()]
    return {"type": "record", "name": name, "fields": fields}


def write(schema, value):
    fastavro.schemaless_writer(file := BytesIO(), schema, value)
    return file.getvalue()


def read(schema, data):
    value = fastavro.schemaless_reader(file := BytesIO(data), schema)
    assert file.tell() == len(data)
    return value


def spec(schema, **references):
    return Schema("avro", json.dumps(schema), tuple((n, json.dumps(s)) for n, s in references.items()))


@pytest.fixture
def through(scrub):
    return lambda schema, value, **how: read(schema, scrub(write(schema, value), spec(schema), **how))


@st.composite
def typed_values(draw, names=None, depth=0):
    """A schema, and a strategy for its values."""
    names = names or count()
    name, money = f"n.T{next(names)}", st.decimals("-9999.99", "9999.99", places=2)
    decimal = {"logicalType": "decimal", "precision": 6, "scale": 2}
    leaves = [
        ("boolean", st.booleans()),
        ("int", st.integers(-(2**31), 2**31 - 1)),
        ("long", st.integers(-(2**63), 2**63 - 1)),
        ("float", st.floats(width=32)),
        ("double", st.floats()),
        ("string", TEXTS),
        ("bytes", st.binary(max_size=5) | TEXTS.map(str.encode)),
        (TIER | {"name": name}, st.sampled_from(TIER["symbols"])),
        ({"type": "fixed", "name": name, "size": 4}, st.binary(min_size=4, max_size=4)),
        (DATE, st.dates(date(1800, 1, 1), date(2200, 1, 1))),
        ({"type": "long", "logicalType": "timestamp-micros"}, st.integers(-(10**15), 10**16)),
        ({"type": "int", "logicalType": "time-millis"}, st.integers(0, 86_399_999)),
        ({"type": "string", "logicalType": "uuid"}, st.uuids()),
        ({"type": "bytes", **decimal}, money),
        ({"type": "fixed", "name": name, "size": 3, **decimal}, money),
    ]
    kind = draw(st.sampled_from(["leaf", "leaf", "array", "map", "record", "union"] if depth else ["record"]))
    if kind == "leaf" or depth > 2:
        return draw(st.sampled_from(leaves))
    inner = draw(st.lists(typed_values(names, depth + 1), min_size=1, max_size=4))
    schema, values = inner[0]
    if kind == "array":
        return {"type": kind, "items": schema}, st.lists(values, max_size=3)
    if kind == "map":
        return {"type": kind, "values": schema}, st.dictionaries(TEXTS, values, max_size=3)
    if kind == "union":
        other = record(f"{name}b", email="string"), st.fixed_dictionaries({"email": TEXTS})
        if isinstance(schema, list):
            return schema, values
        is_map = isinstance(schema, dict) and schema["type"] in ("map", "record")
        branches = [("null", st.none()), inner[0], *([other] if len(inner) > 2 and not is_map else [])]
        return [each for each, _ in branches], st.one_of([each for _, each in branches])
    fields = dict(zip(("phone", "birth_date", "note", "id"), inner, strict=False))
    return record(name, **{n: s for n, (s, _) in fields.items()}), st.fixed_dictionaries(
        {n: v for n, (_, v) in fields.items()}
    )


@seeded
@given(st.data())
def test_a_valid_record_stays_valid_and_a_truncated_one_is_rejected(scrub, each_way, data):
    schema, values = data.draw(typed_values())
    payload = write(schema, data.draw(values))
    apache = avro.schema.parse(json.dumps(schema))
    for clean in each_way(payload, spec(schema)):
        assert fastavro.validate(read(schema, clean), schema)
        assert avro.io.validate(
            apache, avro.io.DatumReader(apache).read(avro.io.BinaryDecoder(BytesIO(clean)))
        )
    for broken in [*(payload[:end] for end in range(len(payload))[-40:]), payload + b"x"]:
        assert scrub(broken, spec(schema)).reason == "malformed"


CUSTOMER = record(
    full_name="string",
    phone="long",
    fax=["null", "long"],
    birth_date=DATE,
    created={"type": "long", "logicalType": "timestamp-millis"},
    card_number={"type": "bytes", "logicalType": "decimal", "precision": 19},
    tier=TIER,
    orders="int",
)
INES = {
    "full_name": "Ines Roth",
    "phone": 4155550132,
    "fax": 4155550133,
    "birth_date": date(1985, 3, 14),
    "created": datetime(2024, 5, 2, 9, 30, tzinfo=UTC),
    "card_number": Decimal(4556737586899855),
    "tier": "PRO",
    "orders": 12,
}


def test_redacting_writes_null_or_zero_where_a_placeholder_does_not_fit(through):
    assert through(CUSTOMER, INES) == INES | {
        "full_name": "[PERSON]", "phone": 0, "fax": None, "birth_date": date(1970, 1, 1), "card_number": 0,
    }  # fmt: skip


def test_a_value_has_the_surrogate_that_it_has_in_json(through, scrub):
    clean = through(CUSTOMER, INES, mode="faker")
    names = ("full_name", "phone", "birth_date", "card_number")
    in_json = json.loads(scrub(json.dumps({n: str(INES[n]) for n in names}).encode(), mode="faker"))
    assert {name: str(clean[name]) for name in names} == in_json
    assert [name for name in INES if clean[name] == INES[name]] == ["created", "tier", "orders"]
    assert abs(clean["birth_date"].year - 1985) < 6


def test_hashed_numbers_still_join(through):
    schema, how = record(phone="long", fax="long", mobile="long"), {"policy": "types: {PHONE: hash}"}
    clean = through(schema, {"phone": 4155550132, "fax": 4155550132, "mobile": 4155550177}, **how)
    assert 4155550132 != clean["phone"] == clean["fax"] != clean["mobile"]


def test_a_union_keeps_its_branch(scrub):
    schema = record(email="string", n=["int", "long"], word=[TIER, "string"])
    rest = b"\x02\x0e" + b"\x02\x06PRO"  # the second branch of each, though the first would fit
    assert (
        scrub(write("string", "ines@fastmail.com") + rest, spec(schema)) == write("string", "[EMAIL]") + rest
    )


def test_tags_give_types_and_cover_all_below_them(through):
    def tagged(type, tag):
        return {"type": type, "confluent:tags": [tag]}

    schema = record(
        a=tagged("string", "USERNAME"),
        b=tagged("string", "staff"),
        c=tagged(
            record("In", faith=TIER, sick="boolean", mail="string", by={"type": "map", "values": "int"}),
            "PII",
        ),
        d=tagged("string", "SENSITIVE"),
        e=tagged("string", "PUBLIC"),
    )
    inner = {"faith": "PRO", "sick": True, "mail": "ines@fastmail.com", "by": {"ines": 3, "tom": 4}}
    clean = through(
        schema, dict.fromkeys("abde", "x") | {"c": inner}, policy="tags: {Staff: BADGE, SENSITIVE: off}"
    )
    inner = {"faith": "FREE", "sick": False, "mail": "[EMAIL]", "by": {"[FIELD]": 0, "[FIELD_2]": 0}}
    assert clean == {"a": "[USERNAME]", "b": "[BADGE]", "c": inner, "d": "x", "e": "x"}


def test_dropping_leaves_required_fields_in_place(through):
    schema = record(
        a="string", b=["null", record("In", c="string")], m={"type": "map", "values": "int"}, t=TIER
    )
    value = {"a": "x", "b": {"c": "x"}, "m": {"keep": 1, "go": 2}, "t": "PRO"}
    clean = through(schema, value, policy="fields: {drop: [a, b, m.go, t]}")
    assert clean == {"a": "", "b": None, "m": {"keep": 1}, "t": "FREE"}


def test_binary_data_passes_only_as_an_id_or_by_the_policy(through):
    schema = record(photo="bytes", trace_id="bytes", password_hash="bytes", bitmap="bytes", note="bytes")
    value = dict.fromkeys(("photo", "trace_id", "password_hash", "bitmap"), b"\xff\xd8Ines")
    clean = through(schema, value | {"note": b"ines@fastmail.com"}, policy="fields: {skip: [bitmap]}")
    assert clean == value | {"photo": b"", "password_hash": b"", "note": b"[EMAIL]"}


def test_a_repeated_map_key_hides_nothing(scrub):
    entries = (
        b"\x04" + b"".join(write("string", each) for each in ("k", "ines@fastmail.com", "k", "ok")) + b"\0"
    )
    assert b"ines" not in scrub(entries, spec({"type": "map", "values": "string"}))


def test_references_and_debeziums_types(scrub):
    contact = record("Contact", email="string") | {"namespace": "acme"}
    days = {"type": "int", "connect.name": "io.debezium.time.Date"}
    money = record("V", scale="int", value="bytes") | {
        "connect.name": "io.debezium.data.VariableScaleDecimal"
    }
    schema = record("acme.Row", home="Contact", work=["null", "acme.Contact"], dob=days, total=money)
    whole = record("acme.Row", home=contact, work=["null", "acme.Contact"], dob=DATE, total=money)
    mail, total = {"email": "ines@fastmail.com"}, {"scale": 2, "value": b"\x00\xff"}
    payload = write(whole, {"home": mail, "work": mail, "dob": date(1985, 3, 14), "total": total})
    clean = read(whole, scrub(payload, spec(schema, c=contact), "faker"))
    assert mail != clean["home"] == clean["work"]
    assert 0 < abs(clean["dob"].year - 1985) < 6
    assert clean["total"] == total


def test_limits(scrub):
    chain = spec(record("Link", next=["null", "Link"]))
    assert scrub(b"\x02" * 100 + b"\0", chain) == b"\x02" * 100 + b"\0"
    assert scrub(b"\x02" * 500_000 + b"\0", chain).reason == "too_deep"
    endless = write("long", 2**62)
    assert scrub(endless, spec({"type": "array", "items": "null"})).reason == "bad_schema"
    assert scrub(endless, spec({"type": "array", "items": "int"})).reason == "malformed"
    assert scrub(endless, spec("string")).reason == "malformed"
    assert (
        scrub(write("string", "x" * 99), spec("string"), policy="limits: {max_message_bytes: 50}").reason
        == "too_large"
    )


def test_a_preview_shows_the_values_that_would_be_written(scrub):
    schema = record(phone="long", by={"type": "map", "values": "string"})
    payload = write(schema, {"phone": 4155550132, "by": {"ines@fastmail.com": "to 81.2.69.142"}})
    shown = scrub(payload, spec(schema), explain=True)
    assert shown.text == "phone: 4155550132\nby has the key ines@fastmail.com\nby.*: to 81.2.69.142"
    assert [(shown.text[start:end], new) for start, end, new in shown.edits] == [
        ("4155550132", "0"), ("ines@fastmail.com", "[EMAIL]"), ("81.2.69.142", "[IP]"),
    ]  # fmt: skip
    assert [(each.start, each.end) for each in shown.findings] == [edit[:2] for edit in shown.edits]


def test_a_private_field_is_null_if_it_may_be_and_an_unchanged_column_stays_so(through):
    bits = {"type": "bytes", "connect.name": "io.debezium.data.Bits"}
    schema = record(a=["null", TIER], b=["null", "Tier"], flags=bits, full_name="string")
    value = {"a": "PRO", "b": "PRO", "flags": b"\xff", "full_name": "__debezium_unavailable_value"}
    assert through(schema, value) == value
    assert through(schema, value, policy="topics: {'*': {only: []}}") == value | {
        "a": None,
        "b": None,
        "flags": b"",
    }
