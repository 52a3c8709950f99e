from hypothesis import given, settings
from hypothesis import strategies as st

from streamer.detect.tagger.template import blank, spans_in_text, view
from streamer.spans import Span

FILLER = st.lists(
    st.sampled_from(["12", "0xff", "/a/b/c", "  ", "\n ", "....", "word", "é", "1.5", "a::b"])
).map(" ".join)


@settings(derandomize=True)
@given(FILLER, FILLER, st.booleans())
def test_a_word_in_the_view_maps_back_to_itself(before, after, prose):
    text = f"{before} Quillon {after}"
    start = view(text, prose).index("Quillon")
    [span] = spans_in_text(text, prose, [Span(start, start + 7, "PERSON", "model")])
    assert text[span.start : span.end] == "Quillon"


def test_lines_of_one_shape_share_a_view_and_prose_keeps_its_numbers():
    assert view("job 9f2c41d07be3 took 84ms", False) == view("job 00aa11bb22cc took 1207ms", False)
    assert view("flat 84", True) == "flat 84"
    assert view(blank("to a@b.co now", [Span(3, 9, "EMAIL", "rule")]), True) == "to § now"
