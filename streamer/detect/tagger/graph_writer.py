"""A few conveniences over `onnx.helper`, so that graphs read like the formulas they compute."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

_CONTRIB_OPS = {"MatMulIntegerToFloat", "QuickGelu", "RotaryEmbedding"}
Array = NDArray[Any]


class GraphWriter:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._weights: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, dtype: type) -> str:
        self._inputs.append(_untyped_shape(name, dtype))
        return name

    def constant(self, value: Any, dtype: type | None = None) -> str:
        self._weights.append(numpy_helper.from_array(np.asarray(value, dtype), f"w{len(self._weights)}"))
        return self._weights[-1].name

    def op(self, kind: str, *inputs: str | float | list[int] | Array, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def ops(
        self, kind: str, count: int, *inputs: str | float | list[int] | Array, **attributes: Any
    ) -> list[str]:
        """A node with `count` outputs. Inputs that are not names become constants."""
        names = [
            value
            if isinstance(value, str)
            else self.constant(value, np.float32 if isinstance(value, float) else None)
            for value in inputs
        ]
        outputs = [f"v{len(self._nodes)}_{index}" for index in range(count)]
        domain = "com.microsoft" if kind in _CONTRIB_OPS else ""
        self._nodes.append(helper.make_node(kind, names, outputs, domain=domain, **attributes))
        return outputs

    def save(self, path: Path, output: str, weights_apart: bool = False) -> None:
        graph = helper.make_graph(
            self._nodes, path.stem, self._inputs, [_untyped_shape(output, np.float32)], self._weights
        )
        opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        # Weights in a file of their own are mapped at start-up, not parsed.
        onnx.save_model(model, path, save_as_external_data=weights_apart, location=f"{path.stem}.data")
        if weights_apart:
            path.with_suffix(".data").chmod(path.stat().st_mode)  # onnx leaves it private to its owner


def _untyped_shape(name: str, dtype: type) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), None)
