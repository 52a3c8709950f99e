"""`streamer eval` on the real detectors and the smallest real models."""

import json

import pytest

from streamer.cli.main import app
from streamer.errors import ConfigError
from streamer.evaluate import ablation
from streamer.evaluate.extras import require
from streamer.evaluate.perplexity import Judge, perplexity
from tests.support.gguf_model import REPOSITORY, small_gguf


@pytest.fixture
def evaluate(labelled_file, capsys):
    def figures(*arguments):
        """Those for all locales together, read from the printed table."""
        app(["eval", str(labelled_file), "--cores", "1", *map(str, arguments)])
        lines = capsys.readouterr().out.splitlines()[2:]
        rows = [[cell.strip() for cell in line.split("|")[1:4]] for line in lines if "|" in line]
        return {(measure, condition): float(value) for measure, condition, value in rows}

    return figures


@pytest.fixture
def one_thread():
    """PyTorch's spinning threads crawl on a busy machine."""
    require("torch").set_num_threads(1)


def test_it_scores_each_mode_and_writes_a_report_without_the_text(evaluate, tmp_path):
    figures = evaluate("--report", tmp_path)
    assert figures["leak", "redact"] == figures["leak", "faker"] < 0.1
    assert (figures["consistency", "faker"], figures["collisions", "faker"]) == (1, 0)
    assert figures["length kept", "faker"] > figures["length kept", "redact"]
    report = (tmp_path / "figures.json").read_text()
    assert {figure["locale"] for figure in json.loads(report)["figures"]} == {"all", "en_US", "de_DE"}
    assert "@" not in report
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_privacy_filter_is_shown_beside_the_default_detector(evaluate):
    figures = evaluate("--modes", "redact", "--detector", "privacy-filter")
    conditions = ["redact, default", "redact, privacy-filter"]
    assert list(figures)[:4] == [(measure, each) for measure in ("leak", "damage") for each in conditions]
    assert figures["leak", "redact, privacy-filter"] < 0.1


def test_the_policy_is_what_is_scored(evaluate, policy_file):
    assert (
        evaluate("--modes", "redact", "--policy", policy_file("types:\n  EMAIL: keep\n"))["leak", "redact"]
        > 0.6
    )


def test_the_ablation_finds_fixed_demonstrations_losing_the_locale(evaluate, monkeypatch):
    monkeypatch.setattr(ablation, "MODEL_LOCALES", ["de_DE", "ru_RU", "ja_JP", "zh_CN"])
    figures = evaluate("--measure", "ablation", "--ablation-names", 1, "--language-model", small_gguf())
    assert figures["wrong locale", "fixed"] > figures["wrong locale", "rotating, decoy, grammar"]


def test_a_tagger_trained_on_surrogates_finds_the_originals(evaluate, one_thread):
    assert (
        evaluate("--measure", "ner", "--modes", "faker", "--seeds", 1, "--passes", 15)["NER F1", "faker"]
        > 0.8
    )


def test_surrogates_read_about_as_well_as_their_originals(evaluate, one_thread):
    figures = evaluate("--measure", "perplexity", "--modes", "faker", "--judge", REPOSITORY)
    ratio = figures["perplexity", "faker"] / figures["perplexity", "original"]
    assert figures["perplexity over the original's", "faker"] == pytest.approx(ratio, abs=0.002)
    assert 1 / 3 < ratio < 3


@pytest.mark.parametrize("name", [REPOSITORY, "FacebookAI/xlm-roberta-base"], ids=["causal", "masked"])
def test_a_judge_prefers_a_sentence_to_its_words_in_disorder_and_remembers_only_numbers(
    name, one_thread, tmp_path, monkeypatch
):
    judge = Judge(name)
    texts = [
        "The parcel was delivered to her house on Monday morning.",
        "her on The morning to was house Monday delivered parcel.",
    ]
    sentence, disorder = judge.remembered(texts, tmp_path)
    assert perplexity([sentence]) < perplexity([disorder])
    asked, surprise = [], judge.surprise
    monkeypatch.setattr(judge, "surprise", lambda text: asked.append(text) or surprise(text))
    assert judge.remembered(texts, tmp_path) == [sentence, disorder]
    assert not set(texts) & set(asked)
    assert not any("parcel" in path.read_text() for path in tmp_path.rglob("*.json"))


def test_a_missing_library_names_the_extra():
    with pytest.raises(ConfigError, match=r"pii-streamer\[eval\]"):
        require("a_library_that_is_not_installed.part")
