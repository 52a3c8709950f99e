"""Steps 4 and 5: chooses thresholds on the dev split, and scores them on the test split."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import compress
from typing import Any, NamedTuple

from streamer.detect.tagger.decoding import LOWER_CASE, Thresholds, Token, decode
from streamer.detect.tagger.model import TYPES, Model
from streamer.detect.tagger.tagger import likely_tokens
from streamer.detect.tagger.template import Templates
from streamer.edits import OffsetMap, apply_edits
from streamer.evaluate import leaks
from training.examples import Example
from training.records import UNKNOWN

# None is above a half: what is more likely personal than not always goes.
_CANDIDATES = (0.001, 0.003, 0.01, 0.02, 0.03, 0.04, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5)
# How many harmless words are worth losing to save one value. Rules find most of the other types, but few names.
_LEAK_COSTS: dict[str, float] = {**dict.fromkeys(TYPES, 20.0), "PERSON": 40.0, "URL": 1.0}
# Dev has names in lower case, but little of the hasty and technical chat in which harmless ones abound.
_LOWER_CASE_COSTS = _LEAK_COSTS | {"PERSON": 20.0}
_MACHINE_COST = 5.0  # of a word lost from machine text, where the same loss repeats line after line

Sources = Mapping[str, list[Example]]


class _Read(NamedTuple):
    example: Example
    template: str
    offsets: OffsetMap
    tokens: list[Token]


def calibrate(model: Model, dev: Sources) -> dict[str, float]:
    """For each type in turn, the threshold at which leaks and damage together cost least."""
    reads = [read for examples in dev.values() for read in _read(model, examples) if read.tokens]
    thresholds = dict.fromkeys(TYPES, 0.5)
    for type in TYPES:
        own = [read for read in reads if any(token.likeliest == type for token in read.tokens)]
        thresholds[type] = _cheapest(own, thresholds, type, _LEAK_COSTS)
    thresholds[LOWER_CASE] = _cheapest(reads, thresholds, LOWER_CASE, _LOWER_CASE_COSTS)
    return thresholds


def _cheapest(reads: list[_Read], thresholds: Thresholds, key: str, costs: Mapping[str, float]) -> float:
    return min(
        _CANDIDATES,
        key=lambda each: (sum(_cost(read, {**thresholds, key: each}, costs) for read in reads), -each),
    )


def evaluate(model: Model, thresholds: Thresholds, test: Sources) -> dict[str, dict[str, Any]]:
    scores = {}
    for source, examples in sorted(test.items()):
        total = sum((_count(read, thresholds) for read in _read(model, examples)), Counter[str]())
        shares = {name: round(share, 4) for name, share in leaks.shares(total).items()}
        scores[source] = {"texts": len(examples), "values": total["values"], **shares}
    return scores


def _read(model: Model, examples: list[Example]) -> Iterator[_Read]:
    templates = Templates(model.reads_values)
    inputs = [(templates.of(each.context), templates.of(each.text, each.masked)) for each in examples]
    for example, (_, template), tokens in zip(
        examples, inputs, likely_tokens(model, inputs, _CANDIDATES[0]), strict=True
    ):
        yield _Read(example, template, templates.offsets(example.text, example.masked), tokens)


def _cost(read: _Read, thresholds: Thresholds, costs: Mapping[str, float]) -> float:
    counts = _count(read, thresholds)
    of_leaks = sum(cost * counts[f"leaked {type}"] for type, cost in costs.items())
    return of_leaks + counts["lost"] * (_MACHINE_COST if read.example.machine else 1)


def _count(read: _Read, thresholds: Thresholds) -> Counter[str]:
    text, values, arguable, types, start = read.example.text, [], [], [], 0
    for piece in read.example.pieces:
        extent, start = (start, start + len(piece.text)), start + len(piece.text)
        if piece.masked or piece.type == UNKNOWN:
            arguable.append(extent)
        elif piece.type:
            values.append(extent)
            types.append(piece.type)
    spans = decode(read.template, read.tokens, thresholds)
    output = apply_edits(text, [(read.offsets(span.start), read.offsets(span.end), "[X]") for span in spans])
    counts = leaks.count(text, output, values, arguable)
    if counts["leaked"]:
        counts.update(f"leaked {type}" for type in compress(types, leaks.leaked(text, output, values)))
    return counts
