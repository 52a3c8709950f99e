"""Runs the manual's `python` and `console` examples, and follows its links."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from streamer.detect.rules.validation import load_policy

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language, pages=PAGES):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    found = [(page.name, block) for page in pages for block in pattern.findall(page.read_text("utf-8"))]
    return [pytest.param(block, id=name) for name, block in found]


POLICIES = blocks("yaml", [ROOT / "docs/policy.md"])


@pytest.mark.parametrize("block", blocks("python", [page for page in PAGES if page.stem != "integrations"]))
def test_python_example(block, tmp_path):
    subprocess.run([sys.executable, "-c", block], check=True, cwd=tmp_path)


@pytest.mark.parametrize("block", blocks("console"))
def test_console_example(block, policy_file):
    folder = policy_file(POLICIES[0].values[0]).parent
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
        done = subprocess.run(
            ["bash", "-c", command], cwd=folder, env=environment, capture_output=True, text=True
        )
        assert done.stdout == expected


def test_the_documented_defaults_are_the_defaults(policy_file):
    assert load_policy(policy_file(POLICIES[1].values[0])) == load_policy(None)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings
            ]


def test_the_demo_changes_every_sample_that_holds_personal_data():
    shown = subprocess.run(
        [sys.executable, ROOT / "examples/demo.py"], check=True, capture_output=True, text=True
    ).stdout
    after = "".join(line for line in shown.splitlines() if line.startswith(("+", " ")))
    assert "Loaded 412738265 bytes" in after
    assert not re.search("Lindqvist|Jürgen Becker|山田太郎|王晓明|deshpande|Blue-Kite|203.0.113", after)
