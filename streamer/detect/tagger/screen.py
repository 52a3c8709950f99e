"""The project's own small tagger: a few convolutions over the large model's embeddings."""

from collections.abc import Sequence

import numpy as np

from streamer import hub
from streamer.detect.tagger.network import Embeddings, Floats, Ids, normalize, text_bounds
from streamer.detect.tagger.runtime import open_session

DILATIONS = (1, 2, 4, 1)
_STEPS = np.outer(DILATIONS, (-1, 0, 1))[:, None]


def features(ids: Ids, embeddings: Embeddings) -> Floats:
    rarity = np.log1p(ids.astype(np.float32))[:, None] - 8  # a token's id is its rank by frequency
    return np.concatenate([normalize(embeddings[ids]), rarity], axis=1)


def screen_inputs(texts: Sequence[Ids], embeddings: Embeddings) -> dict[str, Floats | Ids]:
    """Features come once for each distinct token. A neighbour past its text's edge is one row beyond all."""
    distinct, tokens = np.unique(np.concatenate(texts), return_inverse=True)
    start, end = text_bounds([len(ids) for ids in texts])
    rows = np.arange(len(tokens))[:, None] + _STEPS
    neighbours = np.where((rows >= start[:, None]) & (rows < end[:, None]), rows, len(tokens))
    return {"features": features(distinct, embeddings), "tokens": tokens, "neighbours": neighbours}


class Screen:
    def __init__(self, embeddings: Embeddings) -> None:
        self._embeddings = embeddings
        self._session = open_session(hub.shipped("screen.onnx"))

    def probabilities(self, texts: Sequence[Ids]) -> Floats:
        """Of each tag, for each token of the texts laid end to end."""
        result: Floats = self._session.run(None, screen_inputs(texts, self._embeddings))[0]
        return result
