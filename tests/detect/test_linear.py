"""No text costs more than in proportion to its length. Short units, repeated, find the patterns that would."""

import json
import random
import re
import time
import tracemalloc
from itertools import cycle

import pytest

PIECES = [
    *"1 0 a A é 山 . : :: - _ / \\ @ = % & ? , ; ' \" ( ) [ ] { } < > + * # | $".split(),
    *(" ", "  ", "\n", "%41", "\\n", "http://", "Anna ", "one ", "4111 ", "a@b.cc ", "1.2.3.4"),
    *("password", "user ", "phone ", "born ", "name", "curl ", "cn=", "Cookie: ", "eyJ", "Dr. "),
    "-----BEGIN PRIVATE KEY-----",
]
OPENINGS = ["", "2026-11-03 08:19:33 INFO ", "my card and phone number is "]
KNOWN = ["1::", "password=", "user:", "a@", "\\n a@example.org", "Anna ", "山田"]


def units(seed):
    chance = random.Random(seed)
    return ["".join(chance.choices(PIECES, k=chance.randint(1, 4))) for _ in range(25)]


def cost(run, text):
    started = time.process_time()
    run([text])
    return time.process_time() - started


def is_superlinear(run, make):
    """Four times the text takes four times as long, or sixteen. Only what holds as it grows further counts."""
    earlier = cost(run, make(3000))
    for size, ratio in ((12_000, 6), (48_000, 8), (192_000, 8)):
        if (now := cost(run, make(size))) < ratio * earlier:
            return False
        earlier = now
    return True


def assert_linear(scrubber, unit, opening):
    def plain(size):
        return opening + unit * (size // len(unit))

    def in_chat(size):
        return json.dumps({"conversation_id": f"of {size}", "text": plain(size)})

    assert not is_superlinear(scrubber.scrub_batch, plain), unit
    assert not is_superlinear(scrubber.scan_batch, in_chat), unit


def test_a_quadratic_pattern_is_caught():
    assert is_superlinear(lambda texts: re.search("a*[bc]", texts[0][::8]), lambda size: "a" * size)


@pytest.mark.parametrize("seed", range(4))
def test_time_of_parsers_and_rules(rules, seed):
    for unit, opening in zip(units(seed), cycle(OPENINGS)):
        assert_linear(rules, unit, opening)


@pytest.mark.parametrize("unit", KNOWN + units(9)[:5])
def test_time_with_the_tagger_and_surrogates(faker_mode, unit):
    assert_linear(faker_mode, unit, OPENINGS[1])


@pytest.mark.parametrize("unit", KNOWN)
def test_memory(rules, unit):
    text = unit * (30_000 // len(unit))
    rules.scrub(unit * 9)  # compiles the patterns that it meets
    tracemalloc.start()
    try:
        rules.scrub(text)
        assert tracemalloc.get_traced_memory()[1] < 500 * len(text)
    finally:
        tracemalloc.stop()
