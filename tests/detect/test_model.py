import json
import re
import shutil
import subprocess
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from streamer.detect.tagger import build, runtime, store
from streamer.detect.tagger.network import Network
from streamer.detect.tagger.shape import TAGS
from streamer.detect.tagger.tokens import Tokenizer
from streamer.detect.tagger.viterbi import decode, tagged_runs
from streamer.errors import ConfigError
from tests.support.command import STREAMER, streamer

REFERENCE = [
    json.loads(line) for line in (Path(__file__).parent / "reference.jsonl").read_text("utf-8").splitlines()
]


@pytest.fixture(scope="module")
def network():
    return Network(store.ensure_detector())


def agreement(network):
    tags = network.logits([np.array(row["ids"]) for row in REFERENCE]).argmax(axis=1)
    return np.mean(tags == np.concatenate([row["tags"] for row in REFERENCE]))


def test_tags_agree_with_transformers_in_float32(network):
    assert agreement(network) >= 0.985


def test_tags_agree_with_the_unsigned_weights_that_older_cpus_need(monkeypatch):
    monkeypatch.setattr("streamer.detect.tagger.network.int8_saturates", lambda folder: True)
    assert agreement(Network(store.ensure_detector())) >= 0.985


def test_a_text_is_tagged_alike_alone_and_in_a_batch(network):
    texts = [np.array(row["ids"]) for row in REFERENCE[:18]]
    alone = np.concatenate([network.logits([text]) for text in texts])
    assert np.array_equal(alone, network.logits(texts))


def test_tokens_and_offsets():
    tokenizer = Tokenizer(store.ensure_detector())
    assert all(tokenizer.encode(row["text"]).tolist() == row["ids"] for row in REFERENCE)
    text = "🎉 鰯 Ines <|endoftext|>"
    pieces = [text[start:end] for start, end in zip(*tokenizer.offsets(tokenizer.encode(text)), strict=True)]
    assert pieces[0] == "🎉"
    assert "".join(pieces).endswith("鰯 Ines <|endoftext|>")


def is_well_formed(tags):
    letters = "".join("O" if tag == 0 else "BIES"[(tag - 1) % 4] + str((tag - 1) // 4) for tag in tags)
    return re.fullmatch(r"(?:O|S\d|B(\d)(?:I\1)*E\1)*", letters)


def test_viterbi_finds_the_best_well_formed_path():
    texts = [
        np.random.default_rng(seed).normal(size=(1 + seed % 4, TAGS)).astype(np.float32) for seed in range(16)
    ]
    for scores in texts:
        scores[:, 9:] = -99  # two types keep the search small
    for scores, tags in zip(texts, decode(texts), strict=True):
        paths = filter(is_well_formed, product(range(9), repeat=len(scores)))
        assert tuple(tags) == max(paths, key=lambda path: scores[range(len(path)), path].sum())
    assert list(tagged_runs([0, 17, 18, 19, 4])) == [(1, 3, "PERSON"), (4, 4, "ACCOUNT")]


def test_an_interrupted_build_leaves_no_folder_and_the_next_starts_afresh(tmp_path, monkeypatch):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    monkeypatch.setattr(build, "build", interrupted)
    with pytest.raises(KeyboardInterrupt):
        store.ensure_detector(tmp_path)
    assert not store.detector_folder(tmp_path).exists()
    monkeypatch.setattr(build, "build", lambda folder: (folder / "whole").touch())
    assert [path.name for path in store.ensure_detector(tmp_path).iterdir()] == ["whole"]


def test_concurrent_builds_make_one_folder_that_then_works_offline(tmp_path):
    command = [*STREAMER, "models", "--models", tmp_path / "models"]
    builds = [subprocess.Popen(command, stderr=subprocess.PIPE) for _ in range(2)]
    assert sum(b"Building" in each.communicate()[1] for each in builds) == 1
    assert [each.returncode for each in builds] == [0, 0]
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "empty")}
    scrub = ("scrub", "--mode", "redact", "--models")
    assert (
        streamer(*scrub, tmp_path / "models", stdin=b"I am Ines Roth", **offline).stdout == b"I am [PERSON]"
    )
    assert b"cannot download" in streamer(*scrub, tmp_path / "other", **offline).stderr
    shutil.rmtree(tmp_path / "models")


def test_a_damaged_model_file_is_named(tmp_path):
    (tmp_path / "layer0.onnx").write_bytes(b"damaged")
    with pytest.raises(ConfigError, match=r"layer0\.onnx"):
        runtime.open_session(tmp_path / "layer0.onnx")
