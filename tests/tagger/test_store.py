import subprocess

import pytest

from streamer.detect.tagger import load_tagger, runtime
from streamer.detect.tagger.store import detector_folder
from streamer.errors import ConfigError
from tests.support.command import STREAMER, streamer


def test_concurrent_builds_make_one_folder_that_then_works_offline(tmp_path):
    command = [*STREAMER, "models", "--models", tmp_path / "models"]
    builds = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [each.wait() for each in builds] == [0, 0]
    [folder] = [path for path in (tmp_path / "models").iterdir() if path.is_dir()]
    assert folder.name.startswith("default-")
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "empty")}
    scrub = ("scrub", "--mode", "redact", "--models")
    assert streamer(*scrub, folder.parent, stdin=b"I am Ines Roth", **offline).stdout == b"I am [PERSON]"
    assert b"cannot download" in streamer(*scrub, tmp_path / "other", **offline).stderr


def test_a_damaged_model_file_is_named(tmp_path):
    (tmp_path / "layer0.onnx").write_bytes(b"damaged")
    with pytest.raises(ConfigError, match=r"layer0\.onnx"):
        runtime.open_session(tmp_path / "layer0.onnx")


def test_a_damaged_folder_is_named(tmp_path):
    folder = detector_folder("default", tmp_path)
    folder.mkdir()
    (folder / "pieces.model").write_bytes(b"damaged")
    with pytest.raises(ConfigError, match=folder.name):
        load_tagger("default", tmp_path)


def test_an_unknown_detector_is_refused():
    with pytest.raises(ConfigError, match="default, privacy-filter"):
        load_tagger("presidio")
