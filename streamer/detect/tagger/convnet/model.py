"""Runs the default detector's two networks: one describes each new token, and one reads tokens in context."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from streamer import hub
from streamer.detect.tagger.convnet.features import Featurizer, context_inputs
from streamer.detect.tagger.model import Ids, Scores, locate
from streamer.detect.tagger.runtime import open_session

WORD_WEIGHTS, CONTEXT_WEIGHTS = "default.words.onnx", "default.context.onnx"
WIDTH = 160

_REMEMBERED = 40_000  # tokens, far more than a batch holds


class ConvNet:
    reads_values = False

    def __init__(self, folder: Path, weights: Path | None = None) -> None:
        """`weights` is a folder with others than the shipped ones."""
        self._features = Featurizer(folder)
        self._words, self._context = (
            open_session(weights / name if weights else hub.shipped(name))
            for name in (WORD_WEIGHTS, CONTEXT_WEIGHTS)
        )
        self._rows: dict[str, int] = {}
        self._vectors = np.empty((_REMEMBERED, WIDTH), np.float32)
        self._widths = np.empty(_REMEMBERED, np.int64)

    def score(self, inputs: Sequence[tuple[str, str]]) -> Scores:
        texts = [self._features.tokenize(*each) for each in inputs]
        rows = self._rows_of(list(chain.from_iterable([text.tokens for text in texts])))
        (probabilities,) = self._context.run(None, {"vectors": self._vectors[rows], **context_inputs(texts)})
        widths = self._widths[rows]
        owners, ends = locate(widths, [len(text.tokens) for text in texts], [text.origin for text in texts])
        return Scores(owners, ends - widths, ends, probabilities[:, 1:])

    def _rows_of(self, tokens: list[str]) -> Ids:
        if len(self._rows) + len(tokens) > _REMEMBERED:
            self._rows.clear()
        if new := set(tokens).difference(self._rows):
            first, end = len(self._rows), len(self._rows) + len(new)
            inputs = self._features.word_inputs(map(self._features.describe, new))
            [self._vectors[first:end]] = self._words.run(None, inputs)
            self._widths[first:end] = list(map(len, new))
            self._rows.update(zip(new, range(first, end), strict=True))
        return np.fromiter(map(self._rows.__getitem__, tokens), np.int64, len(tokens))

    def is_common_word(self, word: str) -> bool:
        return self._features.is_common_word(word)

    def warm_up(self) -> None:
        self.score([("", "Ready when you are.")])
