"""Opens onnxruntime sessions with settings that are right on every CPU."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from streamer.errors import ConfigError

# onnxruntime reports its use to Microsoft unless this is set before it loads. The call covers a
# program that has loaded it already.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

onnxruntime.disable_telemetry_events()
# One arena for all layers. With one each, each keeps its largest batch; with none, every batch faults its pages in.
onnxruntime.create_and_register_allocator(
    onnxruntime.OrtMemoryInfo(
        "Cpu", onnxruntime.OrtAllocatorType.ORT_ARENA_ALLOCATOR, 0, onnxruntime.OrtMemType.DEFAULT
    ),
    onnxruntime.OrtArenaCfg(0, -1, -1, -1),
)


def open_session(path: Path, in_place: bool = False, unsigned_weights: bool = False) -> Any:
    """`in_place` leaves the weights in their mapped file, which every process on the machine then shares."""
    options = onnxruntime.SessionOptions()
    if in_place and not unsigned_weights:
        options.add_session_config_entry("session.disable_prepacking", "1")
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    # Processes run side by side, which scales better than splitting each small product among threads.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    options.add_session_config_entry("session.use_env_allocators", "1")
    options.log_severity_level = 3
    options.add_session_config_entry("session.x64quantprecision", str(int(unsigned_weights)))
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # its errors share no narrower base
        raise ConfigError(f"cannot load {path}; delete its folder and run `streamer models`") from error


@cache
def int8_saturates(folder: Path) -> bool:
    """Without VNNI, x86 clips sums of uint8 × int8 products. Unsigned weights are then right, but slower."""
    [[[total]]] = open_session(folder / "probe.onnx").run(None, {"rows": np.full((1, 64), 255, np.uint8)})
    return bool(total != 64 * 127 * 127)
