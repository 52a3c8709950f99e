import pytest

from streamer import Rejected


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (b"\x00\x00\x00\x00\x07\x12Ines Roth", "binary"),
        (b"\x08\x96\x01\x12\x09Ines Roth", "binary"),
        ("山田太郎と申します".encode("shift_jis"), "encoding"),
        ("我叫王晓明请回电".encode("gbk"), "encoding"),
        ("Меня зовут Ирина".encode("cp1251"), "encoding"),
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


def test_a_stray_byte_does_not_cost_the_line(redactor):
    assert redactor.scrub(b"\xe2\x82\xac5 sent \xa7 to a@example.org").decode() == "€5 sent § to [EMAIL]"
    assert redactor.scrub(b"\xb7" + "電話です a@example.org".encode()).decode() == "·電話です [EMAIL]"
    assert redactor.scrub(b"sent\x00 to a@example.org") == b"sent\x00 to [EMAIL]"
    assert redactor.scrub(b"nothing \xb7 here") == b"nothing \xb7 here"


def test_lone_surrogates_pass(faker_mode):
    assert "Roth" not in faker_mode.scrub('{"text":"\\ud83d I am Ines Roth","last_name":"Roth\\udc00"}')
    assert "Roth" not in faker_mode.scrub("\udcff I am Ines Roth")


def test_a_message_of_a_mebibyte_is_scrubbed(redactor):
    message = '{"level":"info","rows":[' + '{"n":1,"to":"a@example.org"},' * 40_000 + "1]}"
    assert redactor.scrub(message) == message.replace("a@example.org", "[EMAIL]")
