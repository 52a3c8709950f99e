"""From bytes to messages. No model is needed."""

import gzip
import os
import random
import threading
import tracemalloc

import pytest

from streamer import ConfigError, Rejected
from streamer.detect.rules.validation import load_policy
from streamer.files import lines
from streamer.files.reader import open_input, read_batches

POLICY = load_policy(None)
FILLER = "2026-11-03 08:19:33 INFO request served\n"
BEGIN, END = "-----BEGIN RSA PRIVATE KEY-----", "-----END RSA PRIVATE KEY-----"
BODY = "\n".join(["bm90IGEga2V5" * 5 + "bm90"] * 3)


@pytest.fixture
def batches(tmp_path):
    def read(content, name="a.log", policy=POLICY, **options):
        (tmp_path / name).write_bytes(content)
        with open_input(tmp_path / name) as file:
            yield from read_batches(file, name, policy, **options)

    return read


@pytest.fixture
def bodies(batches):
    def read(*arguments, **options):
        """None stands for a message that is not UTF-8."""
        found = [message.body for batch in batches(*arguments, **options) for message in batch.messages]
        return [None if "\ufffd" in (text := body.decode(errors="replace")) else text for body in found]

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Grüße von Jürgen Becker", "cp1252"),
        ("Zoë", "cp1252"),
        ("paid 5 € – “ok”", "cp1252"),
        ("João Gonçalves mora em São Paulo", "cp1252"),
        ("Łukasz Wiśniewski mieszka w Łodzi", "cp1250"),
        ("Меня зовут Иван Петров", "cp1251"),
        ("山田太郎です。よろしくお願いします", "cp932"),
        ("我叫王晓明，住在北京", "gbk"),
        ("Jürgen 山田", "utf-16"),
        ("Jürgen 山田", "utf-32"),
        ("Jürgen 山田", "utf-8-sig"),
    ],
)
def test_the_encoding_is_found_wherever_the_first_accent_stands(bodies, monkeypatch, text, encoding):
    monkeypatch.setattr(lines, "CHUNK_BYTES", 4096)
    whole = FILLER * 500 + text + "\n" + FILLER * 500 + text
    assert bodies(whole.encode(encoding)) == whole.splitlines()


def test_a_named_encoding_wins(bodies):
    assert bodies("Jürgen".encode("cp850"), encoding="cp850") == ["Jürgen"]
    wide = "one\ntwo\nthree\nfour\nfive".encode("utf-16-le")
    assert bodies(wide, encoding="utf-16-le") == ["one", "two", "three", "four", "five"]
    with pytest.raises(Rejected, match="--encoding"):
        bodies(wide)
    with pytest.raises(ConfigError, match="unknown"):
        bodies(wide, encoding="klingon")


def test_a_line_in_another_encoding_is_never_misread(bodies):
    utf8, western = "Jürgen\n".encode(), "Jürgen\n".encode("cp1252")
    assert bodies(utf8 * 2 + western + utf8) == ["Jürgen", "Jürgen", None, "Jürgen"]
    assert bodies(western * 2 + utf8 + western) == ["Jürgen", "Jürgen", None, "Jürgen"]
    assert bodies(FILLER.encode()[:-1] + "山田太郎".encode("cp932")) in ([None], [FILLER[:-1] + "山田太郎"])


def test_one_bad_line_in_running_text_stands_alone(bodies):
    good = "Grüße aus Köln.\n".encode() * 200
    assert bodies(good + b"\x82\xa0\x82\xa2\xff\n" + good, "a.txt") == [
        good.decode()[:-1],
        None,
        good.decode()[:-1],
    ]


@pytest.mark.parametrize(
    "messages",
    [
        [f"ERROR: expected {BEGIN}", "INFO: retrying", "done", "WARN: giving up"],
        [f"ERROR: expected {BEGIN} but got", "bm90IGEga2V5"],
        ['no PRIVATE KEY in {\n  "a": 1\n}', "INFO: next"],
        [
            f"{BEGIN}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,00FF\n\n{BODY}\nabcd\n{END}",
            "bm90IGEga2V5",
        ],
        [f"{BEGIN}\n{BODY}", "INFO: cut short"],
    ],
)
def test_only_a_keys_own_body_is_grouped(bodies, messages):
    assert bodies("\n".join(messages).encode()) == messages


