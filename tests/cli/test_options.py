"""How flags and variables become settings. Nothing is run."""

import re
from dataclasses import fields
from pathlib import Path

import pytest
from cyclopts import CycloptsError

from streamer import __version__
from streamer.cli.main import COMMANDS, app
from streamer.settings import Settings
from tests.support.command import streamer

ROOT = Path(__file__).parents[2]


def parsed(line):
    return app.parse_args(line.split(), print_error=False)[1].arguments


def shown(command, capsys):
    app([command, "--help"])
    return capsys.readouterr().out


@pytest.mark.parametrize("command", ["scrub", "worker", "check"])
def test_every_setting_is_a_flag_with_help(command, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    text = shown(command, capsys)
    for field in fields(Settings):
        assert re.search(rf"--{field.name.replace('_', '-')} \S+ +\w+ \w*", text)


def test_every_flag_on_a_command_line_in_the_manual_exists(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    known = {command: {"--help", *re.findall(r"--[\w-]+", shown(command, capsys))} for command in COMMANDS}
    manual = "".join(page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")])
    lines = re.findall(rf"streamer ({'|'.join(COMMANDS)}) ([^`|#\n]*)", manual.replace("\\\n", ""))
    assert len(lines) > 10
    assert [
        (name, flag)
        for name, rest in lines
        for flag in re.findall(r"--[\w-]+", rest)
        if flag not in known[name]
    ] == []


def test_a_flag_wins_over_a_variable_and_the_last_flag_wins(monkeypatch):
    for name, value in {
        "MODE": "hybrid",
        "EXPIRY_SECONDS": "60",
        "SOURCE": "a,b",
        "EXACTLY_ONCE": "false",
    }.items():
        monkeypatch.setenv(f"STREAMER_{name}", value)
    found = parsed("worker --mode faker --mode redact --log-level DEBUG --stall-seconds 4.5")
    assert (found["settings"].mode, found["settings"].expiry_seconds, found["log_level"]) == (
        "redact",
        60,
        "debug",
    )
    assert found["topics"].routes().sources == ("a", "b")
    assert (found["delivery"].exactly_once, found["delivery"].stall_seconds) == (False, 4.5)
    assert parsed("worker --exactly-once")["delivery"].exactly_once is True
    assert parsed("worker --no-exactly-once")["delivery"].exactly_once is False
    assert parsed("lookup")["store"].expiry_seconds == 60


def test_a_secret_comes_from_the_environment_and_is_never_shown(monkeypatch, capsys):
    monkeypatch.setenv("STREAMER_SASL_PASSWORD", "hunter2")
    assert (
        parsed("worker --sasl-mechanism PLAIN --sasl-username svc")["connection"].sasl_password == "hunter2"
    )
    assert "hunter2" not in shown("worker", capsys)


@pytest.mark.parametrize(
    "line",
    ["worker --sasl-password x", "scrub --key x", "worker --http-port 70000", "worker --tls-ca-file /no/ca"],
)
def test_a_wrong_option_is_refused(line):
    with pytest.raises(CycloptsError):
        parsed(line)


def test_version_and_exit_status():
    assert b"Make a key" in streamer("--help").stdout
    assert streamer("--version").stdout == f"streamer {__version__}\n".encode()
    assert streamer("scrub", "--mode", "loud").returncode == 2
    assert b"no.log: No such" in streamer("scrub", "no.log", STREAMER_CORES="").stderr
