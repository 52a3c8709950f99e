"""Whatever is written in a value's place, the message parses to the same thing with that value changed."""

import csv
import io
import json
from urllib.parse import parse_qsl, urlencode

from hypothesis import given, settings
from hypothesis import strategies as st

from streamer.codecs.fields import outermost_edits
from streamer.codecs.objects import ObjectCodec
from streamer.codecs.parser import Parser
from streamer.codecs.table import Table
from tests.codecs.editing import MARK, edit, marks, parse, replace, seeded

# Letters that need escapes somewhere, but that cannot spell a structure of their own.
TEXT = st.lists(st.sampled_from([MARK, " ", "\n", "\t", "é", "😀", "/", ",", "'", "+", "\\", "x"])).map(
    "".join
)
NEW = st.text(' "\\,;&é😀x', min_size=1)
VALUES = st.recursive(
    TEXT | st.integers() | st.booleans() | st.none() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abcd"), inner, max_size=4),
)
OBJECTS = st.dictionaries(st.sampled_from("abcd"), VALUES, min_size=1)


def changed(value, new, without=None):
    if isinstance(value, dict):
        return {key: changed(item, new, without) for key, item in value.items() if key != without}
    if isinstance(value, list):
        return [changed(item, new, without) for item in value]
    return value.replace(MARK, new) if isinstance(value, str) else value


@seeded
@given(OBJECTS, NEW, st.booleans(), st.sampled_from([None, 2]))
def test_json(value, new, ascii_only, indent):
    message = json.dumps(value, ensure_ascii=ascii_only, indent=indent)
    assert json.loads(replace(message, new)) == changed(value, new)
    assert replace(message, MARK) == message


@seeded
@given(OBJECTS, NEW)
def test_json_inside_json_inside_logfmt(value, new):
    message = "level=info body=" + json.dumps(json.dumps({"inner": json.dumps(value)}))
    body = json.loads(replace(message, new).removeprefix("level=info body="))
    assert json.loads(json.loads(body)["inner"]) == changed(value, new)


@seeded
@given(OBJECTS, st.sampled_from([None, 1]))
def test_dropping_members_leaves_valid_json(value, indent):
    message = json.dumps(value, indent=indent)
    fields = parse(message, drops=lambda path: path[-1:] == ("b",))
    output = edit(message, [(field, [(0, len(field.text), "")]) for field in fields if field.is_dropped])
    assert json.loads(output) == changed(value, MARK, without="b")


@seeded
@given(st.lists(TEXT, min_size=2, max_size=4), NEW, st.sampled_from(",;\t"))
def test_csv(cells, new, delimiter):
    written = io.StringIO()
    csv.writer(written, delimiter=delimiter).writerow(cells)
    row = replace(written.getvalue().removesuffix("\r\n"), new, Table(delimiter, tuple("abcd"[: len(cells)])))
    assert next(csv.reader(io.StringIO(row), delimiter=delimiter)) == changed(cells, new)


@seeded
@given(TEXT, TEXT, NEW)
def test_query_string(first, second, new):
    query = replace("/find?" + urlencode({"a": first, "b": second}), new).removeprefix("/find?")
    assert dict(parse_qsl(query, keep_blank_values=True)) == changed({"a": first, "b": second}, new)


def test_a_bare_logfmt_value_gains_quotes_when_it_needs_them():
    assert replace(f"a=1 who={MARK} b=2", "Ann Lee") == 'a=1 who="Ann Lee" b=2'


@settings(derandomize=True, max_examples=500, deadline=None)
@given(
    st.lists(st.sampled_from([*'{}[]":,=\\%&? \x1b', "a", "%41", "\\u0041", "\x1b[0m", MARK])).map("".join)
)
def test_no_text_escapes_the_parser(message):
    assert sum(field.text.count(MARK) for field in parse(message)) + sum(
        name.count(MARK) for name in {name for field in parse(message) for name in field.path}
    ) >= min(message.count(MARK), 1)


@seeded
@given(OBJECTS, NEW)
def test_objects(value, new):
    fields = Parser().parse(ObjectCodec().decode(value, 1 << 20))
    edits = outermost_edits((field, marks(field, new)) for field in fields)
    assert ObjectCodec().encode(value, edits) == changed(value, new)
