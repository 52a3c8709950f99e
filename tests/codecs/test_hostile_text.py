"""Scraps of every format's syntax, thrown together at random."""

import random
import time
from contextlib import suppress

import pytest

from streamer import Rejected
from tests.codecs.editing import edit, parse

SCRAPS = [
    *"{}[]()<>\"':,;|=\\%&?# \t\n", "a", "1", "a=", "a=1 ", 'a="', "password=", '{"a":', "{'a': ", "['--a', ",
    "<a>", "</a>", "<p>", "<X>", "</X>", '<X b="', "<X b='", "/>", "<br>", "<v ", "<!--", "-->", "<![CDATA[", "]]>",
    "&amp;", "CEF:0|a|b|c|d|e|f|", "LEEF:1.0|a|b|c|d|", '[a@1 b="', '"]', "INSERT INTO a (b, c) VALUES (",
    "SELECT ", " FROM a WHERE ", "b = '", "UPDATE a SET ", "b IN (", "Key (a)=(", ") already ", "Duplicate entry '",
    "#012", "\\x22", "=?utf-8?q?", "?=", "=C3=A9", "%41", "a: b\n", "Content-Transfer-Encoding: base64\n\n",
    "Content-Transfer-Encoding: quoted-printable\n\n", "\n--", "PID|1||", "^", "N3*", "~", "|pw|\n|--|\n|",
    "SELECT a FROM a WHERE b = ? ", "params: ", "$1 = '", "(String)", 'form-data; name="a"\n\n', "<key>a</key><string>",
    "a\n  b [type=c, input_value='", '{\\"a\\":', "[('a', ",
]  # fmt: skip
# Nothing takes this for a tag, an attribute's name, a table or base64.
VALUE = " ☃ "


def test_no_value_escapes_and_any_field_can_be_replaced():
    chance = random.Random(0)
    for _ in range(5000):
        message = "." + "".join(chance.choices([*SCRAPS, *[VALUE] * 12], k=chance.randrange(1, 12)))
        fields = parse(message)
        assert sum(field.text.count("☃") for field in fields) == message.count("☃"), message
        assert "☃" not in edit(message, [(field, [(0, len(field.text), "x")]) for field in fields]), message


def seconds(message):
    start = time.process_time()
    with suppress(Rejected):
        parse(message)
    return time.process_time() - start


def is_linear(head, unit, tail):
    """Ten times the text is a hundred times the work if it is quadratic."""
    small, large = (head + unit * (size // len(unit)) + tail for size in (2_000, 20_000))
    return any((cost := seconds(large)) < 0.05 or cost < 35 * seconds(small) for _ in range(3))


@pytest.mark.parametrize("unit", ["\\'", "INSERT INTO a (b) VALUES (\\' "])
def test_a_string_that_never_closes_is_read_once(unit):
    assert is_linear("INSERT INTO a (b, c) VALUES (", unit, "")


def test_work_grows_no_faster_than_the_text():
    chance = random.Random(0)
    for n in range(len(SCRAPS) + 250):
        unit = SCRAPS[n] if n < len(SCRAPS) else "".join(chance.choices(SCRAPS, k=chance.randrange(2, 5)))
        head, tail = chance.choices(SCRAPS, k=2)
        assert is_linear(head, unit, tail), (head, unit, tail)
