"""Is scrubbed text still good to train on? Train a tagger on it, and test the tagger on original text."""

import random
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from streamer import pii
from streamer.evaluate.corpus import Document
from streamer.evaluate.extras import require
from streamer.spans import Mention
from streamer.surrogates.writing import splice

_TEST_SHARE = 0.2
_BATCH = 8
_DROPOUT = 0.2
_CONTEXT = 60

Place = tuple[int, int]


class Tagged(NamedTuple):
    text: str
    places: list[Place]


def substituted(document: Document, replace: Callable[[list[Mention]], list[str]]) -> Tagged:
    """With its true spans replaced, so that detection plays no part."""
    text, labels = document.text, document.separate_labels()
    people = tuple(text[label.start : label.end] for label in labels if label.type.upper() == pii.PERSON)
    mentions = [
        Mention(
            pii.Type(label.type.upper()),
            text[label.start : label.end],
            text[max(label.start - _CONTEXT, 0) : label.end + _CONTEXT],
            people,
        )
        for label in labels
    ]
    replacements, places, shift = replace(mentions), [], 0
    for label, new in zip(labels, replacements, strict=True):
        places.append((label.start + shift, label.start + shift + len(new)))
        shift += len(new) - (label.end - label.start)
    return Tagged(splice(text, [(label.start, label.end) for label in labels], replacements), places)


def downstream_f1(training: Sequence[Tagged], original: Sequence[Tagged], seed: int, passes: int) -> float:
    """The two are versions of the same documents. The seed chooses the fifth to test on."""
    spacy = require("spacy")
    spacy.util.fix_random_seed(seed)
    draw = random.Random(seed)
    order = draw.sample(range(len(original)), len(original))
    held_out = max(round(len(order) * _TEST_SHARE), 1)
    pipeline = spacy.blank("en")
    pipeline.add_pipe("ner").add_label("PII")
    examples = [_example(pipeline, training[index]) for index in order[held_out:]]
    optimizer = pipeline.initialize(lambda: examples)
    for _ in range(passes):
        draw.shuffle(examples)
        for batch in spacy.util.minibatch(examples, _BATCH):
            pipeline.update(batch, sgd=optimizer, drop=_DROPOUT)
    tests = [original[index] for index in order[:held_out]]
    found = [
        [(entity.start_char, entity.end_char) for entity in document.ents]
        for document in pipeline.pipe(test.text for test in tests)
    ]
    return overlap_f1(found, [test.places for test in tests])


def overlap_f1(found: Sequence[list[Place]], true: Sequence[list[Place]]) -> float:
    """A span is right if it overlaps one of the other side's in its document."""

    def matched(ours: Sequence[list[Place]], theirs: Sequence[list[Place]]) -> float:
        hits = [
            any(start < other_end and other_start < end for other_start, other_end in others)
            for places, others in zip(ours, theirs, strict=True)
            for start, end in places
        ]
        return sum(hits) / len(hits) if hits else 0.0

    precision, recall = matched(found, true), matched(true, found)
    return 2 * precision * recall / (precision + recall) if precision else 0.0


def _example(pipeline: Any, tagged: Tagged) -> Any:
    spacy = require("spacy")
    reference = pipeline.make_doc(tagged.text)
    spans = [reference.char_span(*place, "PII", alignment_mode="expand") for place in tagged.places]
    reference.ents = spacy.util.filter_spans(span for span in spans if span)
    return require("spacy.training").Example(pipeline.make_doc(tagged.text), reference)
