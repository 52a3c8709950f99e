import json
from pathlib import Path

import numpy as np
import pytest

from streamer.detect.tagger import ModelInput, ensure_detector, load_tagger
from streamer.detect.tagger.privacy_filter.network import Network
from streamer.detect.tagger.privacy_filter.tokens import Tokenizer

REFERENCE = [
    json.loads(line) for line in (Path(__file__).parent / "reference.jsonl").read_text("utf-8").splitlines()
]


@pytest.fixture(scope="module")
def network():
    return Network(ensure_detector("privacy-filter"))


def agreement(network):
    tags = network.logits([np.array(row["ids"]) for row in REFERENCE]).argmax(axis=1)
    return np.mean(tags == np.concatenate([row["tags"] for row in REFERENCE]))


def test_tags_agree_with_transformers_in_float32(network):
    assert agreement(network) >= 0.985


def test_tags_agree_with_the_unsigned_weights_that_older_cpus_need(monkeypatch):
    monkeypatch.setattr("streamer.detect.tagger.privacy_filter.network.int8_saturates", lambda folder: True)
    assert agreement(Network(ensure_detector("privacy-filter"))) >= 0.985


def test_a_text_is_tagged_alike_alone_and_in_a_batch(network):
    texts = [np.array(row["ids"]) for row in REFERENCE[:18]]
    alone = np.concatenate([network.logits([text]) for text in texts])
    assert np.array_equal(alone, network.logits(texts))


def test_tokens_are_those_of_transformers():
    tokenizer = Tokenizer(ensure_detector("privacy-filter"))
    assert all(tokenizer.encode(row["text"]).tolist() == row["ids"] for row in REFERENCE)


def test_spans_fall_on_their_values_after_characters_of_several_tokens():
    text = "🎉 鰯 <|endoftext|> I am Ines Roth, call me on 415-555-0132"
    inputs = [ModelInput("", text), ModelInput("Wer ist da? 🙂\n", text), ModelInput("", "the cache is warm")]
    *answers, clean = load_tagger("privacy-filter").tag(inputs)
    for spans in answers:
        found = [(text[span.start : span.end], span.type) for span in spans]
        assert found[-2:] == [("Ines Roth", "PERSON"), ("415-555-0132", "PHONE")]
    assert clean == []
