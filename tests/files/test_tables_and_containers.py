import csv
import io
import json
import random

import pytest

from streamer.files.scrubbing import FileScrubber

ROWS = [
    ["1041", "Ines Roth", "4155550132", "1990-04-14", "iroth"],
    ["1042", "Halvard Eikenes", "+49 30 901820", "12/03/1985", "h.eikenes77"],
    ["1043", 'Maya "Mo" Lindqvist', "(415) 555-0199", "born 3 May 1979", "call 415 555 0111, ask for Maya"],
]
HEADER = ["id", "name", "phone", "dob", "login"]


@pytest.fixture
def scrub(redactor, tmp_path):
    def run(name, text, format="auto"):
        (tmp_path / name).write_text(text)
        FileScrubber(redactor, format).join([tmp_path / name], out := io.BytesIO())
        return out.getvalue().decode()

    return run


def written(rows):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("headless.csv", ROWS),
        ("unknown.csv", [list("abcde"), *ROWS]),
        ("commas.tsv", ROWS),
        ("shifted.csv", [HEADER, *(["x", *row] for row in ROWS)]),
    ],
)
def test_a_table_hides_no_less_than_its_lines_do_and_stays_a_table(scrub, name, rows):
    text = written(rows)
    as_table, as_lines = scrub(name, text), scrub(name, text, "lines")
    hidden = [
        word for row in ROWS for cell in row for word in cell.split() if word.strip('"') not in as_lines
    ]
    assert len(hidden) > 5
    assert [word for word in hidden if word in as_table] == []
    assert [len(row) for row in csv.reader(io.StringIO(as_table))] == [len(row) for row in rows]


def test_a_row_with_an_extra_cell_keeps_its_columns_names(scrub):
    clean = scrub("a.csv", "id,pw,qty\n1,open,2,a@example.org\n")
    assert clean == "id,pw,qty\n1,[SECRET],2,[EMAIL]\n"


def test_a_tsv_that_holds_commas_is_read_by_its_header(scrub):
    clean = scrub("a.tsv", written([HEADER, ROWS[0]]))
    assert not any(value in clean for value in ROWS[0][1:])


def test_a_containers_line_is_scrubbed_whole_wherever_it_was_cut(scrub):
    def line(stream, tag, text):
        return f"2026-11-03T08:19:33.123456789Z {stream} {tag} {text}\n"

    event = json.dumps({"level": "info", "to": "ines.roth@example.org", "pw": 'open "sesame"', "n": 12})
    chance, text = random.Random(1), ""
    for _ in range(40):
        one, two = sorted(chance.choices(range(len(event) + 1), k=2))
        text += line("stdout", "P", event[:one]) + line("stderr", "F", "from 203.0.113.7") * chance.randrange(
            2
        )
        text += line("stdout", "P", event[one:two]) + line("stdout", "F", event[two:])
    before, after = (
        [each.split(" ", 3) for each in lines.splitlines()] for lines in (text, scrub("0.log", text))
    )
    assert [each[:3] for each in after] == [each[:3] for each in before]
    clean = json.dumps({"level": "info", "to": "[EMAIL]", "pw": "[SECRET]", "n": 12})
    assert "".join(each[3] for each in after if each[1] == "stdout") == clean * 40
    assert {each[3] for each in after if each[1] == "stderr"} == {"from [IP]"}


def test_a_value_that_was_cut_is_one_finding(redactor):
    prefix = "2026-11-03T08:19:33Z stdout"
    message = f"{prefix} P to ines@exa\n{prefix} F mple.org now"
    [found] = redactor.scan(message)
    assert message[found.start : found.end] == f"ines@exa\n{prefix} F mple.org"
