"""The detector alone, in tokens a second, and its agreement with a reference."""

import json
from pathlib import Path

import numpy as np

from benchmarks.corpus import Corpus
from benchmarks.isolation import timed_in_shares
from benchmarks.peers import transformers
from streamer.detect.tagger import ModelInput, ensure_detector, load_tagger
from streamer.detect.tagger.privacy_filter.network import Network
from streamer.detect.tagger.privacy_filter.tokens import Tokenizer

ENGINES = ("transformers, float32", "privacy-filter", "default")


def tokens_a_second(engine: str, path: Path, cores: int) -> float:
    """In privacy-filter's tokens, whichever engine reads."""
    tokenizer = Tokenizer(ensure_detector("privacy-filter"))
    texts = list(dict.fromkeys(filter(None, Corpus(path).texts)))  # so that the cache helps little
    tagger = None if engine == ENGINES[0] else load_tagger(engine)

    def tag(share: list[str]) -> None:
        tagger.tag([ModelInput("", text) for text in share])

    work = tag if tagger else transformers()
    # Every engine first reads some other text, so that its weights are mapped.
    warm_up, texts = texts[:50], texts[50:]
    seconds, _ = timed_in_shares(work, [texts[core::cores] for core in range(cores)], warm_up)
    return sum(len(tokenizer.encode(text)) for text in texts) / seconds


def agreement(reference: Path) -> float:
    """With the model's own settings, against a file of token `ids` and their `tags`."""
    rows = [json.loads(line) for line in reference.read_bytes().splitlines()]
    network = Network(ensure_detector("privacy-filter"))
    logits = [network.logits([np.array(row["ids"])]) for row in rows]
    return float(
        np.mean(np.concatenate(logits).argmax(axis=1) == np.concatenate([row["tags"] for row in rows]))
    )
