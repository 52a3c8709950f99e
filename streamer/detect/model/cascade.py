"""How personal each token is, at the least cost: the screen reads all, the large model only around doubtful ones."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamer.detect.model.network import Floats, Ids, Network, text_bounds
from streamer.detect.model.screen import Screen
from streamer.detect.model.shape import MODEL_TYPES, TAGS
from streamer.detect.model.tokens import Tokenizer

EXPERTS = 2  # of the model's four a token: a third quicker, and as good at this job
BATCH_TOKENS = 2048
_MARGIN = 5  # tokens of context on each side of a doubtful one
# The large model is tuned for precision: at log odds of -7 it is undecided, not sure of "outside".
_NEUTRAL = -7.0


class Caution(NamedTuple):
    threshold: float  # log odds above which a token goes
    doubt: float  # the large model is asked when the screen is nearer the threshold than this
    weight: float  # of the large model's log odds, beside the screen's


# In a log, a false finding repeats on every line of its shape, so there it takes more.
_CAUTION = {True: Caution(-1.2, 2.0, 0.25), False: Caution(0.5, 2.5, 0.3)}


# Without its numbers, a log line shows no other type well enough; rules and field names find those.
_TAGS_IN_LOGS = np.repeat(np.isin(MODEL_TYPES, ("PERSON", "ADDRESS")), 4)


class Opinion(NamedTuple):
    """One row for each token of the texts laid end to end."""

    odds: Floats  # log odds of being personal
    lead: Floats  # how far they are above the threshold
    tags: Floats  # the probability of each personal tag, were it personal


class Cascade:
    def __init__(self, folder: Path, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._network = Network(folder)
        self._screen = Screen(self._network.embeddings)

    def judge(self, texts: Sequence[Ids], leads: Sequence[int], prose: Sequence[bool]) -> Opinion:
        """Each text's first `lead` tokens are only context."""
        lengths = [len(ids) for ids in texts]
        start, end = text_bounds(lengths)
        threshold, doubt, weight = np.repeat(
            np.array([_CAUTION[p] for p in prose], np.float32), lengths, axis=0
        ).T
        odds, tags = _split(np.concatenate([self._screen.probabilities(batch) for batch in batches(texts)]))
        odds[np.arange(len(odds)) < start + np.repeat(leads, lengths)] = -50
        ids, in_prose = np.concatenate(texts), np.repeat(prose, lengths)
        odds[~in_prose] += np.log(tags[~in_prose][:, _TAGS_IN_LOGS].sum(axis=1) + 1e-9)
        tags[np.ix_(~in_prose, ~_TAGS_IN_LOGS)] = 0
        doubtful = self._doubtful(ids, in_prose, (odds - threshold) / doubt)
        if len(doubtful):
            first = np.maximum(doubtful - _MARGIN, start[doubtful])
            stop = np.minimum(doubtful + _MARGIN + 1, end[doubtful])
            second_odds, _ = _split(self._read(ids, first, stop)[doubtful])
            odds[doubtful] += weight[doubtful] * (second_odds - _NEUTRAL)
        return Opinion(odds, odds - threshold, tags)

    def _doubtful(self, ids: Ids, in_prose: NDArray[np.bool_], sureness: Floats) -> Ids:
        """The tokens on which a word's fate hangs. One sure token takes its whole word with it."""
        begins = self._tokenizer.begins_word(ids)
        in_sure_word = (np.maximum.reduceat(sureness, np.flatnonzero(begins)) >= 1)[np.cumsum(begins) - 1]
        matters = self._tokenizer.has_letter[ids] | (self._tokenizer.has_digit[ids] & in_prose)
        return np.flatnonzero((sureness > -1) & ~in_sure_word & matters)

    def _read(self, ids: Ids, first: Ids, stop: Ids) -> Floats:
        """The large model's probabilities within the given stretches, which are joined where they overlap."""
        apart = first[1:] >= stop[:-1]
        windows = list(map(np.arange, first[np.r_[True, apart]], stop[np.r_[apart, True]]))
        windows.sort(key=len)  # a batch's attention costs as much as its longest text's
        result = np.zeros((len(ids), TAGS), np.float32)
        for batch in batches(windows):
            logits = self._network.logits([ids[window] for window in batch], EXPERTS)
            result[np.concatenate(batch)] = np.exp(logits - logits.max(axis=1, keepdims=True))
        return result


def _split(chances: Floats) -> tuple[Floats, Floats]:
    personal = chances[:, 1:].sum(axis=1) + 1e-12
    return np.log(personal / (chances[:, 0] + 1e-12)), chances[:, 1:] / personal[:, None]


def batches(texts: Sequence[Ids]) -> Iterator[list[Ids]]:
    batch: list[Ids] = []
    tokens = 0
    for text in texts:
        batch.append(text)
        tokens += len(text)
        if tokens >= BATCH_TOKENS:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
