"""Keeps what the default detector needs of its base model: the tokenizer and the token embeddings."""

import shutil
from pathlib import Path

import numpy as np
from safetensors import safe_open

from streamer.detect.tagger.convnet.features import NO_PIECE

_PIECES, _BLOCK = 250_000, 10_000


def build(folder: Path, checkpoint: Path, tokenizer: Path) -> None:
    shutil.copyfile(tokenizer, folder / "pieces.model")
    with safe_open(checkpoint, "numpy") as tensors:
        stored = tensors.get_slice("embeddings.word_embeddings.weight")
        table = np.empty((_PIECES, stored.get_shape()[1]), np.int8)
        for start in range(0, _PIECES, _BLOCK):
            rows = stored[start + 1 : start + 1 + _BLOCK]  # the model counts one ahead of sentencepiece
            # The network normalises each row, so its scale need not be kept.
            table[start : start + _BLOCK] = np.rint(rows * (127 / np.abs(rows).max(axis=1, keepdims=True)))
    table[NO_PIECE] = 0
    np.save(folder / "embeddings.npy", table)
