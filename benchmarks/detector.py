"""The detector alone, in tokens a second, and its agreement with a reference."""

import json
from pathlib import Path

import numpy as np

from benchmarks.corpus import Corpus
from benchmarks.isolation import timed_in_shares
from benchmarks.peers import transformers
from streamer.detect.tagger.cascade import batches
from streamer.detect.tagger.network import Network
from streamer.detect.tagger.question import Question
from streamer.detect.tagger.store import ensure_detector
from streamer.detect.tagger.tagger import Tagger
from streamer.detect.tagger.tokens import Tokenizer

ENGINES = ("transformers, float32", "int8, four experts", "int8, two experts", "screen, then int8 in doubt")


def tokens_a_second(engine: str, path: Path, cores: int) -> float:
    folder = ensure_detector()
    tokenizer, network, tagger = Tokenizer(folder), Network(folder), Tagger(folder)
    texts = list(dict.fromkeys(filter(None, Corpus(path).texts)))  # so that no cache helps

    def whole_model(share: list[str]) -> None:
        for batch in batches(sorted(map(tokenizer.encode, share), key=len)):
            network.logits(batch, 4 if engine == ENGINES[1] else 2)

    def cascade(share: list[str]) -> None:
        tagger.answer([Question("", text, True) for text in share])

    work = transformers() if engine == ENGINES[0] else cascade if engine == ENGINES[3] else whole_model
    # Every engine first reads some other text, so that its weights are mapped.
    warm_up, texts = texts[:50], texts[50:]
    seconds, _ = timed_in_shares(work, [texts[core::cores] for core in range(cores)], warm_up)
    return sum(len(tokenizer.encode(text)) for text in texts) / seconds


def agreement(reference: Path) -> float:
    """With the model's own settings, against a file of token `ids` and their `tags`."""
    rows = [json.loads(line) for line in reference.read_bytes().splitlines()]
    network = Network(ensure_detector())
    logits = [network.logits(batch) for batch in batches([np.array(row["ids"]) for row in rows])]
    return float(
        np.mean(np.concatenate(logits).argmax(axis=1) == np.concatenate([row["tags"] for row in rows]))
    )
