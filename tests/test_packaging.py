"""The built wheel holds all that a run needs, away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_works_outside_the_checkout(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", site, source], check=True
    )

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(site)}
        command = [sys.executable, *arguments]
        return subprocess.check_output(
            command, input="I am Ines Roth", cwd=site.parent, env=environment, text=True
        )

    assert run("-c", "from streamer import hub; print(hub.shipped('default.words.onnx'))").startswith(
        str(site)
    )
    assert run("-m", "streamer", "scrub", "--mode", "redact") == "I am [PERSON]"
    assert "Ines" not in run("-m", "streamer", "scrub")
    assert "<mark>[PERSON]</mark>" in run("-m", "streamer", "scan", "--report", "html")
    assert (site / "streamer/py.typed").exists()

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*.*") if path.suffix != ".pyc"}

    assert files(source / "streamer") <= files(site / "streamer")
