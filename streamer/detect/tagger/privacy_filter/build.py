"""Turns the published safetensors into the files that the detector loads."""

from functools import partial
from pathlib import Path

import ml_dtypes  # noqa: F401  Teaches numpy bfloat16, in which the weights are stored.
import numpy as np
from rich.console import Console
from rich.progress import track
from safetensors import safe_open

from streamer.detect.tagger.graph_writer import Array
from streamer.detect.tagger.privacy_filter.graph import write_layer, write_probe
from streamer.detect.tagger.privacy_filter.shape import LAYERS
from streamer.detect.tagger.privacy_filter.tokens import write_vocabulary


def build(folder: Path, checkpoint: Path, tokenizer: Path) -> None:
    write_vocabulary(tokenizer, folder)

    def stored(name: str) -> Array:
        with safe_open(checkpoint, "numpy") as tensors:  # reopened each time, so that its pages are let go
            return np.asarray(tensors.get_tensor(name))

    def weight(prefix: str, name: str) -> Array:
        return stored(prefix + name).astype(np.float32)

    np.save(folder / "embeddings.npy", stored("model.embed_tokens.weight").view(np.uint16))
    matrix = (weight("", "score.weight") * weight("", "model.norm.weight")).T
    np.savez(folder / "score.npz", matrix=matrix, bias=weight("", "score.bias"))
    write_probe(folder / "probe.onnx")
    for layer in track(range(LAYERS), "Building the detector", console=Console(stderr=True)):
        write_layer(partial(weight, f"model.layers.{layer}."), folder / f"layer{layer}.onnx")
