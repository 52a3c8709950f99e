"""The best tag sequence that is well formed: each span is a single token, or begins, goes on and ends."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from streamer.detect.tagger.shape import MODEL_TYPES, TAGS

BEGIN, INSIDE, END, SINGLE = range(4)


def tag(type_index: int, part: int) -> int:
    return 1 + 4 * type_index + part


def _transitions() -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.float32]]:
    part, kind = (np.arange(TAGS) - 1) % 4, (np.arange(TAGS) - 1) // 4
    opens, closes = np.isin(part, (BEGIN, SINGLE)), np.isin(part, (END, SINGLE))  # "outside" counts as single
    allowed = (closes[:, None] & opens) | (~closes[:, None] & ~opens & (kind[:, None] == kind))
    first, step, last = (
        np.where(mask, np.float32(0), np.float32(-np.inf)) for mask in (opens, allowed, closes)
    )
    return first, step, last


_FIRST, _STEP, _LAST = _transitions()


def decode(texts: Sequence[NDArray[np.float32]]) -> list[list[int]]:
    """Tags for each text's scores (tokens × tags). All texts advance together, one token a step."""
    order = sorted(range(len(texts)), key=lambda index: -len(texts[index]))
    lengths = np.array([len(texts[index]) for index in order])
    if not order:
        return []
    scores, starts = np.concatenate([texts[index] for index in order]), np.cumsum(lengths) - lengths
    best = scores[starts] + _FIRST
    came_from = np.zeros(scores.shape, np.uint8)
    for step in range(1, lengths[0]):
        rows = starts[lengths > step] + step
        paths = best[: len(rows), :, None] + _STEP
        came_from[rows] = paths.argmax(axis=1)
        best[: len(rows)] = paths.max(axis=1) + scores[rows]
    tags: list[list[int]] = [[] for _ in texts]
    for index, start, length, final in zip(
        order, starts, lengths, (best + _LAST).argmax(axis=1), strict=True
    ):
        path = [int(final)]
        for row in range(start + length - 1, start, -1):
            path.append(came_from.item(row, path[-1]))
        tags[index] = path[::-1]
    return tags


def tagged_runs(tags: Sequence[int]) -> Iterator[tuple[int, int, str]]:
    """First token, last token and type of each span."""
    first = 0
    for position, each in enumerate(tags):
        kind, part = divmod(each - 1, 4)
        if each and part in (BEGIN, SINGLE):
            first = position
        if each and part in (END, SINGLE):
            yield first, position, MODEL_TYPES[kind]