def test_a_statement_is_read_with_the_values_on_its_next_line(bodies):
    statement = "INFO SELECT a FROM staff WHERE login = ?"
    messages = [statement, f"{statement}\nINFO [cached since 2s ago] ('x',)", "INFO params: ['y']", statement]
    assert bodies("\n".join(messages).encode()) == messages


def test_every_byte_is_in_exactly_one_message(batches, monkeypatch):
    monkeypatch.setattr(lines, "CHUNK_BYTES", 7)
    pieces = ["\n", "\n", "\r\n", "\r", "{", "}", " ", '"', ",", "ü", "name", "12", BEGIN, END, "bm90"]
    chance = random.Random(1)
    for format in ["auto", "lines", "json", "csv", "tsv", "text"] * 50:
        content = "".join(chance.choices(pieces, k=chance.randrange(40))).encode()
        found = [each for batch in batches(content, format=format) for each in batch.messages]
        assert b"".join(each.body + each.ending for each in found) == content
        assert [n for each in found for n in range(each.line, each.line + each.lines)] == [
            n for n, _ in enumerate(content.splitlines(), 1)
        ]


@pytest.mark.parametrize("first", [b"", b"{"])
def test_blank_lines_do_not_pile_up(batches, first):
    packed = gzip.compress(first + b"\n" * 300_000)
    tracemalloc.start()
    count = sum(each.lines for batch in batches(packed) for each in batch.messages)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 300_000
    assert peak < 16_000_000


def test_an_open_group_is_shown_when_the_pipe_goes_quiet_and_stays_as_context(monkeypatch):
    monkeypatch.setattr(lines, "QUIET_SECONDS", 0.01)
    source, sink = os.pipe()
    give_up = threading.Timer(60, os.close, [sink])
    give_up.start()
    with os.fdopen(source, "rb") as file:
        found = read_batches(file, "-", POLICY)
        os.write(sink, b"got {\n")
        assert next(found).messages == [(1, 1, b"got {", b"\n", 0)]
        give_up.cancel()
        os.write(sink, b' "a": 1\n}\n')
        assert next(found).messages == [(1, 3, b'got {\n "a": 1\n}', b"\n", 1)]
        os.close(sink)


@pytest.mark.parametrize(
    ("name", "content", "columns", "is_sure"),
    [
        (
            "a.csv",
            "id,Vorname,Artikel,Menge,Preis\n1,a,b,2,3",
            ("id", "Vorname", "Artikel", "Menge", "Preis"),
            True,
        ),
        ("a.csv.1.gz", "x;pw\n1;a", ("x", "pw"), True),
        ("a.csv", "Part A,Part A,Part B\nname,pw,x\nInes,open,1", ("name", "pw", ""), False),
        ("a.tsv", "name,phone\nInes,1", ("name", "phone"), True),
        ("a.csv", "Ines Roth,4155550132\nJo Ek,4155550133", ("",), False),
        ("a.csv", "Ines Roth,mobile,4155550132", ("", "mobile", ""), False),
        ("a.csv", "name,phone,2025,2026\nInes,1,2,3", ("name", "phone", "", ""), False),
    ],
)
def test_a_header_is_trusted_only_on_evidence(batches, name, content, columns, is_sure):
    table = list(batches(content.encode() + b"\nlast", name))[-1].table
    assert (table.columns, table.is_sure) == (columns, is_sure)


def test_a_column_that_the_policy_names_makes_a_header(batches, policy_file):
    policy = load_policy(policy_file("fields: {force: {kx: PERSON}}"))
    assert list(batches(b"kx,ky\na,b", "a.csv", policy))[-1].table.columns == ("kx", "ky")
