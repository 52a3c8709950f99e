"""Answers questions with the model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from streamer.detect.model.network import Network
from streamer.detect.model.question import Question
from streamer.detect.model.tokens import Tokenizer
from streamer.detect.model.viterbi import decode, tagged_runs
from streamer.spans import Span


class Tagger:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer(folder)
        self._network = Network(folder)
        self._cache: dict[Question, list[Span]] = {}

    def is_common_word(self, word: str) -> bool:
        ids = self._tokenizer.encode(" " + word.lower())
        return len(ids) == 1 and int(ids[0]) < 12_000

    def answer(self, questions: Sequence[Question]) -> tuple[dict[Question, list[Span]], int]:
        if len(self._cache) > 50_000:
            self._cache.clear()
        new = [question for question in dict.fromkeys(questions) if question not in self._cache]
        for first in range(0, len(new), 128):
            batch = new[first : first + 128]
            texts = [self._tokenizer.encode(f"{question.lead_in} {question.text}") for question in batch]
            *_, state = self._network.states(texts, 2)
            scores = np.split(self._network.logits(state), np.cumsum([len(ids) for ids in texts])[:-1])
            for question, ids, tags in zip(batch, texts, decode(scores), strict=True):
                starts, ends = self._tokenizer.offsets(ids)
                lead, spans = len(question.lead_in) + 1, []
                for a, b, type in tagged_runs(tags):
                    start, end = max(0, starts[a] - lead), ends[b] - lead
                    value = question.text[start : max(end, 0)]
                    if any(map(str.isalpha, value)):
                        spans.append(Span(end - len(value.lstrip()), end, type, "model"))
                self._cache[question] = spans
        return {question: self._cache[question] for question in questions}, len(new)
