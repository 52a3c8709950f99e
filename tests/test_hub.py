import re

import huggingface_hub
import pytest

from streamer import ConfigError, hub
from streamer.surrogates import PoolSettings, fetch_language_model


def test_a_failed_install_leaves_nothing_and_a_killed_one_is_cleared_away(tmp_path):
    def make(draft):
        draft.mkdir()
        (draft / "weights").write_text("whole")

    def fail(draft):
        make(draft)
        raise OSError(28, "No space left on device")

    def left():
        return {path.name for path in tmp_path.iterdir()} - {"model.lock"}

    (tmp_path / ".model.0badcafe.partial").mkdir()
    with pytest.raises(ConfigError, match="No space"):
        hub.install(tmp_path / "model", fail)
    assert left() == set()
    hub.install(tmp_path / "model", make)
    assert (hub.install(tmp_path / "model", fail) / "weights").read_text() == "whole"
    assert left() == {"model"}


def test_the_language_model_is_pinned_and_its_download_error_says_what_to_run(tmp_path, monkeypatch):
    revisions = []

    def offline(repository, filename, revision):
        revisions.append(revision)
        raise ConnectionError

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    with pytest.raises(ConfigError, match=r"streamer models --mode hybrid --models .* --language-model"):
        fetch_language_model(PoolSettings(), tmp_path)
    assert re.fullmatch("[0-9a-f]{40}", revisions[0])
