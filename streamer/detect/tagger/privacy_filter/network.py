"""Runs openai/privacy-filter's layers on onnxruntime."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from streamer.detect.tagger.model import Floats, Ids, text_bounds
from streamer.detect.tagger.privacy_filter.shape import (
    EXPERTS_PER_TOKEN,
    HEAD_WIDTH,
    LAYERS,
    NORM_EPSILON,
    REACH,
)
from streamer.detect.tagger.runtime import int8_saturates, open_session

_BLOCK = 16  # queries that share one list of keys


class Network:
    def __init__(self, folder: Path) -> None:
        self._embeddings = np.asarray(np.load(folder / "embeddings.npy", mmap_mode="r"))
        self._layers = [
            open_session(folder / f"layer{n}.onnx", True, int8_saturates(folder)) for n in range(LAYERS)
        ]
        self._score = dict(np.load(folder / "score.npz"))

    def warm_up(self) -> None:
        """Maps most weights into this process, which otherwise slows its first batches."""
        self.logits(np.split(np.arange(0, 64_000, 500), 16))

    def logits(self, texts: Sequence[Ids]) -> Floats:
        """Tag scores, one row for each token of the texts laid end to end."""
        lengths = [len(ids) for ids in texts]
        filler = -sum(lengths) % _BLOCK
        rows = self._embeddings[np.concatenate([*texts, np.zeros(filler, np.int64)])]
        hidden = (rows.astype(np.uint32) << 16).view(np.float32)  # a bfloat16 is the upper half of a float32
        feed = _attention_inputs([*lengths, filler]) | {"experts": np.array([EXPERTS_PER_TOKEN])}
        for layer in self._layers:
            (hidden,) = layer.run(None, feed | {"hidden": hidden})
        # einsum, unlike @, starts no threads of its own.
        scores = np.einsum("ij,kj->ik", _normalize(hidden[: sum(lengths)]), self._score["matrix"].T)
        logits: Floats = scores + self._score["bias"]
        return logits


def _normalize(state: Floats) -> Floats:
    mean_square = np.einsum("ij,ij->i", state, state)[:, None] / state.shape[1]
    normal: Floats = state / np.sqrt(mean_square + NORM_EPSILON)
    return normal


def _yarn_frequencies() -> NDArray[np.float64]:
    theta, stretch, trained_length = 150_000.0, 32.0, 4096
    pairs = np.arange(HEAD_WIDTH // 2)
    low, high = (
        HEAD_WIDTH * math.log(trained_length / (turns * 2 * math.pi)) / (2 * math.log(theta))
        for turns in (32, 1)
    )
    stretched = np.clip((pairs - low) / (high - low), 0, 1)
    frequencies: NDArray[np.float64] = theta ** (-2 * pairs / HEAD_WIDTH) * (
        1 - stretched + stretched / stretch
    )
    return frequencies


_FREQUENCIES = _yarn_frequencies()
_ROTARY_GAIN = 0.1 * math.log(32.0) + 1


def _attention_inputs(lengths: list[int]) -> dict[str, NDArray[Any]]:
    """Lets each token see its own text, within reach. The cost is linear however long a text is."""
    start, end = text_bounds(lengths)
    token = np.arange(len(start))
    first = np.maximum(start, token - REACH).reshape(-1, _BLOCK, 1)
    stop = np.minimum(end, token + REACH + 1).reshape(-1, _BLOCK, 1)
    width = int((stop[:, -1] - first[:, 0]).max())
    keys = first[:, 0] + np.arange(width)
    visible = (keys[:, None] >= first) & (keys[:, None] < stop)
    angles = (token - start)[:, None] * _FREQUENCIES
    return {
        "keys": np.minimum(keys, len(token) - 1),
        "mask": np.where(visible, np.float32(0), np.float32(-1e30))[:, None, None],
        "cos": (np.cos(angles) * _ROTARY_GAIN).astype(np.float32),
        "sin": (np.sin(angles) * _ROTARY_GAIN).astype(np.float32),
    }
