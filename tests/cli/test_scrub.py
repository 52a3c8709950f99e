import base64
import gzip
import os
import pty
import random
import select
import signal
import subprocess
import time

import pytest

from tests.support.command import STREAMER, streamer

KEY = "a key for tests, 0123456789"
REDACT = ("scrub", "--mode", "redact")
LOG = 'Grüße von Jürgen Becker\n{"email":"a@example.org"}\n\nlast line'
CLEAN = 'Grüße von [PERSON]\n{"email":"[EMAIL]"}\n\nlast line'
FILES = {
    "plain.log": (LOG.encode(), CLEAN),
    "bom.log": (LOG.encode("utf-8-sig"), CLEAN),
    "crlf.log": (LOG.replace("\n", "\r\n").encode(), CLEAN.replace("\n", "\r\n")),
    "wide.log": (LOG.encode("utf-16"), CLEAN),
    "western.log": (LOG.encode("cp1252") + b"\npaid 5 \x80", CLEAN + "\npaid 5 €"),
    "packed.log.gz": (gzip.compress(LOG.encode()), CLEAN),
    "people.csv": (
        b'id,Last Name,pw,note\n1,Hope,"a,b","call\n+1 415 555 0132"\n2,Will,c,\n',
        'id,Last Name,pw,note\n1,[PERSON],"[SECRET]","call\n[PHONE]"\n2,[PERSON],[SECRET],',
    ),
    "titled.csv": (b"Export;;\n\nid;pw;qty\n1;open;12\n", "Export;;\n\nid;pw;qty\n1;[SECRET];12"),
    "headless.csv": (b"1,a@example.org\n2,b@example.org\n", "1,[EMAIL]\n2,[EMAIL]"),
    "people.tsv": (b"id\tsurname\n1\tHope\n", "id\tsurname\n1\t[PERSON]"),
    "unnamed": (b"id,surname\n1,Hope\n", "id,surname\n1,[PERSON]"),
    "one.json": (
        b'[\n {"customer": {\n  "name":\n   "hope"}},\n 4111111111111111\n]\n',
        '[\n {"customer": {\n  "name":\n   "[PERSON]"}},\n "[CARD]"\n]',
    ),
    "indented.log": (
        b'got {\n  "customer": {\n    "name": "hope"\n  }\n}\nnext\n',
        'got {\n  "customer": {\n    "name": "[PERSON]"\n  }\n}\nnext',
    ),
    "key.log": (
        b"-----BEGIN PRIVATE KEY-----\nbm90IGEga2V5\nYQ==\n-----END PRIVATE KEY-----\nnext\n",
        "-----BEGIN PRIVATE KEY-----\n[SECRET]\n\n-----END PRIVATE KEY-----\nnext",
    ),
    "letter.txt": (b"The card was 4111 1111\n1111 1111 back then.\n", "The card was [CARD]\n back then."),
}


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """One run over all the files, with a marker between them."""
    folder = tmp_path_factory.mktemp("files")
    (folder / "marker").write_text("@@\n")
    for name, (content, _) in FILES.items():
        (folder / name).write_bytes(content)
    done = streamer(*REDACT, *(each for name in FILES for each in (name, "marker")), cwd=folder)
    assert done.returncode == 0
    assert done.stderr == b"streamer: western.log: read as cp1252; if that is wrong, pass --encoding\n"
    return dict(zip(FILES, done.stdout.decode().split("\n@@\n"), strict=False))


@pytest.mark.parametrize("name", FILES)
def test_files_as_people_save_them(outputs, name):
    assert outputs[name] == FILES[name][1]


def test_bad_lines_get_a_placeholder_a_cause_and_an_exit_code(policy_file):
    policy = policy_file("limits: {max_message_bytes: 1000}")
    lines = [b"a@example.org", b"\x00\x01Ines", b'{"a":"' + b"Ines " * 900_000 + b'"}', b"fine", b"good", b""]
    done = streamer(*REDACT, "--policy", policy, stdin=b"\n".join(lines))
    assert done.stdout == b'[EMAIL]\n[REJECTED: binary]\n{"rejected":"too_large"}\nfine\ngood\n'
    assert done.returncode == 1
    assert b"line 2: binary" in done.stderr
    assert b"line 3: longer than the limit" in done.stderr
    assert b"Ines" not in done.stderr


def test_a_full_disk_is_an_error_even_unbuffered(tmp_path):
    (tmp_path / "a.log").write_text("all is well\n" * 3000)
    command = ["bash", "-c", 'ulimit -f 12; "$@" > out', "-", *STREAMER, *REDACT, "a.log"]
    environment = os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (74, b"streamer: File too large\n")


