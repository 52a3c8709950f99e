"""Tags texts with either model, by way of an exact and bounded cache."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from streamer.caches import LruCache
from streamer.detect.tagger.decoding import Thresholds, Token, decode, lowest_score
from streamer.detect.tagger.model import Model
from streamer.detect.tagger.protocol import ModelInput
from streamer.detect.tagger.template import Templates
from streamer.spans import Span

# All in characters. Longer text is read in windows, each with a margin that is only there as context.
_WINDOW, _MARGIN = 3000, 150
_BATCH = 5000  # larger batches outgrow the CPU's cache
_CACHE_BYTES = 32 << 20

Templated = tuple[str, str]  # a context and its text


class ModelTagger:
    def __init__(self, model: Model, thresholds: Thresholds) -> None:
        self._model = model
        self._thresholds, self._lowest = thresholds, lowest_score(thresholds)
        self.reads_values = model.reads_values
        self._templates = Templates(keep_values=model.reads_values)
        self._cache: LruCache[Templated, list[Span]] = LruCache(_CACHE_BYTES, getsizeof=_entry_bytes)
        self.hits = self.misses = 0

    def is_common_word(self, word: str) -> bool:
        return self._model.is_common_word(word)

    def warm_up(self) -> None:
        self._model.warm_up()

    def tag(self, inputs: Sequence[ModelInput]) -> list[list[Span]]:
        template = self._templates.of
        keys = [(context and template(context), template(text, masked)) for context, text, masked in inputs]
        answers = {key: self._cache.get(key) for key in dict.fromkeys(keys)}
        new = [key for key, spans in answers.items() if spans is None]
        for key, tokens in (
            zip(new, likely_tokens(self._model, new, self._lowest), strict=True) if new else ()
        ):
            answers[key] = spans = decode(key[1], tokens, self._thresholds) if tokens else []
            if len(key[0]) + len(key[1]) <= _WINDOW:
                self._cache[key] = spans
        self.misses += len(new)
        self.hits += len(keys) - len(new)
        return [
            self._in_text(found, key[1], each) if (found := answers[key]) else []
            for key, each in zip(keys, inputs, strict=True)
        ]

    def _in_text(self, spans: list[Span], template: str, original: ModelInput) -> list[Span]:
        if len(template) == len(original.text):  # no stand-in is longer than what it stands for
            return spans
        offset = self._templates.offsets(original.text, original.masked)
        return [span.at(offset(span.start), offset(span.end)) for span in spans]


def _entry_bytes(key: Templated, spans: list[Span]) -> int:
    return 400 + 2 * (len(key[0]) + len(key[1])) + 200 * len(spans)


class _Window(NamedTuple):
    owner: int
    shown: Templated
    offset: int  # of what is shown, in the whole text
    start: int  # its own stretch of that text, without the margins
    end: int


def likely_tokens(model: Model, inputs: Sequence[Templated], lowest: float) -> list[list[Token]]:
    """The tokens of each text that score at least `lowest`. Most tokens plainly do not."""
    found: list[list[Token]] = [[] for _ in inputs]
    for batch in _batches(_windows(inputs)):
        owners, starts, ends, probabilities = model.score([window.shown for window in batch])
        scores = probabilities.sum(axis=1)
        rows = np.flatnonzero((scores >= lowest) & (ends > 0))
        if not len(rows):
            continue
        columns = (column[rows].tolist() for column in (owners, starts, ends, scores, probabilities))
        for owner, start, end, score, row in zip(*columns, strict=True):
            window = batch[owner]
            start, end = max(start, 0) + window.offset, end + window.offset
            if end > window.start and start < window.end:
                found[window.owner].append(Token(start, end, min(1.0, round(score, 4)), row))
    return found


def _windows(inputs: Sequence[Templated]) -> Iterator[_Window]:
    for owner, (context, text) in enumerate(inputs):
        for start in range(0, len(text), _WINDOW):
            offset, end = max(0, start - _MARGIN), start + _WINDOW
            shown = "" if start else context[-_MARGIN:], text[offset : end + _MARGIN]
            yield _Window(owner, shown, offset, start, end)


def _batches(windows: Iterator[_Window]) -> Iterator[list[_Window]]:
    batch, characters = [], 0
    for window in windows:
        batch.append(window)
        characters += sum(map(len, window.shown))
        if characters >= _BATCH:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
