"""Writes the trained networks as ONNX, with the tables and the convolutions in eight bits."""

import logging
from pathlib import Path

import numpy as np
import torch
from onnx import TensorProto

from streamer.detect.tagger.convnet.features import AFFIXES, DILATIONS, SHAPES
from streamer.detect.tagger.convnet.model import CONTEXT_WEIGHTS, WIDTH, WORD_WEIGHTS
from streamer.detect.tagger.graph_writer import Array, GraphWriter
from streamer.detect.tagger.runtime import open_session
from training.encoding import Batch
from training.network import AFFIX_GAIN, PIECE_WIDTH, SHAPE_GAIN, TRUST, WORD_GAIN, Network, tensors

log = logging.getLogger(__name__)

# A normalised activation is rounded to a fixed step, so a text's answer does not depend on the rest of its batch.
_STEP, _ZERO = 1 / 20, 128
_LARGEST_WEIGHT = 63  # without VNNI, products of larger ones saturate
_TOLERANCE = 0.005  # the mean difference in probability

Weights = dict[str, Array]


def write_onnx(network: Network, folder: Path, checks: list[Batch]) -> None:
    """Fails unless onnxruntime gives what PyTorch gives on `checks`."""
    weights = {name: each.numpy() for name, each in network.state_dict().items()}
    _write_words(weights, folder / WORD_WEIGHTS)
    _write_context(weights, folder / CONTEXT_WEIGHTS)
    words, context = open_session(folder / WORD_WEIGHTS), open_session(folder / CONTEXT_WEIGHTS)
    gaps = []
    for batch in checks:
        vectors = words.run(None, batch.words)[0][batch.tokens]
        with torch.no_grad():
            exact = network.eval()(**tensors(batch)).softmax(1).numpy()
        gaps.append(np.abs(context.run(None, {"vectors": vectors, **batch.context})[0] - exact).max(axis=1))
    gap = np.concatenate(gaps)
    log.info("the export differs from PyTorch by %.5f on average, and by at most %.3f", gap.mean(), gap.max())
    if not gap.mean() <= _TOLERANCE:
        raise ValueError(f"the export differs from PyTorch by {gap.mean()} on average")


def _write_words(weights: Weights, path: Path) -> None:
    graph = GraphWriter()
    op = graph.op

    def linear(rows: str, name: str) -> str:
        halved = weights[f"{name}.weight"].T.astype(np.float16)  # widened once, at load
        return op("Gemm", rows, op("Cast", halved, to=TensorProto.FLOAT), weights[f"{name}.bias"])

    def looked_up(name: str, indices: str) -> str:
        step = float(np.quantile(np.abs(weights[name]), 0.99999)) / 127 or 1.0
        table = np.rint(weights[name] / step).clip(-127, 127).astype(np.int8)
        return op("Mul", op("Cast", op("Gather", table, indices), to=TensorProto.FLOAT), step)

    ones = np.ones(weights["piece.weight"].shape[1], np.float32)
    pieces = op(
        "Relu", linear(op("LayerNormalization", graph.input("embeddings", np.float32), ones), "piece")
    )
    slots = op("Reshape", op("Gather", pieces, graph.input("pieces", np.int64)), [-1, 4 * PIECE_WIDTH])
    ends, second, penultimate = graph.ops(
        "Split", 3, slots, [2 * PIECE_WIDTH, PIECE_WIDTH, PIECE_WIDTH], axis=1
    )
    spellings = op("Concat", ends, op("Add", second, penultimate), axis=1)
    hashed = looked_up("hashed", graph.input("hashes", np.int64))
    shapes, affixes = graph.ops("Split", 2, hashed, [SHAPES, AFFIXES], axis=1)
    parts = [
        op("Reshape", spellings, [-1, 6 * PIECE_WIDTH]),
        op("Mul", op("ReduceSum", shapes, [1], keepdims=0), SHAPE_GAIN),
        op("Mul", op("ReduceSum", affixes, [1], keepdims=0), TRUST * AFFIX_GAIN),
        op("Mul", looked_up("words", graph.input("words", np.int64)), TRUST * WORD_GAIN),
    ]
    graph.save(path, linear(op("Concat", *parts, axis=1), "token"))


def _write_context(weights: Weights, path: Path) -> None:
    graph = GraphWriter()
    op = graph.op
    flags = op("Gather", weights["flags"], graph.input("flags", np.int64))
    hidden = op("Add", graph.input("vectors", np.float32), flags)
    layers = graph.ops("Split", len(DILATIONS), graph.input("neighbours", np.int64), [1] * len(DILATIONS))
    ones, zero = graph.constant(np.ones(WIDTH), np.float32), graph.constant(_ZERO, np.uint8)

    def product(rows: str, name: str) -> str:
        weight, bias = weights[f"{name}.weight"].T, weights.get(f"{name}.bias")
        steps = np.abs(weight).max(axis=0) / _LARGEST_WEIGHT
        rounded = np.rint(weight / steps).astype(np.int8)
        return op("MatMulIntegerToFloat", rows, rounded, _STEP, steps, zero, "", "" if bias is None else bias)

    for layer, neighbours in enumerate(layers):
        own = op("QuantizeLinear", op("LayerNormalization", hidden, ones), _STEP, zero)
        padded = op("Concat", own, np.full((1, WIDTH), _ZERO, np.uint8), axis=0)
        seen = op("Reshape", op("Gather", padded, neighbours), [-1, 3 * WIDTH])
        thin = op("QuantizeLinear", product(seen, f"blocks.{layer}.0"), _STEP, zero)
        hidden = op("Add", hidden, op("Relu", product(thin, f"blocks.{layer}.1")))
    logits = op("Gemm", hidden, weights["classes.weight"].T, weights["classes.bias"])
    graph.save(path, op("Softmax", logits))
