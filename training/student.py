"""Step 3: trains the network."""

import logging
import time
from collections.abc import Iterator
from itertools import islice

import numpy as np
import torch
from torch import Tensor, nn

from streamer.detect.tagger.convnet.features import Featurizer
from training.compression import compress
from training.encoding import Batch, batches
from training.examples import Example
from training.export import write_onnx
from training.network import Network, tensors
from training.records import Work

log = logging.getLogger(__name__)

_WARM_UP = 0.03
_REPORT_STEPS = 250
_TABLE_RATE = 8.0  # times the rate: a row of a table learns from the few steps that meet its word


def train(
    work: Work,
    features: Featurizer,
    examples: Iterator[Example],
    dev: list[Example],
    steps: int,
    rate: float,
    resume: int,
    compression_steps: int,
) -> None:
    """Each run is a stage. `resume` starts from the mean of so many of the last ones, with a new schedule."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # the moments of rarely used rows decay into them, and they are slow
    network = Network()
    stages = work.stages()
    if resume:
        network.start_from([torch.load(path) for path in stages[-resume:]])
    tables = [network.hashed, network.words]
    dense = [each for each in network.parameters() if all(each is not table for table in tables)]
    optimizers = [
        torch.optim.AdamW(dense, rate, (0.9, 0.99), weight_decay=0.05, fused=True),
        # With a floor under the sum of squares, a word that was already right does not move.
        torch.optim.Adagrad(tables, _TABLE_RATE * rate, initial_accumulator_value=1e-8),
    ]
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            optimizer, lambda step: min((step + 1) / (_WARM_UP * steps + 1), 1 - step / steps)
        )
        for optimizer in optimizers
    ]
    dev_batches, losses, began = list(batches(iter(dev), features)), [], time.monotonic()
    stream = batches(examples, features)
    for step, batch in enumerate(islice(stream, steps), 1):
        loss = _loss(network.train(), batch)
        loss.backward()
        nn.utils.clip_grad_norm_(dense, 1.0)
        for optimizer, schedule in zip(optimizers, schedules, strict=True):
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
        losses.append(loss.item())
        if step % _REPORT_STEPS == 0 or step == steps:
            with torch.no_grad():
                dev_loss = np.mean([_loss(network.eval(), each).item() for each in dev_batches])
            recent, seconds = np.mean(losses[-_REPORT_STEPS:]), time.monotonic() - began
            log.info("step %d of %d: loss %.4f, on dev %.4f, %.0f s", step, steps, recent, dev_loss, seconds)
            torch.save(network.state_dict(), work.stage(len(stages)))
    small = compress(network, stream, compression_steps)
    torch.set_flush_denormal(False)  # it holds for the whole thread
    write_onnx(small, work.folder, dev_batches)


def _loss(network: Network, batch: Batch) -> Tensor:
    """Cross-entropy against soft targets, whose rows are scaled by how much each token counts."""
    return -(network(**tensors(batch)).log_softmax(1) * torch.from_numpy(batch.targets)).sum(1).mean()
