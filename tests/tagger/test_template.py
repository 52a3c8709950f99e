import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer.detect.tagger.template import Templates
from streamer.text import without_hashes

TEMPLATES = Templates()
PARTS = [
    "12",
    "0xff",
    "/a/b/c",
    "  ",
    "\n ",
    "....",
    "word",
    "é",
    "1.5",
    "a::b",
    "08:19:33",
    "http://a.b/c",
    "\ud800",
]
FILLER = st.lists(st.sampled_from(PARTS)).map(" ".join)


@settings(derandomize=True)
@given(FILLER, FILLER, st.booleans(), st.booleans())
def test_a_word_of_the_template_maps_back_to_itself(before, after, masks, keep_values):
    text, templates = f"{before} Quillon {after}", Templates(keep_values)
    masked = ((0, len(before) // 2), (1, len(before) // 3)) if masks else ()
    start, offset = templates.of(text, masked).index("Quillon"), templates.offsets(text, masked)
    assert text[offset(start) : offset(start + 7)] == "Quillon"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("job 9f2c41d07be3 took 84ms", "job 00aa11bb22cc99 took 1207ms"),
        ("2026-11-03T08:19:33.412Z port 443", "2027-01-04 10:00:01,5 port 993"),
        ("at com.shop.CartService in /srv/app/cart.jar", "at org.x.y.Other in /opt/b"),
        ("see https://example.org/a?b=1.", "see www.example.net."),
    ],
)
def test_lines_of_one_shape_share_a_template(one, other):
    assert TEMPLATES.of(one) == TEMPLATES.of(other)


def test_a_number_keeps_its_shape_and_a_masked_value_is_hidden():
    assert TEMPLATES.of("call 415-555-0132 or a@b.co", [(21, 27)]) == "call 111-111-1111 or ¤"


def test_a_name_in_a_path_stays_in_sight():
    assert "Anna_Lee" in TEMPLATES.of("saved /srv/cv/Anna_Lee.pdf")


def test_values_can_be_kept():
    text = "pin 4821, key 9f2c41d07be3, https://example.org/anna"
    assert Templates(keep_values=True).of(f"08:19:33 {text}") == f"† {text}"


WORDS = ["Mon", "Jan", "Error", "AError", "www", "a", "I'm", "Traceback", "localhost", "deadbeefdeadbeef"]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from([*WORDS, " ", " ", " ", ".", "?", "\n"]), max_size=12).map("".join))
def test_the_short_cut_for_plain_prose_changes_nothing(text):
    assert TEMPLATES.of(text) == TEMPLATES._substitute(text)


HASHES = st.uuids().map(str) | st.binary(min_size=8, max_size=32).map(bytes.hex)
AROUND = st.sampled_from(
    ["", " ", "/a/", "id=", "x-", ".", ": ", ":80", "_", "::a", "https://a.b/", '"', ".log"]
)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.tuples(AROUND, HASHES, AROUND).map("".join))
def test_texts_that_differ_only_in_hashes_have_one_template(text):
    assert TEMPLATES.of(without_hashes(text)) == TEMPLATES.of(text)
    assert len(without_hashes(text)) == len(text)
