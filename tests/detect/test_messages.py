import json
import re
from datetime import date
from pathlib import Path
from unicodedata import normalize

import pytest

from streamer import Scrubber, pii
from streamer.detect.filters import Filter
from streamer.policy.schema import Policy
from streamer.spans import Span
from tests.support.marked import redacted, unmarked

HERE = Path(__file__).parent
LINES = [line for line in (HERE / "lines.txt").read_text("utf-8").splitlines() if line and line[0] != "#"]
CASES = [json.loads(line) for line in (HERE / "cases.jsonl").read_text("utf-8").splitlines()]


def is_json(text):
    try:
        return isinstance(json.loads(text), dict | list)
    except ValueError:
        return False


@pytest.mark.parametrize("line", LINES, ids=range(len(LINES)))
def test_marked_values_go_and_all_else_stays(redactor, faker_mode, line):
    message = unmarked(line)
    output = redactor.scrub(message)
    assert redacted(line).fullmatch(output), output
    assert is_json(output) == is_json(faker_mode.scrub(message)) == is_json(message)


@pytest.mark.parametrize("mode", ["redactor", "faker_mode"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_hard_case(request, mode, case):
    if case["id"] == "chat-tool-names":
        request.applymarker(
            pytest.mark.xfail(reason="the tagger takes Kafka and Cassandra for people", strict=True)
        )
    output = request.getfixturevalue(mode).scrub(case["text"])
    assert [text for text in case["gone"] if text in output] == []
    assert [text for text in case["kept"] if text not in output] == []
    assert is_json(output) == is_json(case["text"])


def test_a_message_is_scrubbed_alike_alone_and_in_a_batch(redactor):
    messages = [unmarked(line) for line in LINES]
    with Scrubber(mode="redact", cores=2) as fresh:
        assert fresh.scrub_batch(messages) == [redactor.scrub(message) for message in messages]


@pytest.mark.parametrize(
    ("text", "value", "type"),
    [
        ("[FILTERED]", "FILTERED", pii.SECRET),
        ("curl -H x", "H", pii.USERNAME),
        ("where password = ?\nINFO done", "INFO", pii.SECRET),
        ("OWNER'S VIN", "VIN", pii.PERSON),
        ("with suite no. if any", "suite no", pii.ADDRESS),
    ],
)
def test_the_tagger_cannot_take_a_placeholder_an_option_or_a_label(text, value, type):
    span = Span(start := text.index(value), start + len(value), type, "model")
    assert Filter(Policy(), bool).apply(text, [span]) == []


def test_half_a_name_in_a_file_name_takes_the_other_half():
    text = "Final_Odile_Roth_Report.pdf"
    filter = Filter(Policy(), {"Final", "Report"}.__contains__)
    for half in (6, 11), (12, 16):
        [span] = filter.apply(text, [Span(*half, pii.PERSON, "model")])
        assert text[span.start : span.end] == "Odile_Roth"


def test_a_familiar_shape_lets_no_new_name_through(redactor):
    shape = "2026-11-03 08:19:33 INFO Ticket 7 reassigned to {}"
    for _ in range(3):
        assert redactor.scrub(shape.format("support queue")) == shape.format("support queue")
    assert redactor.scrub(shape.format("Halvard Eikenes")) == shape.format("[PERSON]")


def test_colour_codes_and_invisible_characters_hide_nothing(redactor):
    line = "\x1b[32mINFO\x1b[0m \x1b[3mpassword\x1b[0m=\x1b[1m{}\x1b[0m to {}"
    assert redactor.scrub(line.format("hunter2", "ines\u200b@example.org")) == line.format(
        "[SECRET]", "[EMAIL]"
    )


def test_separate_accents_read_as_composed_ones(redactor):
    line = "Grüße von {} aus dem Büro"
    assert redactor.scrub(normalize("NFD", line.format("José Müller"))) == normalize(
        "NFD", line.format("[PERSON]")
    )


def test_a_surrogate_is_percent_encoded_only_where_its_original_was(faker_mode):
    output = faker_mode.scrub("2026-11-03 08:19:33 INFO Halvard Eikenes wrote to ines%40example.org")
    assert re.fullmatch(r".* INFO \w+ \w+ wrote to [\w.]+%40[\w.]+", output)
    assert "ines%" not in output


def test_keys_that_become_one_placeholder_stay_apart(redactor):
    output = redactor.scrub('{"ines@example.org":1,"omar@example.org":2}')
    assert json.loads(output) == {"[EMAIL]": 1, "[EMAIL_2]": 2}


def test_a_value_found_once_goes_everywhere_in_the_message(redactor):
    output = redactor.scrub('{"level":"info","username":"quokka","path":"/srv/exports/quokka/a.csv"}')
    assert output == '{"level":"info","username":"[USERNAME]","path":"/srv/exports/[USERNAME]/a.csv"}'


def test_long_text_is_read_to_its_end(redactor):
    filler = "The parcel left the depot and is on its way. "
    for count in (60, 65, 66, 67, 3000):  # around the edge of a piece, and far past it
        text = filler * count + "Please ask {} to sign for it. " + filler * 3
        assert redactor.scrub(text.format("Halvard Eikenes")) == text.format("[PERSON]")


def test_values_broken_over_lines_go_and_the_lines_stay(redactor):
    output = redactor.scrub("Please write to Halvard\nEikenes, whose card is 4111 1111\n1111 1111 today.")
    assert output.count("\n") == 2
    assert not any(part in output for part in ("Halvard", "Eikenes", "1111"))


def test_findings_point_into_the_message_as_written(redactor):
    message = '{"a":"x\\ny","to":"\\u0069nes@example.org","seen":{"omar@example.org":{"ssn":219099999}}}'
    assert [(message[f.start : f.end], f.type, f.field) for f in redactor.scan(message)] == [
        ("\\u0069nes@example.org", "EMAIL", "to"),
        ("omar@example.org", "EMAIL", "seen"),
        ("219099999", "ID", "seen.*.ssn"),
    ]


def test_a_name_never_takes_a_delimiter_with_it():
    text = "<alice> Bob Stone: hello"
    spans = Filter(Policy(), lambda _: False).apply(text, [Span(1, 17, pii.PERSON, "model")])
    assert [text[span.start : span.end] for span in spans] == ["alice", "Bob Stone"]


def test_the_model_can_be_disabled_for_a_path_while_rules_still_run(policy_file):
    text = "ask Halvard Eikenes at a@example.org"
    with Scrubber(mode="redact", policy=policy_file("disable: {model: [title]}"), cores=1) as scrubber:
        clean = json.loads(scrubber.scrub(json.dumps({"title": text})))
        assert clean == {"title": "ask Halvard Eikenes at [EMAIL]"}
        assert "Halvard" not in scrubber.scrub(json.dumps({"note": text}))


@pytest.mark.parametrize(
    "envelope", [{}, {"trace_id": "7c1e44b09a2d4f1e", "level": "info", "status_code": 200}]
)
def test_a_chat_is_read_alike_beside_a_logs_fields(redactor, envelope):
    turns = [
        "And who am I speaking to?",
        "halvard eikenes",
        "I live at 88 Juniper Lane, call me on 617 555 0142",
    ]
    record = envelope | {"messages": [{"role": "user", "content": turn} for turn in turns]}
    clean = [turn["content"] for turn in json.loads(redactor.scrub(json.dumps(record)))["messages"]]
    assert clean == [turns[0], "[PERSON]", "I live at [ADDRESS], call me on [PHONE]"]


@pytest.mark.parametrize(
    ("value", "type", "score", "goes"),
    [
        ("XXX-XX", pii.ACCOUNT, 0.9, False),
        ("XX-4471", pii.ACCOUNT, 0.9, True),
        ("n", pii.PERSON, 0.9, False),
        ("N", pii.PERSON, 0.9, True),
        ("2019", pii.ADDRESS, 0.2, False),
        ("2019", pii.ADDRESS, 0.9, True),
    ],
)
def test_the_tagger_is_not_believed_on_a_mask_a_small_letter_or_a_year(value, type, score, goes):
    span = Span(0, len(value), type, "model", score)
    assert Filter(Policy(), bool).apply(value, [span]) == [span] * goes


def test_a_familiar_shape_lets_no_new_number_through(redactor):
    shape = "2026-11-03 08:19:33 INFO peer {} paid with {}"
    harmless = shape.format("127.0.0.1", "4111111111111112")
    for _ in range(3):
        assert redactor.scrub(harmless) == harmless
    assert redactor.scrub(shape.format("198.7.6.5", "4111111111111111")) == shape.format("[IP]", "[CARD]")


def test_a_command_line_that_an_audit_record_has_in_hex_stays_in_hex(redactor):
    def record(password):
        return "type=PROCTITLE pid=7 proctitle=" + f"sshpass\0-p\0{password}\0ssh\0db".encode().hex().upper()

    assert redactor.scrub(record("walrus")) == record("[SECRET]")


def test_a_birth_date_in_three_fields_is_still_a_date(faker_mode):
    for day, month in (14, 3), (31, 12), (1, 1):
        old = {"year": 1985, "month": month, "day": day}
        new = json.loads(faker_mode.scrub(json.dumps({"dob": old})))["dob"]
        assert all(new[part] != old[part] for part in old)
        assert 1981 <= date(**new).year <= 1989
