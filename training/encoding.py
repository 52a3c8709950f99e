"""Shows examples to the network exactly as the tagger would, with a target for each token."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from streamer import lang
from streamer.detect.tagger.convnet.features import Featurizer, Tokenized, context_inputs
from streamer.detect.tagger.model import TYPES, Floats, Ids
from streamer.detect.tagger.template import MASKED, Templates
from training.examples import Example
from training.records import UNKNOWN

_BATCH_TOKENS = 1536
_CLASSES = {type: index for index, type in enumerate(TYPES, 1)}
# How much a personal token and a harmless one count. One threshold then suits all text.
_IN_MACHINE_TEXT = 3.0, 4.0  # a false finding repeats on every line of its shape
# With far less text to learn from than English, a doubtful word is more often a name. Arabic has no capitals either.
_IN_LANGUAGE = dict.fromkeys(lang.packs(), (3.0, 1.0)) | {"en": (1.5, 1.5), "ar": (6.0, 1.0)}
_IN_OTHER_LANGUAGES = 1.0, 2.0  # there every word is rare


class Batch(NamedTuple):
    words: dict[str, Any]  # of the distinct tokens
    tokens: Ids  # which of those stands in each place
    context: dict[str, Any]
    targets: Floats


def batches(examples: Iterator[Example], features: Featurizer) -> Iterator[Batch]:
    templates, describe = Templates(), cache(features.describe)
    texts: list[Tokenized] = []
    targets: list[tuple[int, float, float]] = []
    for example in examples:
        text = example.text
        texts.append(features.tokenize(templates.of(example.context), templates.of(text, example.masked)))
        targets += _targets(example, texts[-1], templates)
        if len(targets) >= _BATCH_TOKENS:
            yield _batch(features, describe, texts, targets)
            texts, targets = [], []
    if texts:
        yield _batch(features, describe, texts, targets)


def _targets(example: Example, shown: Tokenized, templates: Templates) -> list[tuple[int, float, float]]:
    """For each token: a class, the weight of that class, and the weight of "harmless"."""
    in_prose = _IN_LANGUAGE.get(example.language, _IN_OTHER_LANGUAGES)
    weight, harmless_weight = _IN_MACHINE_TEXT if example.machine else in_prose
    harmless, unscored = (0, 0.0, harmless_weight), (0, 0.0, 0.0)
    targets = [unscored] * shown.context
    if not any(piece.type for piece in example.pieces):
        return targets + [harmless] * (len(shown.tokens) - shown.context)
    owners = [piece for piece in example.pieces for _ in piece.text]
    offset, end = templates.offsets(example.text, example.masked), -1
    for token in shown.tokens[shown.context :]:
        end += len(token)
        start = end - len(token.lstrip(" "))
        piece = owners[(offset(start) + offset(end)) // 2] if start < end else None
        if piece and piece.type == UNKNOWN:
            targets.append(unscored)
        # A masked postal code is still part of its address.
        elif piece and piece.type in _CLASSES and (token[-1] != MASKED or piece.type == "ADDRESS"):
            targets.append(
                (_CLASSES[piece.type], piece.probability * weight, (1 - piece.probability) * harmless_weight)
            )
        else:
            targets.append(harmless)
    return targets


def _batch(
    features: Featurizer,
    describe: Callable[[str], bytes],
    texts: list[Tokenized],
    rows: list[tuple[int, float, float]],
) -> Batch:
    classes, weights, harmless = np.array(rows).T
    targets = np.zeros((len(rows), 1 + len(TYPES)), np.float32)
    targets[np.arange(len(rows)), classes.astype(int)] = weights
    targets[:, 0] = harmless
    distinct: dict[str, int] = {}
    tokens = np.array([distinct.setdefault(token, len(distinct)) for text in texts for token in text.tokens])
    return Batch(features.word_inputs(map(describe, distinct)), tokens, context_inputs(texts), targets)
