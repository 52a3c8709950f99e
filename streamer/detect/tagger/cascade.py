"""How personal each token is, at the least cost: the screen reads all, the large model only around doubtful ones."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from streamer.detect.tagger.network import Floats, Ids, Network, text_bounds
from streamer.detect.tagger.question import Question
from streamer.detect.tagger.screen import Screen
from streamer.detect.tagger.shape import MODEL_TYPES, TAGS
from streamer.detect.tagger.tokens import Tokenizer

EXPERTS = 2  # of the model's four a token: a third quicker, and as good at this job
BATCH_TOKENS = 1400  # larger batches outgrow the CPU's cache
_MARGIN = 4  # tokens of context on each side of a doubtful one
# The large model is tuned for precision: at log odds of -7 it is undecided, not sure of "outside".
# In Japanese and Chinese it passes over most names, so its silence says even less.
_NEUTRAL, _NEUTRAL_UNSPACED = -7.0, -10.0


class Caution(NamedTuple):
    """In log odds of being personal."""

    threshold: float  # a token above this goes
    doubt_from: float  # the large model is asked about a token that the screen puts between these two
    doubt_to: float
    weight: float  # of the large model's opinion, beside the screen's


_PROSE, _ANSWER, _LOG, _LOG_JARGON = range(4)
_CAUTION = np.array(
    [
        Caution(-1.5, -2.3, -0.9, 0.25),
        # A few words alone are cheap to lose and often just what was asked for, so in doubt they go.
        Caution(-2.6, -2.6, -2.6, 0.0),
        # In a log, a false finding repeats on every line of its shape, so there it takes more,
        Caution(-0.3, -2.2, 1.0, 0.2),
        # and most of all for a word that is not capitalised like a name: a host, an acronym, a class.
        Caution(1.5, -0.5, 3.0, 0.2),
    ],
    np.float32,
)
_ANSWER_TOKENS = 5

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
        self.warm_up = self._network.warm_up
        self._screen = Screen(self._network.embeddings)

    def judge(self, texts: Sequence[Ids], leads: Sequence[int], questions: Sequence[Question]) -> Opinion:
        """Each text's first `lead` tokens are only context."""
        lengths = [len(ids) for ids in texts]
        start, end = text_bounds(lengths)
        ids, in_prose = np.concatenate(texts), np.repeat([each.prose for each in questions], lengths)
        own_start = start + np.repeat(leads, lengths)
        odds, tags = _split(np.concatenate([self._screen.probabilities(batch) for batch in batches(texts)]))
        odds[np.arange(len(odds)) < own_start] = -50
        odds[~in_prose] += np.log(tags[~in_prose][:, _TAGS_IN_LOGS].sum(axis=1) + 1e-9)
        tags[np.ix_(~in_prose, ~_TAGS_IN_LOGS)] = 0

        begins = self._tokenizer.begins_word(ids)
        word_starts, words = np.flatnonzero(begins), np.cumsum(begins) - 1
        capitals = np.add.reduceat(self._tokenizer.capitals[ids], word_starts)
        is_ascii = np.logical_and.reduceat(self._tokenizer.is_ascii[ids], word_starts)
        is_jargon = (is_ascii & (capitals != 1))[words]
        is_turn = np.repeat(
            [not each.lead_in.endswith(":") for each in questions], lengths
        )  # not a named field
        kinds = np.where(in_prose, _PROSE + (is_turn & (end - own_start <= _ANSWER_TOKENS)), _LOG + is_jargon)
        threshold, doubt_from, doubt_to, weight = _CAUTION[kinds].T
        # Only tokens on which a word's fate hangs are worth asking about: one sure token takes its word with it.
        in_sure_word = np.logical_or.reduceat(odds > doubt_to, word_starts)[words]
        matters = self._tokenizer.has_letter[ids] | (self._tokenizer.has_digit[ids] & in_prose)
        doubtful = np.flatnonzero((odds > doubt_from) & ~in_sure_word & matters)
        if len(doubtful):
            first = np.maximum(doubtful - _MARGIN, start[doubtful])
            stop = np.minimum(doubtful + _MARGIN + 1, end[doubtful])
            second_odds, _ = _split(self._read(ids, first, stop)[doubtful])
            neutral = np.where(self._tokenizer.is_unspaced[ids[doubtful]], _NEUTRAL_UNSPACED, _NEUTRAL)
            odds[doubtful] += weight[doubtful] * (second_odds - neutral)
        return Opinion(odds, odds - threshold, tags)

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
    """Of even size, since a small batch costs nearly as much as reading all the weights once."""
    total = sum(map(len, texts))
    size = total / max(1, round(total / BATCH_TOKENS))
    batch: list[Ids] = []
    tokens = 0
    for text in texts:
        batch.append(text)
        tokens += len(text)
        if tokens >= size:
            yield batch
            batch, tokens = [], 0
    if batch:
        yield batch
