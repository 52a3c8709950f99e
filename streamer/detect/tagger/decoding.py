"""From the scores of tokens to typed spans."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from streamer import pii
from streamer.detect.tagger.model import TYPES
from streamer.detect.tagger.words import fit_to_words
from streamer.spans import Span

Thresholds = Mapping[str, float]  # by type: the probability of being personal from which a span goes

# A name, login or address that is all in lower case must also reach this threshold: so are most slips and jargon.
LOWER_CASE = "lower case"
_MADE_OF_WORDS = (pii.PERSON, pii.USERNAME, pii.ADDRESS)
_CARRIED = 0.2  # a token this likely goes along with a surer neighbour
_EDGE = 0.15  # of a span's best score: its first and last tokens need this much, or a name takes the word beside it
_SEPARATORS = frozenset("\n,;:/|&=、，；：")
_CHANGE_OF_TYPE = 4.0  # its cost, in log probability


class Token(NamedTuple):
    start: int
    end: int
    score: float  # the probability of being personal
    probabilities: list[float]  # of each type

    @property
    def likeliest(self) -> pii.Type:
        return TYPES[self.probabilities.index(max(self.probabilities))]


def lowest_score(thresholds: Thresholds) -> float:
    """No token below it can be part of a span."""
    return min(_CARRIED, *(thresholds[type] for type in TYPES))


def decode(text: str, tokens: Sequence[Token], thresholds: Thresholds) -> list[Span]:
    spans: list[Span] = []
    for run in _runs(text, tokens, thresholds):
        for type, typed in groupby(zip(_types(run), run, strict=True), lambda pair: pair[0]):
            own = [token for _, token in typed]
            peak = max(token.score for token in own)
            firm = [token for token in own if token.score >= _EDGE * peak]
            span = Span(firm[0].start, firm[-1].end, type, "model", peak)
            if (
                type in _MADE_OF_WORDS
                and peak < thresholds.get(LOWER_CASE, 0)
                and text[span.start : span.end].islower()
            ):
                continue
            if peak >= thresholds[type] and (fitted := fit_to_words(text, span)):
                if spans and fitted.start < spans[-1].end:  # two parts of one word
                    last = spans.pop()
                    best = max(last, fitted, key=lambda each: each.score)
                    fitted = best.at(min(last.start, fitted.start), max(last.end, fitted.end))
                spans.append(fitted)
    return spans


def _runs(text: str, tokens: Sequence[Token], thresholds: Thresholds) -> Iterator[list[Token]]:
    run: list[Token] = []
    for token in tokens:
        # A low threshold must not join the names of a list into one.
        separates = text[token.start : token.end].strip(" ") in _SEPARATORS
        if token.score < (0.5 if separates else min(_CARRIED, thresholds[token.likeliest])):
            continue
        if run and token.start > run[-1].end:
            yield run
            run = []
        run.append(token)
    if run:
        yield run


def _types(run: list[Token]) -> list[pii.Type]:
    """The likeliest type of each token, where each change of type has a cost (Viterbi)."""
    if len(set(likeliest := [token.likeliest for token in run])) == 1:
        return likeliest
    totals = np.log(np.array([token.probabilities for token in run]) + 1e-9)
    for row in range(1, len(run)):
        totals[row] += np.maximum(totals[row - 1], totals[row - 1].max() - _CHANGE_OF_TYPE)
    path = [int(totals[-1].argmax())]
    for total in totals[-2::-1]:
        path.append(path[-1] if total[path[-1]] >= total.max() - _CHANGE_OF_TYPE else int(total.argmax()))
    return [TYPES[index] for index in reversed(path)]
