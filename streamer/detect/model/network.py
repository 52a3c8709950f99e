"""Runs openai/privacy-filter's layers on onnxruntime."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from streamer.detect.model.shape import EXPERTS_PER_TOKEN, HEAD_WIDTH, LAYERS, NORM_EPSILON, REACH

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]

_BLOCK = 16  # queries that share one list of keys


def open_session(model: Path | bytes) -> Any:
    options = onnxruntime.SessionOptions()
    # Callers run side by side, which scales better than splitting each small product among threads.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    # Without VNNI, x86 saturates on uint8 × int8; this makes it use uint8 × uint8 there.
    options.add_session_config_entry("session.x64quantprecision", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


class Embeddings:
    def __init__(self, folder: Path) -> None:
        self._table = np.asarray(np.load(folder / "embeddings.npy", mmap_mode="r"))

    def __getitem__(self, ids: Ids) -> Floats:
        # A bfloat16 is the upper half of a float32.
        return (self._table[ids].astype(np.uint32) << 16).view(np.float32)


class Network:
    def __init__(self, folder: Path, layers: int = LAYERS) -> None:
        self._embeddings = Embeddings(folder)
        self._layers = [open_session(folder / f"layer{layer}.onnx") for layer in range(layers)]
        self._score = dict(np.load(folder / "score.npz"))

    def states(self, texts: Sequence[Ids], experts: int = EXPERTS_PER_TOKEN) -> Iterator[Floats]:
        """The embeddings, then each layer's output: one row a token, the texts end to end."""
        lengths = [len(ids) for ids in texts]
        tokens = sum(lengths)
        filler = -tokens % _BLOCK
        hidden = self._embeddings[np.concatenate([*texts, np.zeros(filler, np.int64)])]
        feed = _attention_inputs([*lengths, filler]) | {"experts": np.array([experts])}
        yield hidden[:tokens]
        for layer in self._layers:
            (hidden,) = layer.run(None, feed | {"hidden": hidden})
            yield hidden[:tokens]

    def logits(self, last_state: Floats) -> Floats:
        """The model's own tag scores."""
        logits: Floats = normalize(last_state) @ self._score["matrix"] + self._score["bias"]
        return logits


def normalize(state: Floats) -> Floats:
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
    ends = np.cumsum(lengths)
    token = np.arange(ends[-1])
    start, end = np.repeat(ends - lengths, lengths), np.repeat(ends, lengths)
    first = np.maximum(start, token - REACH).reshape(-1, _BLOCK, 1)
    stop = np.minimum(end, token + REACH + 1).reshape(-1, _BLOCK, 1)
    width = int((stop[:, -1] - first[:, 0]).max()) + 1
    keys = first[:, 0] + np.arange(width)
    visible = (keys[:, None] >= first) & (keys[:, None] < stop)
    keys[:, -1], visible[..., -1] = len(token), True  # the sink
    angles = (token - start)[:, None] * _FREQUENCIES
    return {
        "keys": np.minimum(keys, len(token)),
        "mask": np.where(visible, np.float32(0), np.float32(-1e30))[:, None, None],
        "sink": (np.arange(width) == width - 1).astype(np.float32),
        "cos": (np.cos(angles) * _ROTARY_GAIN).astype(np.float32),
        "sin": (np.sin(angles) * _ROTARY_GAIN).astype(np.float32),
    }
