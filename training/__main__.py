"""Trains the screen and writes models/screen.onnx: `python -m training [STEPS [OUTPUT]]`. Needs torch."""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch

from streamer.detect.tagger.network import Embeddings
from streamer.detect.tagger.screen import screen_inputs
from streamer.detect.tagger.store import ensure_detector
from streamer.detect.tagger.tokens import Tokenizer
from training.examples import Examples
from training.net import Batch, Net, export, fit

_BATCH = 64


def main(steps: str = "14000", output: str = "models/screen.onnx") -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    folder = ensure_detector()
    embeddings = Embeddings(folder)
    examples = iter(Examples(Tokenizer(folder), seed=0))

    def batches() -> Iterator[Batch]:
        while True:  # no example is seen twice
            ids, tags = zip(*islice(examples, _BATCH), strict=True)
            yield Batch(screen_inputs(ids, embeddings), np.concatenate(tags))

    net = Net()
    fit(net, batches(), int(steps))
    export(net, Path(output))


main(*sys.argv[1:])
