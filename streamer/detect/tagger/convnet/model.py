"""Runs the default detector's network."""

from collections.abc import Sequence
from pathlib import Path

from streamer import hub
from streamer.detect.tagger.convnet.features import Featurizer, widths
from streamer.detect.tagger.model import Scores, locate
from streamer.detect.tagger.runtime import open_session


class ConvNet:
    reads_values = False

    def __init__(self, folder: Path, weights: Path | None = None) -> None:
        self._features = Featurizer(folder)
        self._session = open_session(weights or hub.shipped("default.onnx"))

    def score(self, inputs: Sequence[tuple[str, str]]) -> Scores:
        texts = [self._features.tokenize(*each) for each in inputs]
        (probabilities,) = self._session.run(None, self._features.inputs(texts))
        width = widths(texts)
        owners, ends = locate(width, [len(text.tokens) for text in texts], [text.origin for text in texts])
        return Scores(owners, ends - width, ends, probabilities[:, 1:])

    def is_common_word(self, word: str) -> bool:
        return self._features.is_common_word(word)

    def warm_up(self) -> None:
        self.score([("", "Ready when you are.")])
