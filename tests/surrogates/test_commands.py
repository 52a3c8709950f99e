"""`streamer keygen` and `streamer lookup`."""

import os
import subprocess
import sys

import pytest

from streamer.store.keys import Key

KEY = "a key for the commands' tests"


def streamer(*arguments, stdin="", key=KEY):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("STREAMER_KEY")}
    command = [sys.executable, "-m", "streamer", *map(str, arguments)]
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, env=environment | {"STREAMER_KEY": key}
    )


def test_keygen_prints_a_new_strong_key():
    first, second = (streamer("keygen").stdout for _ in range(2))
    assert Key(first).digest("p", b"") != Key(second).digest("p", b"")
    assert len(first.strip()) == 64


def test_keygen_writes_a_private_file_and_never_over_one(tmp_path):
    path = tmp_path / "key"
    assert streamer("keygen", "-o", path).stdout == ""
    written = path.read_text()
    assert path.stat().st_mode & 0o777 == 0o600
    assert streamer("keygen", "-o", path).returncode == 2
    assert path.read_text() == written


@pytest.fixture(scope="module")
def scrubbed(tmp_path_factory):
    where = ["--vault", tmp_path_factory.mktemp("lookup") / "vault", "--namespace", "shop"]
    line = '{"user_name":"Anna Lee","email":"alee@lindenmail.org","client_ip":"88.23.249.214"}\n'
    result = streamer("scrub", *where, stdin=line)
    assert result.returncode == 0, result.stderr
    return where, result.stdout


def test_lookup_prints_what_scrub_wrote(scrubbed):
    where, output = scrubbed
    result = streamer("lookup", *where, stdin="alee@lindenmail.org\r\n88.23.249.214\n")
    assert result.returncode == 0
    assert [f'"{found}"' in output for found in result.stdout.splitlines()] == [True, True]


def test_an_unknown_value_gives_an_empty_line_and_is_not_repeated(scrubbed):
    result = streamer("lookup", *scrubbed[0], stdin="Obadiah Nkemelu\n")
    assert (result.returncode, result.stdout) == (1, "\n")
    assert "Obadiah" not in result.stderr


def test_lookup_refuses_a_wrong_key_or_place(scrubbed, tmp_path):
    assert "wrong key" in streamer("lookup", *scrubbed[0], key="not the key that was used").stderr
    assert "no vault" in streamer("lookup", "--vault", tmp_path / "typo").stderr
    assert not list(tmp_path.iterdir())
