"""What a tagger asks of its model."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from streamer import pii

Floats = NDArray[np.float32]
Ids = NDArray[np.int64]

TYPES = (
    pii.PERSON,
    pii.USERNAME,
    pii.ADDRESS,
    pii.DATE,
    pii.PHONE,
    pii.ACCOUNT,
    pii.SECRET,
    pii.EMAIL,
    pii.URL,
)


class Scores(NamedTuple):
    """A row for each token of a batch. Tokens of a context end at or before 0."""

    owners: Ids  # which text it is in
    starts: Ids
    ends: Ids
    probabilities: Floats  # of each of TYPES; the rest is the chance that the token is harmless


class Model(Protocol):
    reads_values: bool  # whether it tells one number, link or hash from another of the same shape

    def score(self, inputs: Sequence[tuple[str, str]]) -> Scores:
        """Takes the templates of each context and its text."""

    def is_common_word(self, word: str) -> bool: ...

    def warm_up(self) -> None: ...


def text_bounds(lengths: Sequence[int]) -> tuple[Ids, Ids]:
    """For each token of texts laid end to end, the rows at which its text starts and ends."""
    counts = np.array(lengths)
    ends = counts.cumsum()
    return (ends - counts).repeat(counts), ends.repeat(counts)


def locate(widths: Ids, lengths: Sequence[int], origins: Sequence[int]) -> tuple[Ids, Ids]:
    """Each token's text, and where it ends, counted from that text's origin. Widths are in characters."""
    counts, ends = np.array(lengths), widths.cumsum()
    starts = (ends - widths)[counts.cumsum() - counts]
    return np.arange(len(counts)).repeat(counts), ends - (starts + origins).repeat(counts)
