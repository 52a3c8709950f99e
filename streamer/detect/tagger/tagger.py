"""Answers questions with spans, from an exact and bounded cache or else from the model."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from streamer.detect.tagger.cascade import Cascade, Opinion
from streamer.detect.tagger.network import Ids
from streamer.detect.tagger.question import Question
from streamer.detect.tagger.shape import MODEL_TYPES
from streamer.detect.tagger.tokens import Tokenizer
from streamer.detect.tagger.viterbi import decode, tagged_runs
from streamer.detect.tagger.words import fit_to_words
from streamer.spans import Span

_BRIDGE = 2.5  # a token this far below the threshold may still be carried by its neighbours
_WRONG_PART = 2.0
_PIECE, _OVERLAP = 3000, 150  # characters; longer text is read in overlapping pieces
_GROUP_CHARACTERS = 200_000
_CACHE_BYTES, _ENTRY_BYTES = 32 << 20, 400
_COMMON_RANK = 12_000


class Tagger:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer(folder)
        self._cascade = Cascade(folder, self._tokenizer)
        self.warm_up = self._cascade.warm_up
        # Two generations: when the young one is full the old one goes, and what is still asked for moves up.
        self._young: dict[Question, list[Span]] = {}
        self._old: dict[Question, list[Span]] = {}
        self._young_bytes = 0

    def is_common_word(self, word: str) -> bool:
        ids = self._tokenizer.encode(" " + word.lower())
        return len(ids) == 1 and int(ids[0]) < _COMMON_RANK

    def answer(self, questions: Sequence[Question]) -> tuple[dict[Question, list[Span]], int]:
        """Each question's spans, and how many questions the cache could not answer."""
        answers, new = {}, []
        for question in dict.fromkeys(questions):
            if (spans := self._young.get(question)) is not None:
                answers[question] = spans
            elif (spans := self._old.get(question)) is not None:
                answers[question] = self._remember(question, spans)
            else:
                answers[question] = []
                new.append(question)
        for group in _groups(new):
            for (question, offset, _), spans in zip(
                group, self._tag([piece for *_, piece in group]), strict=True
            ):
                answers[question] += [s._replace(start=s.start + offset, end=s.end + offset) for s in spans]
        for question in new:
            self._remember(question, answers[question])
        return answers, len(new)

    def _remember(self, question: Question, spans: list[Span]) -> list[Span]:
        if len(question.text) <= _PIECE:
            self._young_bytes += _ENTRY_BYTES + 2 * len(question.text) + 200 * len(spans)
            if self._young_bytes > _CACHE_BYTES // 2:
                self._old, self._young, self._young_bytes = self._young, {}, 0
            self._young[question] = spans
        return spans

    def _tag(self, questions: list[Question]) -> list[list[Span]]:
        texts, leads = zip(*map(self._tokenizer.encode_question, questions), strict=True)
        opinion = self._cascade.judge(texts, leads, questions)
        lengths = [len(ids) for ids in texts]
        bases = (np.cumsum(lengths) - lengths + leads).tolist()
        owners = np.repeat(np.arange(len(texts)), lengths)
        chances = (1 / (1 + np.exp(-opinion.odds))).tolist()
        found: list[list[Span]] = [[] for _ in questions]
        for owner, runs in groupby(_runs(opinion, owners), lambda run: int(owners[run[0]])):
            starts, ends = self._tokenizer.offsets(texts[owner][leads[owner] :])
            for first, last, type in runs:
                start, end = starts[first - bases[owner]] - 1, ends[last - bases[owner]] - 1
                span = Span(start, end, type, "model", max(chances[first : last + 1]))
                if fitted := fit_to_words(questions[owner].text, span, questions[owner].prose):
                    found[owner].append(fitted)
        return found


def _runs(opinion: Opinion, owners: Ids) -> Iterator[tuple[int, int, str]]:
    """Decodes only the stretches that could hold a span: most tokens plainly do not."""
    rows = np.flatnonzero(opinion.lead > -_BRIDGE)
    if not len(rows):
        return
    edges = np.flatnonzero((np.diff(rows) > 1) | (np.diff(owners[rows]) != 0)) + 1
    # Each token's best tag scores its whole lead, and no other tag much less: doubt about a span's
    # type or about where it begins must not hide it.
    tags = np.log(opinion.tags[rows] + 1e-9)
    tags -= tags.max(axis=1, keepdims=True)
    floor = np.repeat(tags.reshape(len(rows), len(MODEL_TYPES), 4).max(axis=2), 4, axis=1) - _WRONG_PART
    scores = np.pad(np.maximum(tags, floor) + opinion.lead[rows, None], ((0, 0), (1, 0)))
    for base, path in zip(rows[np.r_[0, edges]].tolist(), decode(np.split(scores, edges)), strict=True):
        for first, last, type in tagged_runs(path):
            yield base + first, base + last, type


def _groups(questions: list[Question]) -> Iterator[list[tuple[Question, int, Question]]]:
    """Each question's pieces with their offsets, in groups small enough to hold at once."""
    group, characters = [], 0
    for question in questions:
        text, start = question.text, 0
        while True:
            end = len(text) if len(text) - start <= _PIECE else _space_before(text, start + _PIECE)
            group.append(
                (
                    question,
                    start,
                    Question("" if start else question.lead_in, text[start:end], question.prose),
                )
            )
            characters += end - start
            if characters >= _GROUP_CHARACTERS:
                yield group
                group, characters = [], 0
            if end == len(text):
                break
            start = _space_before(text, end - _OVERLAP) + 1
    if group:
        yield group


def _space_before(text: str, position: int) -> int:
    found = text.rfind(" ", position - _OVERLAP, position)
    return position if found < 0 else found
