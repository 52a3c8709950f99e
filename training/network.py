"""The default detector's network in PyTorch. Its inputs are those of `Featurizer.inputs`."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from streamer.detect.tagger.convnet.features import AFFIXES, HASHES, SHAPES
from streamer.detect.tagger.model import TYPES

_BASE_WIDTH, _PIECE_WIDTH, _HASH_WIDTH, _WIDTH = 384, 128, 40, 160
_DILATIONS = (1, 2, 4, 8, 1)  # each token sees sixteen on either side


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.piece = nn.Linear(_BASE_WIDTH, _PIECE_WIDTH)
        self.hashed = nn.Parameter(0.02 * torch.randn(HASHES, _HASH_WIDTH))
        self.token = nn.Linear(6 * _PIECE_WIDTH + 2 * _HASH_WIDTH, _WIDTH)
        self.flags = nn.Parameter(0.1 * torch.randn(2, _WIDTH))
        self.blocks = nn.ModuleList(nn.Linear(3 * _WIDTH, _WIDTH) for _ in _DILATIONS)
        self.classes = nn.Linear(_WIDTH, 1 + len(TYPES))

    def forward(
        self, embeddings: Tensor, pieces: Tensor, hashes: Tensor, tokens: Tensor, places: Tensor
    ) -> Tensor:
        """Logits of "harmless" and of each type."""
        hidden = self._describe(embeddings, pieces, hashes).index_select(0, tokens)
        before, after, flags = places.split([1, 1, 2], dim=1)
        hidden = hidden + flags @ self.flags
        for block, step in zip(self.blocks, _DILATIONS, strict=True):
            own = self._drop(functional.layer_norm(hidden, (_WIDTH,)), 0.05)
            # Texts lie end to end, and a neighbour in another text counts as zeros.
            padded = functional.pad(own, (0, 0, step, step))
            left, right = padded[: -2 * step] * (before >= step), padded[2 * step :] * (after >= step)
            hidden = hidden + functional.relu(block(torch.cat([left, own, right], dim=1)))
        return self.classes(hidden)

    def _describe(self, embeddings: Tensor, pieces: Tensor, hashes: Tensor) -> Tensor:
        """A vector for each distinct token, whatever stands around it."""
        projected = self.piece(self._drop(functional.layer_norm(embeddings, (_BASE_WIDTH,)), 0.1))
        slots = functional.relu(projected).index_select(0, pieces.flatten()).view(-1, 4, _PIECE_WIDTH)
        first, last, second, penultimate = slots.unbind(1)
        spellings = torch.cat([first, last, second + penultimate], dim=1).view(-1, 6 * _PIECE_WIDTH)
        rows = self.hashed.index_select(0, hashes.flatten()).view(-1, SHAPES + AFFIXES, _HASH_WIDTH)
        shapes, affixes = rows.split([SHAPES, AFFIXES], dim=1)
        if self.training:  # most words that matter in use were never seen in training
            affixes = affixes * (torch.rand(len(affixes), AFFIXES, 1) > torch.tensor([[0.4]] + [[0.15]] * 4))
        return self.token(torch.cat([spellings, 3 * shapes.sum(1), 2 * affixes.sum(1)], dim=1))

    def _drop(self, rows: Tensor, chance: float) -> Tensor:
        """Dropout from a few masks dealt out to the rows: drawing one for each row takes most of a step."""
        if not self.training:
            return rows
        masks = functional.dropout(torch.ones(32, rows.shape[1]), chance)
        return rows * masks.index_select(0, torch.randint(32, (len(rows),)))
