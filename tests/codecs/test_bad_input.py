import json
import random

import pytest

from streamer import Rejected
from streamer.codecs.text import TextCodec


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (b"\x00\x00\x00\x00\x07\x12Ines Roth", "binary"),
        (b"\x08\x96\x01\x12\x09Ines Roth", "binary"),
        ("山田太郎と申します".encode("shift_jis"), "encoding"),
        ("我叫王晓明请回电".encode("gbk"), "encoding"),
        ("Меня зовут Ирина".encode("cp1251"), "encoding"),
        ("Grüße von Ines".encode("cp1252"), "encoding"),
        (b"x" * ((16 << 20) + 1), "too_large"),
        (b'{"a":' * 300 + b"1" + b"}" * 300, "too_deep"),
        (b"[" * 100_000 + b"]" * 100_000, "too_deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_message_is_rejected_and_its_neighbours_are_not(redactor, message, reason):
    before, rejection, after = redactor.scrub_batch([b"a@example.org", message, b"fine"])
    assert (before, rejection.reason, after) == (b"[EMAIL]", reason, b"fine")
    assert rejection.__context__ is rejection.__traceback__ is None
    with pytest.raises(Rejected):
        redactor.scrub(message)


def test_a_stray_control_character_does_not_cost_the_line(redactor):
    assert redactor.scrub(b"sent\x00 to a@example.org") == b"sent\x00 to [EMAIL]"
    assert redactor.scrub(b"\nsent to a@example.org\x07") == b"\nsent to [EMAIL]\x07"


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def as_protobuf(values):
    return b"".join(
        varint(8 * number) + varint(value)
        if isinstance(value, int)
        else varint(8 * number + 2) + varint(len(value)) + value
        for number, value in enumerate(values, 1)
    )


def as_avro(values):
    return b"".join(
        varint(2 * value) if isinstance(value, int) else varint(2 * len(value)) + value for value in values
    )


def as_messagepack(values):
    return bytes([0x90 + len(values)]) + b"".join(
        b"\xcd" + value.to_bytes(2) if isinstance(value, int) else b"\xda" + len(value).to_bytes(2) + value
        for value in values
    )


@pytest.mark.parametrize("encode", [as_protobuf, as_avro, as_messagepack])
def test_a_typed_record_does_not_pass_as_text_however_much_text_it_holds(encode):
    chance = random.Random(0)
    sentence = b"Please send the invoice for the spring order to Ines Roth before Friday. " * 9
    for _ in range(2000):
        values = [b"c-%d" % chance.randrange(10**6), sentence[: chance.randrange(20, 600)]]
        values += [chance.choice([chance.randrange(900), sentence[: chance.randrange(90)]]) for _ in range(2)]
        with pytest.raises(Rejected):
            TextCodec().decode(encode(values), 1 << 20)


def test_a_number_stays_a_number(faker_mode):
    assert isinstance(json.loads(faker_mode.scrub('{"iban": 4.155550132e+21}'))["iban"], float)


def test_lone_surrogates_pass(faker_mode):
    assert "Roth" not in faker_mode.scrub('{"text":"\\ud83d I am Ines Roth","last_name":"Roth\\udc00"}')
    assert "Roth" not in faker_mode.scrub("\udcff I am Ines Roth")


def test_a_message_of_a_mebibyte_is_scrubbed(redactor):
    message = '{"level":"info","rows":[' + '{"n":1,"to":"a@example.org"},' * 40_000 + "1]}"
    assert redactor.scrub(message) == message.replace("a@example.org", "[EMAIL]")
