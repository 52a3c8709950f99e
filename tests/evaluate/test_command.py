"""`streamer eval` on the real detector and models. Tests of the `eval` extra skip without it."""

import json
import subprocess
import sys

import pytest

from streamer.errors import ConfigError
from streamer.evaluate.extras import require
from streamer.evaluate.perplexity import Judge
from tests.support.gguf_model import REPOSITORY, small_gguf


def evaluate(*arguments):
    """The figures for all locales together, read from the printed table."""
    output = subprocess.check_output(
        [sys.executable, "-m", "streamer", "eval", *map(str, arguments)], text=True
    )
    rows = [
        [cell.strip() for cell in line.split("|")[1:4]] for line in output.splitlines()[2:] if "|" in line
    ]
    return {(measure, condition): float(value) for measure, condition, value in rows}


def test_it_scores_each_mode_and_writes_a_report_without_the_text(labelled_file, tmp_path):
    figures = evaluate(labelled_file, "--report", tmp_path)
    assert figures["leak", "redact"] == figures["leak", "faker"] < 0.1
    assert (figures["consistency", "faker"], figures["collisions", "faker"]) == (1, 0)
    assert figures["length kept", "faker"] > figures["length kept", "redact"]
    report = (tmp_path / "figures.json").read_text()
    assert {figure["locale"] for figure in json.loads(report)["figures"]} == {"all", "en_US", "de_DE"}
    assert "@" not in report
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_privacy_filter_is_shown_beside_the_default_detector(labelled_file):
    figures = evaluate(labelled_file, "--modes", "redact", "--detector", "privacy-filter")
    assert {condition for _, condition in figures} == {"redact, default", "redact, privacy-filter"}
    assert figures["leak", "redact, privacy-filter"] < 0.1


def test_the_policy_is_what_is_scored(labelled_file, tmp_path):
    (tmp_path / "policy.yaml").write_text("types:\n  EMAIL: keep\n")
    assert (
        evaluate(labelled_file, "--modes", "redact", "--policy", tmp_path / "policy.yaml")["leak", "redact"]
        > 0.3
    )


def test_the_ablation_finds_fixed_demonstrations_losing_the_locale(labelled_file):
    figures = evaluate(
        labelled_file, "--measure", "ablation", "--ablation-names", 1, "--language-model", small_gguf()
    )
    assert figures["wrong locale", "fixed"] > figures["wrong locale", "rotating, decoy, grammar"]


def test_a_tagger_trained_on_surrogates_finds_the_originals(labelled_file):
    pytest.importorskip("spacy")
    figures = evaluate(labelled_file, "--measure", "ner", "--modes", "faker", "--seeds", 1, "--passes", 15)
    assert figures["NER F1", "faker"] > 0.8


@pytest.mark.parametrize("name", [REPOSITORY, "FacebookAI/xlm-roberta-base"], ids=["causal", "masked"])
def test_a_judge_prefers_a_sentence_to_its_words_in_disorder(name):
    pytest.importorskip("transformers")
    judge = Judge(name)
    sentence = judge.surprise("The parcel was delivered to her house on Monday morning.")
    disorder = judge.surprise("her on The morning to was house Monday delivered parcel.")
    assert sentence.nats / sentence.tokens < disorder.nats / disorder.tokens


def test_a_missing_library_names_the_extra():
    with pytest.raises(ConfigError, match=r"pii-streamer\[eval\]"):
        require("a_library_that_is_not_installed.part")
