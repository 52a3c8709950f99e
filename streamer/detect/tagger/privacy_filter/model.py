"""Scores every token with privacy-filter."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from streamer.detect.tagger.model import TYPES, Scores, locate
from streamer.detect.tagger.privacy_filter.network import Network
from streamer.detect.tagger.privacy_filter.shape import MODEL_TYPES
from streamer.detect.tagger.privacy_filter.tokens import Tokenizer

_SPEAKER = "Customer:"  # with nothing before it, the model passes over most short messages
_COMMON_RANK = 12_000  # a token's id is its rank by frequency
_COLUMNS = [TYPES.index(type) for type in MODEL_TYPES]


class PrivacyFilter:
    reads_values = True

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer(folder)
        self._network = Network(folder)

    def score(self, inputs: Sequence[tuple[str, str]]) -> Scores:
        encode = self._tokenizer.encode
        contexts = [context + _SPEAKER * (not context.endswith(":")) for context, _ in inputs]
        texts = [
            np.concatenate([encode(context), encode(" " + text)])
            for context, (_, text) in zip(contexts, inputs, strict=True)
        ]
        logits = self._network.logits(texts)
        tags = np.exp(logits - logits.max(axis=1, keepdims=True))
        tags /= tags.sum(axis=1, keepdims=True)
        probabilities = np.zeros((len(tags), len(TYPES)), np.float32)
        probabilities[:, _COLUMNS] = tags[:, 1:].reshape(len(tags), len(MODEL_TYPES), -1).sum(axis=2)
        ids = np.concatenate(texts)
        widths = self._tokenizer.characters[ids]
        owners, ends = locate(widths, list(map(len, texts)), [len(context) + 1 for context in contexts])
        return Scores(owners, ends - widths - self._tokenizer.begins_inside[ids], ends, probabilities)

    def is_common_word(self, word: str) -> bool:
        ids = self._tokenizer.encode(" " + word.lower())
        return len(ids) == 1 and int(ids[0]) < _COMMON_RANK

    def warm_up(self) -> None:
        self._network.warm_up()
