"""Step 3: trains the network, and writes it as ONNX."""

import logging
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from streamer.detect.tagger.convnet.features import Featurizer
from streamer.detect.tagger.runtime import open_session
from training.encoding import Batch, batches
from training.examples import Example
from training.network import Network
from training.records import Work

log = logging.getLogger(__name__)

_WARM_UP = 0.03
_REPORT_STEPS = 250
_TOLERANCE = 0.02  # in probability; the file holds half-precision weights


def train(
    work: Work,
    features: Featurizer,
    examples: Iterator[Example],
    dev: list[Example],
    steps: int,
    rate: float,
    resume: bool,
) -> None:
    """`resume` starts from the last checkpoint, with a new schedule."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # the moments of rarely used rows decay into them, and they are slow
    network = Network()
    if resume:
        network.load_state_dict(torch.load(work.checkpoint))
    optimizer = torch.optim.AdamW(network.parameters(), rate, (0.9, 0.99), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * steps + 1), 1 - step / steps)
    )
    dev_batches, losses, began = list(batches(iter(dev), features)), [], time.monotonic()
    for step, batch in zip(range(1, steps + 1), batches(examples, features), strict=False):
        loss = _loss(network.train(), batch)
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % _REPORT_STEPS == 0 or step == steps:
            with torch.no_grad():
                dev_loss = np.mean([_loss(network.eval(), each).item() for each in dev_batches])
            recent, seconds = np.mean(losses[-_REPORT_STEPS:]), time.monotonic() - began
            log.info("step %d of %d: loss %.4f, on dev %.4f, %.0f s", step, steps, recent, dev_loss, seconds)
            torch.save(network.state_dict(), work.checkpoint)
    write_onnx(network.eval(), work.weights, dev_batches)


def _tensors(batch: Batch) -> tuple[Tensor, ...]:
    return tuple(map(torch.from_numpy, batch.inputs.values()))


def _loss(network: Network, batch: Batch) -> Tensor:
    """Cross-entropy against soft targets, whose rows are scaled by how much each token counts."""
    return -(network(*_tensors(batch)).log_softmax(1) * torch.from_numpy(batch.targets)).sum(1).mean()


class _Probabilities(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> Tensor:
        return self.network(*inputs).softmax(1)


def write_onnx(network: Network, path: Path, checks: list[Batch]) -> None:
    """Fails unless onnxruntime gives what PyTorch gives on `checks`."""
    model, names, draft = _Probabilities(network).eval(), list(checks[0].inputs), path.with_suffix(".partial")
    axes = {name: {0: f"{name}_rows"} for name in names}
    torch.onnx.export(model, _tensors(checks[0]), draft, input_names=names, dynamic_axes=axes, dynamo=False)
    onnx.save(_halved(onnx.load(draft)), draft)
    session = open_session(draft)
    with torch.no_grad():
        gap = max(
            np.abs(session.run(None, each.inputs)[0] - model(*_tensors(each)).numpy()).max()
            for each in checks
        )
    log.info("the export differs from PyTorch by at most %.5f", gap)
    if not gap <= _TOLERANCE:
        raise ValueError(f"the export differs from PyTorch by {gap}")
    draft.replace(path)


def _halved(model: onnx.ModelProto) -> onnx.ModelProto:
    """Half precision on disk keeps the file small. The weights are widened once, at load."""
    for weight in model.graph.initializer:
        if weight.data_type == onnx.TensorProto.FLOAT:
            name, half = weight.name, f"{weight.name}.half"
            weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight).astype(np.float16), half))
            model.graph.node.insert(0, helper.make_node("Cast", [half], [name], to=onnx.TensorProto.FLOAT))
    return model
