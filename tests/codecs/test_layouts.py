"""A record whose layout is remembered has the very fields that it would have had alone."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from streamer.codecs.fields import Field
from streamer.codecs.splitters import json as splitter
from streamer.codecs.splitters.piece import Paths

TEXT = st.text('aB7 -":,\\{]\né', max_size=6)
VALUES = TEXT | st.integers() | st.floats()
RECORDS = st.recursive(
    VALUES | st.booleans() | st.none(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(TEXT, inner, max_size=4),
    max_leaves=12,
)


def described(text, drops):
    fields = splitter.document(Field(text, text, 0, (), "plain", None), Paths(drops, bool, None))
    scopes = list(dict.fromkeys(field.scope for field in fields))
    return [
        (f.text, f.raw, f.offset, f.path, f.coding, f.is_key, scopes.index(f.scope), f.scope.flags)
        for f in fields
    ]


def with_other_values(value, draw):
    if isinstance(value, dict):
        return {key: with_other_values(inner, draw) for key, inner in value.items()}
    if isinstance(value, list):
        return [with_other_values(inner, draw) for inner in value]
    return value if value is None or isinstance(value, bool) else draw(VALUES)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(RECORDS, st.data(), st.sampled_from([None, 1]))
def test_a_remembered_layout_changes_nothing(record, data, indent):
    for each in (record, with_other_values(record, data.draw)):
        text = json.dumps([each], indent=indent)
        # A policy that drops fields, even none, is read without layouts.
        assert described(text, None) == described(text, lambda _: False)
