"""The default detector's networks in PyTorch. `export.py` writes the same formulas as ONNX."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from streamer.detect.tagger.convnet.features import AFFIXES, DILATIONS, HASHES, SHAPES, WORDS
from streamer.detect.tagger.convnet.model import WIDTH
from streamer.detect.tagger.model import TYPES
from training.encoding import Batch

PIECE_WIDTH = 128
SHAPE_GAIN, AFFIX_GAIN, WORD_GAIN = 3.0, 2.0, 6.0
# Most words that matter in use were never seen in training, and their hashed rows are those of other words. So a word's
# letters are often hidden in training, and count for less in use.
_FORGOTTEN, TRUST = 0.35, 0.5
_BASE_WIDTH, _HASH_WIDTH, _WORD_WIDTH = 384, 40, 6


def tensors(batch: Batch) -> dict[str, torch.Tensor]:
    inputs = {"tokens": batch.tokens, **batch.words, **batch.context}
    return {name: torch.from_numpy(each) for name, each in inputs.items()}


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.piece = nn.Linear(_BASE_WIDTH, PIECE_WIDTH)
        self.hashed = nn.Parameter(0.02 * torch.randn(HASHES, _HASH_WIDTH))
        self.words = nn.Parameter(torch.zeros(WORDS, _WORD_WIDTH))  # so that a word never seen says nothing
        self.token = nn.Linear(6 * PIECE_WIDTH + 2 * _HASH_WIDTH + _WORD_WIDTH, WIDTH)
        self.flags = nn.Parameter(0.1 * torch.randn(4, WIDTH))
        self.blocks = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.classes = nn.Linear(WIDTH, 1 + len(TYPES))

    def forward(self, neighbours: Tensor, **inputs: Tensor) -> Tensor:
        """Logits of "harmless" and of each type."""
        return self.read(self.vectors(**inputs), neighbours)

    def vectors(self, tokens: Tensor, flags: Tensor, **described: Tensor) -> Tensor:
        """`tokens` says which of the described ones stands in each place."""
        return self._describe(**described).index_select(0, tokens) + self.flags.index_select(0, flags)

    def read(self, hidden: Tensor, neighbours: Tensor) -> Tensor:
        for block, step, is_seen in zip(self.blocks, DILATIONS, neighbours < len(hidden), strict=True):
            own = self._drop(functional.layer_norm(hidden, (WIDTH,)), 0.05)
            padded = functional.pad(own, (0, 0, step, step))
            left, right = padded[: -2 * step] * is_seen[:, :1], padded[2 * step :] * is_seen[:, 2:]
            hidden = hidden + functional.relu(block(torch.cat([left, own, right], dim=1)))
        return self.classes(hidden)

    def start_from(self, stages: list[dict[str, Tensor]]) -> None:
        """Their mean, in which what each learned by chance cancels out. Whole words are the last one's to know."""
        mean = {name: torch.stack([stage[name] for stage in stages]).mean(0) for name in stages[-1]}
        mean["words"] = stages[-1]["words"]
        mean["token.weight"][:, -_WORD_WIDTH:] = stages[-1]["token.weight"][:, -_WORD_WIDTH:]
        self.load_state_dict(mean)

    def _describe(self, embeddings: Tensor, pieces: Tensor, hashes: Tensor, words: Tensor) -> Tensor:
        """A vector for each distinct token, whatever stands around it."""
        projected = self.piece(self._drop(functional.layer_norm(embeddings, (_BASE_WIDTH,)), 0.1))
        slots = functional.relu(projected).index_select(0, pieces.flatten()).view(-1, 4, PIECE_WIDTH)
        first, last, second, penultimate = slots.unbind(1)
        spellings = torch.cat([first, last, second + penultimate], dim=1).view(-1, 6 * PIECE_WIDTH)
        shapes, affixes = functional.embedding(hashes, self.hashed, sparse=True).split(
            [SHAPES, AFFIXES], dim=1
        )
        word = functional.embedding(words, self.words, sparse=True)
        if self.training:
            has_letters = torch.rand(len(affixes), 1, 1) > _FORGOTTEN
            kept = has_letters & (torch.rand(len(affixes), AFFIXES, 1) > 0.15)
            affixes, word = affixes * kept, word * kept[:, 0]
        else:
            affixes, word = TRUST * affixes, TRUST * word
        parts = [spellings, SHAPE_GAIN * shapes.sum(1), AFFIX_GAIN * affixes.sum(1), WORD_GAIN * word]
        return self.token(torch.cat(parts, dim=1))

    def _drop(self, rows: Tensor, chance: float) -> Tensor:
        """Dropout from a few masks dealt out to the rows: drawing one for each row takes most of a step."""
        if not self.training:
            return rows
        masks = functional.dropout(torch.ones(32, rows.shape[1]), chance)
        return rows * masks.index_select(0, torch.randint(32, (len(rows),)))
