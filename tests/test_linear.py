"""No text costs more than in proportion to its length. Short units, repeated, find the patterns that would."""

import json
import random
import time
import tracemalloc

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
    """Four times the text takes four times as long, or sixteen. Only what holds at three sizes counts."""
    earlier = cost(run, make(2000))
    for size in (8000, 32_000, 128_000):
        if (now := cost(run, make(size))) < 8 * earlier:
            return False
        earlier = now
    return True


@pytest.mark.parametrize("seed", range(12))
def test_time(faker_mode, seed):
    for number, unit in enumerate(units(seed) if seed else KNOWN * 3):
        opening = OPENINGS[number % 3]

        def plain(size, unit=unit, opening=opening):
            return opening + unit * (size // len(unit))

        def in_chat(size):
            return json.dumps({"conversation_id": "long", "text": plain(size)})

        assert not is_superlinear(faker_mode.scrub_batch, plain), unit
        assert not is_superlinear(faker_mode.scan_batch, in_chat), unit


@pytest.mark.parametrize("unit", KNOWN)
def test_memory(redactor, unit):
    text = unit * (60_000 // len(unit))
    tracemalloc.start()
    try:
        redactor.scrub(text)
        assert tracemalloc.get_traced_memory()[1] < 500 * len(text)
    finally:
        tracemalloc.stop()
