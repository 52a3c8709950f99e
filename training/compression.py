"""Makes a trained network's convolutions twice as quick: each becomes two thin products, tuned to answer alike."""

import logging
from collections.abc import Iterator
from copy import deepcopy
from itertools import islice

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.encoding import Batch
from training.network import Network, tensors

log = logging.getLogger(__name__)

RANK = 48
_SAMPLED_BATCHES = 40
_RATE = 1e-3
_TEMPERATURE = 2.0  # thresholds are low, so small probabilities have to agree too
_REPORT_STEPS = 500
_LARGEST = 6.0  # of nearly all values between the two products, which must fit eight bits


def compress(network: Network, batches: Iterator[Batch], steps: int) -> Network:
    sample = list(islice(batches, _SAMPLED_BATCHES))
    small = deepcopy(network.eval())
    for layer, block in enumerate(network.blocks):
        small.blocks[layer] = _factorised(block, _inputs_of(block, network, sample))
    optimizer = torch.optim.Adam(
        [*small.blocks.parameters(), *small.classes.parameters()], _RATE, (0.9, 0.99)
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min(step / 100, 1 - step / (steps + 1))
    )
    total = 0.0
    for step, batch in enumerate(islice(batches, steps), 1):
        inputs = tensors(batch)
        neighbours, is_text = inputs.pop("neighbours"), inputs["flags"] % 2 == 0
        with torch.no_grad():
            vectors = network.vectors(**inputs)
            wanted = _softened(network.read(vectors, neighbours)[is_text])
        given = _softened(small.read(vectors, neighbours)[is_text])
        loss = functional.kl_div(given, wanted, reduction="batchmean", log_target=True)
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        total += loss.item()
        if step % _REPORT_STEPS == 0:
            log.info("compressing, step %d of %d: divergence %.5f", step, steps, total / _REPORT_STEPS)
            total = 0.0
    for block in small.blocks:
        _fill_eight_bits(small, block, sample)
    return small


def _softened(logits: Tensor) -> Tensor:
    return (logits / _TEMPERATURE).log_softmax(1)


@torch.no_grad()
def _inputs_of(layer: nn.Module, network: Network, sample: list[Batch]) -> Tensor:
    seen: list[Tensor] = []
    with layer.register_forward_pre_hook(lambda _, inputs: seen.append(inputs[0])):
        for batch in sample:
            network(**tensors(batch))
    return torch.cat(seen)


@torch.no_grad()
def _factorised(block: nn.Linear, inputs: Tensor) -> nn.Sequential:
    """It keeps the directions in which the block's outputs vary most."""
    outputs = inputs @ block.weight.T
    mean = outputs.mean(0)
    directions = torch.linalg.eigh(torch.cov(outputs.T)).eigenvectors[:, -RANK:]
    first, second = nn.Linear(block.in_features, RANK, bias=False), nn.Linear(RANK, block.out_features)
    first.weight.copy_(directions.T @ block.weight)
    second.weight.copy_(directions)
    second.bias.copy_(block.bias + mean - directions @ (directions.T @ mean))
    return nn.Sequential(first, second)


@torch.no_grad()
def _fill_eight_bits(network: Network, block: nn.Sequential, sample: list[Batch]) -> None:
    first, second = block
    scales = _inputs_of(second, network, sample).abs().quantile(0.9999, dim=0) / _LARGEST
    first.weight /= scales[:, None]
    second.weight *= scales
