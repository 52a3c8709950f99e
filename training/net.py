"""The small tagger in PyTorch, its training loop, and its export to ONNX."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from streamer.detect.tagger.network import Floats, Ids
from streamer.detect.tagger.screen import DILATIONS
from streamer.detect.tagger.shape import TAGS, WIDTH
from streamer.detect.tagger.writer import GraphWriter


class Batch(NamedTuple):
    inputs: dict[str, Floats | Ids]
    tags: Ids


class Net(nn.Module):
    def __init__(self, width: int = 160) -> None:
        super().__init__()
        self.first = nn.Linear(WIDTH + 1, width)
        self.blocks = nn.ModuleList(nn.Linear(3 * width, width) for _ in DILATIONS)
        self.last = nn.Linear(width, TAGS)

    def forward(self, batch: Batch) -> Tensor:
        features, tokens, neighbours = (torch.from_numpy(array) for array in batch.inputs.values())
        hidden = functional.relu(self.first(self._drop(features, 0.2))).index_select(0, tokens)
        for block, rows in zip(self.blocks, neighbours, strict=True):
            table = functional.pad(
                self._drop(functional.layer_norm(hidden, hidden.shape[1:]), 0.1), (0, 0, 0, 1)
            )
            hidden = hidden + functional.relu(
                block(table.index_select(0, rows.flatten()).view(len(rows), -1))
            )
        logits: Tensor = self.last(hidden)
        return logits

    def _drop(self, rows: Tensor, chance: float) -> Tensor:
        """Dropout from a few masks dealt out to the rows: drawing one for each row takes most of a step."""
        if not self.training:
            return rows
        masks = functional.dropout(torch.ones(64, rows.shape[1], dtype=rows.dtype), chance)
        return rows * masks.index_select(0, torch.randint(64, (len(rows),)))

    def loss(self, batch: Batch) -> Tensor:
        return functional.cross_entropy(self(batch).float(), torch.from_numpy(batch.tags))


def fit(net: Net, batches: Iterable[Batch], steps: int) -> None:
    optimizer = torch.optim.AdamW(net.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 3e-3, total_steps=steps, pct_start=0.1)
    net.train()
    for _, batch in zip(range(steps), batches, strict=False):
        optimizer.zero_grad()
        with torch.autocast("cpu", torch.bfloat16):
            loss = net.loss(batch)
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(net.parameters(), 1.0)
        optimizer.step()
        schedule.step()
    net.eval()


def export(net: Net, path: Path) -> None:
    graph = GraphWriter()

    def linear(rows: str, layer: nn.Module) -> str:
        weight, bias = (each.detach().numpy() for each in layer.parameters())
        # Half precision on disk keeps the file small; it is widened once, at load.
        return graph.op("Gemm", rows, graph.op("Cast", weight.astype(np.float16), to=1), bias, transB=1)

    hidden = graph.op("Relu", linear(graph.input("features", np.float32), net.first))
    hidden = graph.op("Gather", hidden, graph.input("tokens", np.int64))
    rows = graph.input("neighbours", np.int64)
    for index, block in enumerate(net.blocks):
        normal = graph.op("LayerNormalization", hidden, np.ones(net.first.out_features, np.float32))
        around = graph.op(
            "Gather", graph.op("Pad", normal, [0, 0, 1, 0]), graph.op("Gather", rows, np.array(index))
        )
        hidden = graph.op("Add", hidden, graph.op("Relu", linear(graph.op("Flatten", around), block)))
    graph.save(path, graph.op("Softmax", linear(hidden, net.last)))
