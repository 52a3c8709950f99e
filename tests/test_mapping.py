"""Putting the originals back into a reply."""

import pytest

from streamer import ConfigError, Rejected, SurrogateMap
from streamer.codecs.objects import ObjectCodec
from streamer.spans import Mention


def map_of(*changes):
    return SurrogateMap.of([Mention(type, old) for type, old, _ in changes], [new for *_, new in changes])


KNOWN = map_of(
    ("PERSON", "Anna Lee", "Mark Holt"),
    ("PERSON", "王晓明", "李建国"),
    ("EMAIL", "alee@corp.test", "mholt@example.com"),
    ("IP", "203.0.113.7", "240.1.2.3"),
    ("CARD", "1111", "9943"),
)


def test_a_scrubbed_message_comes_back_whole(faker_mode):
    message = "Name: Ines Roth\nShe wrote from ines.roth@corp.test on 14/03/2019 and asked for +49 30 901820"
    clean, originals = faker_mode.scrub_with_map(message)
    assert clean == faker_mode.scrub(message)
    assert {"Ines Roth", "ines.roth@corp.test", "14/03/2019"} <= set(originals.values())
    assert originals.restore(clean) == message
    assert "Roth" not in f"{clean} {originals!r} {originals} {originals.items()} {originals.values()}"


def test_the_map_holds_decoded_values_of_any_codec(faker_mode):
    clean, originals = faker_mode.scrub_with_map([{"full_name": "Jürgen Groß"}], codec=ObjectCodec())
    assert dict(originals) == {clean[0]["full_name"]: "Jürgen Groß"}


@pytest.mark.parametrize(
    ("reply", "restored"),
    [
        ("Dear Mr. Holt, Mark's card ends 9943.", "Dear Mr. Lee, Anna's card ends 1111."),
        ("MARK HOLT <MHolt@example.com>", "Anna Lee <alee@corp.test>"),
        ("请告诉李建国先生", "请告诉王晓明先生"),
        ("240.1.2.3, not 240.1.2.34", "203.0.113.7, not 240.1.2.34"),
        ("mark the Marks in Holten: 99431, 0.9943", "mark the Marks in Holten: 99431, 0.9943"),
        ("İ \ud800 Mark", "İ \ud800 Anna"),
    ],
)
def test_whole_values_and_the_words_of_names_come_back(reply, restored):
    assert KNOWN.restore(reply) == restored


def test_what_was_put_back_is_not_read_again():
    assert map_of(("PERSON", "Ann", "Bob"), ("PERSON", "Bob", "Cy")).restore("Cy, Bob") == "Bob, Ann"


def test_a_word_that_stands_for_two_people_is_left():
    both = KNOWN | map_of(("PERSON", "Tom Ng", "Mark Diaz"))
    assert both.restore("Mark, Mark Diaz, Holt") == "Mark, Tom Ng, Lee"


def test_an_empty_map_changes_nothing(faker_mode):
    assert faker_mode.scrub_with_map("ok")[1].restore("ok then") == "ok then"


def test_bad_input_and_redact_mode_are_refused(faker_mode, redactor):
    with pytest.raises(Rejected):
        faker_mode.scrub_with_map(b"\x00\x01")
    with pytest.raises(ConfigError, match="faker or hybrid"):
        redactor.scrub_with_map("hello")


def test_a_surrogate_with_half_of_a_utf16_pair_is_restored():
    assert SurrogateMap([("ab\ud80012", "xy\ud80034")]).restore("It is ab\ud80012.") == "It is xy\ud80034."
