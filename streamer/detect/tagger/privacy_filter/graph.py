"""One layer of openai/privacy-filter as an int8 ONNX graph over a flat run of tokens.

Every activation is scaled by its own row, so a token's result does not depend on its batch.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from streamer.detect.tagger.graph_writer import Array, GraphWriter
from streamer.detect.tagger.privacy_filter.shape import (
    EXPERTS,
    HEAD_WIDTH,
    KEY_HEADS,
    NORM_EPSILON,
    QUERY_HEADS,
    WIDTH,
)

Weights = Callable[[str], Array]

# Experts run in groups: few enough nodes for one short message, and tensors that stay in the CPU's cache.
_GROUPS = 16
# An expert's bias rides in the product, as weights of this many extra inputs of this constant value.
_BIAS_INPUTS, _BIAS_VALUE = 16, 2.0


def write_layer(weights: Weights, path: Path) -> None:
    graph = GraphWriter()
    hidden = graph.input("hidden", np.float32)
    hidden = graph.op("Add", hidden, _attention(graph, weights, hidden))
    graph.save(path, graph.op("Add", hidden, _experts(graph, weights, hidden)), weights_apart=True)


def write_probe(path: Path) -> None:
    """The largest product that a layer can make, to learn whether this CPU gets it right."""
    graph = GraphWriter()
    matrix = np.full((64, 1), 127, np.int8)
    graph.save(path, _product(graph, graph.input("rows", np.uint8), matrix, np.ones(1, np.float32)))


def _attention(graph: GraphWriter, weights: Weights, hidden: str) -> str:
    """Blocks of consecutive queries attend to the keys that `keys` lists for each block."""
    op = graph.op
    shared = QUERY_HEADS // KEY_HEADS
    scales = {"q": HEAD_WIDTH**-0.5, "k": 1.0, "v": 1.0}
    matrix = np.concatenate([weights(f"self_attn.{n}_proj.weight") * s for n, s in scales.items()]).T
    bias = np.concatenate([weights(f"self_attn.{n}_proj.bias") * s for n, s in scales.items()])
    # Folded into the matrix, the norm's weights do not magnify the activations' outliers.
    matrix = matrix * weights("input_layernorm.weight")[:, None]
    projected = _linear(graph, _normalize(graph, hidden, np.ones(WIDTH, np.float32)), matrix, bias)
    sizes = [QUERY_HEADS * HEAD_WIDTH, KEY_HEADS * HEAD_WIDTH, KEY_HEADS * HEAD_WIDTH]
    query, key, value = graph.ops("Split", 3, projected, sizes, axis=1)

    cos, sin = graph.input("cos", np.float32), graph.input("sin", np.float32)
    keys, mask = graph.input("keys", np.int64), graph.input("mask", np.float32)

    def rotate(rows: str) -> str:
        return op("RotaryEmbedding", op("Unsqueeze", rows, [0]), [0], cos, sin, interleaved=1)

    def by_block(table: str, order: list[int]) -> str:
        return op("Transpose", op("Gather", table, keys), perm=order)

    key, value = (op("Reshape", rows, [-1, KEY_HEADS, HEAD_WIDTH]) for rows in (rotate(key), value))
    blocks = op("Shape", keys, end=1)
    query = op("Reshape", rotate(query), op("Concat", blocks, [-1, KEY_HEADS, shared, HEAD_WIDTH], axis=0))
    query = op("Reshape", op("Transpose", query, perm=[0, 2, 3, 1, 4]), [0, 0, -1, HEAD_WIDTH])
    scores = op("MatMul", query, by_block(key, [0, 2, 3, 1]))
    flat_shape = op("Shape", scores)
    scores = op("Reshape", scores, op("Concat", [0, 0, shared, -1], op("Shape", keys, start=1), axis=0))
    scores = op("Add", scores, mask)
    # The softmax is spelled out, and a column of ones sums it. onnxruntime's own adds in an order that
    # depends on where a text lies in its block, and the router turns that rounding into other tags.
    sinks = weights("self_attn.sinks").reshape(KEY_HEADS, shared, 1, 1)
    peak = op("Max", op("ReduceMax", scores, [-1]), sinks)
    shares = op("Reshape", op("Exp", op("Sub", scores, peak)), flat_shape)
    mixed = op("MatMul", shares, by_block(op("Pad", value, [0, 0, 0, 0, 0, 1], 1.0), [0, 2, 1, 3]))
    mixed, total = graph.ops(
        "Split", 2, op("Reshape", mixed, [0, 0, shared, -1, HEAD_WIDTH + 1]), [HEAD_WIDTH, 1], axis=-1
    )
    mixed = op("Div", mixed, op("Add", total, op("Exp", op("Sub", sinks, peak))))
    mixed = op("Reshape", op("Transpose", mixed, perm=[0, 3, 1, 2, 4]), [-1, QUERY_HEADS * HEAD_WIDTH])
    return _linear(graph, mixed, weights("self_attn.o_proj.weight").T, weights("self_attn.o_proj.bias"))


def _experts(graph: GraphWriter, weights: Weights, hidden: str) -> str:
    """Sorts tokens by expert, so that each expert makes one matrix product of all its tokens."""
    op = graph.op
    normal = _normalize(graph, hidden, weights("post_attention_layernorm.weight"))
    routes = op("Gemm", normal, weights("mlp.router.weight"), weights("mlp.router.bias"), transB=1)
    per_token = graph.input("experts", np.int64)
    best, chosen = graph.ops("TopK", 2, routes, per_token)
    shares = op("Softmax", best, axis=-1)

    flat = op("Reshape", chosen, [-1])
    order = graph.ops("TopK", 2, flat, op("Shape", flat), largest=0)[1]
    ones = op("Expand", [1], op("Shape", flat))
    counts = op("ScatterElements", np.zeros(EXPERTS, np.int64), flat, ones, reduction="add")
    counts = op("Reshape", counts, [_GROUPS, -1])
    group_sizes = op("ReduceSum", counts, [1], keepdims=0)

    # Only scales that hold the bias inputs' value exactly are used.
    padded = op("Pad", normal, [0, 0, 0, _BIAS_INPUTS], _BIAS_VALUE)
    steps = op("Max", op("Floor", op("Div", 127 * _BIAS_VALUE, _row_peak(graph, padded))), 1.0)
    scale = op("Div", _BIAS_VALUE, steps)
    rows = _quantize(graph, padded, scale)

    gate_up, gate_up_bias = weights("mlp.experts.gate_up_proj"), weights("mlp.experts.gate_up_proj_bias")
    down = weights("mlp.experts.down_proj")
    outputs, output_scales = [], []
    for group, tokens in enumerate(graph.ops("Split", _GROUPS, op("Div", order, per_token), group_sizes)):
        members = range(group * EXPERTS // _GROUPS, (group + 1) * EXPERTS // _GROUPS)
        sizes = op("Gather", counts, np.array(group))
        parts = graph.ops("Split", len(members), op("Gather", rows, tokens), sizes)
        products = [
            _product(graph, part, *_int8_with_bias(gate_up[expert], gate_up_bias[expert]))
            for expert, part in zip(members, parts, strict=True)
        ]
        both = op("Mul", op("Concat", *products, axis=0), op("Gather", scale, tokens))
        # The model leaves the gate open below, but past -7 it contributes under 0.0001.
        gate, up = graph.ops("Split", 2, op("Clip", both, -7.0, 7.0), axis=1, num_outputs=2)
        inner = op("Mul", op("Add", up, 1.0), op("QuickGelu", gate, alpha=1.702))
        inner_scale = _row_scale(graph, inner)
        parts = graph.ops("Split", len(members), _quantize(graph, inner, inner_scale), sizes)
        outputs += [_product(graph, part, *_int8(down[e])) for e, part in zip(members, parts, strict=True)]
        output_scales.append(inner_scale)

    back = op("Reshape", graph.ops("TopK", 2, order, op("Shape", flat), largest=0)[1], op("Shape", chosen))
    scales = op("Gather", op("Reshape", op("Concat", *output_scales, axis=0), [-1]), back)

    def weighted_sum(factors: str, vectors: str) -> str:
        return op("Squeeze", op("MatMul", op("Unsqueeze", factors, [1]), vectors), [1])

    return op(
        "Add",
        weighted_sum(op("Mul", shares, scales), op("Gather", op("Concat", *outputs, axis=0), back)),
        weighted_sum(shares, op("Gather", weights("mlp.experts.down_proj_bias"), chosen)),
    )


def _normalize(graph: GraphWriter, rows: str, weight: Array) -> str:
    return graph.op("SimplifiedLayerNormalization", rows, weight, axis=-1, epsilon=NORM_EPSILON, stash_type=1)


def _linear(graph: GraphWriter, rows: str, matrix: Array, bias: Array) -> str:
    scale = _row_scale(graph, rows)
    product = _product(graph, _quantize(graph, rows, scale), *_int8(matrix))
    return graph.op("Add", graph.op("Mul", product, scale), bias)


def _row_peak(graph: GraphWriter, rows: str) -> str:
    return graph.op("ReduceMax", graph.op("Abs", rows), [1])


def _row_scale(graph: GraphWriter, rows: str) -> str:
    return graph.op("Add", graph.op("Div", _row_peak(graph, rows), 127.0), 1e-12)


def _quantize(graph: GraphWriter, rows: str, scale: str) -> str:
    return graph.op("QuantizeLinear", graph.op("Div", rows, scale), 1.0, np.array(128, np.uint8))


def _product(graph: GraphWriter, rows: str, matrix: Array, scale: Array) -> str:
    return graph.op("MatMulIntegerToFloat", rows, matrix, 1.0, scale, np.array(128, np.uint8))


def _int8(matrix: Array, least_peak: Array | float = 1e-12) -> tuple[Array, Array]:
    scale = np.maximum(np.abs(matrix).max(axis=0), least_peak) / np.float32(127)
    return np.rint(matrix / scale).astype(np.int8), scale


def _int8_with_bias(matrix: Array, bias: Array) -> tuple[Array, Array]:
    quantized, scale = _int8(matrix, np.abs(bias) / (_BIAS_INPUTS * _BIAS_VALUE))
    total = np.rint(bias / (_BIAS_VALUE * scale)).astype(np.int64)
    spread = (total + np.arange(_BIAS_INPUTS)[:, None]) // _BIAS_INPUTS  # whole numbers that sum to total
    return np.concatenate([quantized, spread.astype(np.int8)]), scale