def test_each_line_comes_out_while_the_pipe_is_still_open():
    with subprocess.Popen(
        [*STREAMER, *REDACT], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as process:
        for line, clean in [
            (b"a@example.org\n", b"[EMAIL]\n"),
            (b"got {\n", b"got {\n"),
            (b"-----BEGIN PRIVATE KEY-----\n", b"-----BEGIN PRIVATE KEY-----\n"),
            (b"bm90IGEga2V5" * 5 + b"\n", b"[SECRET]\n"),
        ]:
            process.stdin.write(line)
            assert select.select([process.stdout], [], [], 120)[0]
            assert process.stdout.readline() == clean


def test_output_never_destroys_the_input(tmp_path):
    (tmp_path / "a.log").write_text("a@example.org\n")
    (tmp_path / "link").symlink_to("a.log")
    for name in ("a.log", "link"):
        done = streamer(*REDACT, "a.log", "-o", name, cwd=tmp_path)
        assert done.returncode == 2
        assert b"also an input" in done.stderr
    assert (tmp_path / "a.log").read_text() == "a@example.org\n"
    assert b"missing.log: No such file" in streamer(*REDACT, "missing.log", cwd=tmp_path).stderr


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_a_stopped_run_leaves_the_old_output_and_no_half(tmp_path, stop):
    (tmp_path / "out").write_text("old")
    with subprocess.Popen(
        [*STREAMER, *REDACT, "-o", "out"],
        stdin=subprocess.PIPE,
        cwd=tmp_path,
        bufsize=0,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # the tests may run under nohup
    ) as process:
        process.stdin.write(b"line\n")
        while process.poll() is None and not any(path.stat().st_size for path in tmp_path.glob(".out*")):
            time.sleep(0.05)
        process.send_signal(stop)
        assert process.wait() == 128 + stop
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_progress_shows_on_a_terminal_and_output_can_be_packed(tmp_path):
    (tmp_path / "a.log").write_text("a@example.org\n")
    ours, theirs = pty.openpty()
    command = [*STREAMER, *REDACT, "a.log", "-o", "out.gz"]
    subprocess.run(command, stderr=theirs, cwd=tmp_path, check=True, env=os.environ | {"TERM": "xterm"})
    assert b"a.log" in os.read(ours, 10_000)
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()) == b"[EMAIL]\n"


def test_a_kept_vault_needs_its_key_and_keeps_surrogates(tmp_path):
    def run(**key):
        return streamer("scrub", "--vault", tmp_path / "vault.db", stdin=b"I am Ines Roth\n", **key)

    assert b"needs a key" in run().stderr
    first = run(STREAMER_KEY=KEY).stdout
    assert first.startswith(b"I am ")
    assert b"Roth" not in first
    assert run(STREAMER_KEY=KEY).stdout == first
    wrong = run(STREAMER_KEY=KEY + "!")
    assert (wrong.returncode, wrong.stdout) == (2, b"")


def test_check_names_what_to_fix(policy_file, tmp_path):
    assert streamer("check").returncode == 0
    done = streamer("check", "--policy", policy_file("types: {EMIAL: keep}"), "--vault", tmp_path / "v.db")
    assert done.returncode == 1
    assert b"policy.yaml:1: types.EMIAL" in done.stdout
    assert b"FAIL key: set STREAMER_KEY" in done.stdout


def test_a_key_that_is_logged_line_by_line_goes_and_a_certificate_stays():
    lines = [base64.b64encode(random.Random(size).randbytes(60)).decode()[:size] for size in (64, 70)]
    shapes = (
        "2026-03-01T10:00:00.1Z stdout F %s",
        "10:00:00,001 INFO c.a.Config - %s",
        r'{"log":"%s\n"}',
        "%s",
    )
    harmless = [
        f"10:00:00 INFO built {lines[0].encode().hex()[:64]}",
        f'{{"sha384":"{lines[0]}"}}',
        f"-----BEGIN CERTIFICATE-----\n{lines[0]}\n{lines[0]}\n-----END CERTIFICATE-----",
    ]
    given = "\n".join([shape % line for shape in shapes for line in lines] + harmless)
    clean = "\n".join([shape % "[SECRET]" for shape in shapes for _ in lines] + harmless)
    assert streamer("scrub", "--mode", "redact", stdin=given.encode()).stdout.decode() == clean
