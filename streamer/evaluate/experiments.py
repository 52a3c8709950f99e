"""Runs each mode over a corpus, and gathers the figures."""

import logging
import math
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean, pstdev

from streamer.errors import ConfigError, Rejected
from streamer.evaluate.corpus import Document
from streamer.evaluate.figures import ALL, Figure
from streamer.evaluate.ner import Tagged, downstream_f1, substituted
from streamer.evaluate.perplexity import Surprise
from streamer.evaluate.scores import Scrubbed, score
from streamer.metrics import Metrics
from streamer.scrubber import Scrubber
from streamer.spans import Mode
from streamer.store.keys import Key
from streamer.store.vault import open_vault
from streamer.surrogates import PoolSettings, Surrogates

log = logging.getLogger(__name__)


def scrub_corpus(scrubber: Scrubber, documents: Sequence[Document]) -> list[Scrubbed]:
    outputs = []
    try:
        for document in documents:
            start = time.perf_counter()
            outputs.append((scrubber.scrub(document.text), time.perf_counter() - start))
    except Rejected as rejection:
        raise ConfigError(f"document {len(outputs) + 1} cannot be scrubbed: {rejection}") from None
    # Afterwards, so that the timing meets cold caches.
    return [
        Scrubbed(document, output, scrubber.scan(document.text), seconds)
        for document, (output, seconds) in zip(documents, outputs, strict=True)
    ]


def scrubbing_figures(condition: str, results: Sequence[Scrubbed]) -> Iterator[Figure]:
    for locale, indices in _by_locale([result.document for result in results]).items():
        for measure, value in score([results[index] for index in indices]).items():
            yield Figure(measure, condition, locale, value)


def perplexity_figures(
    surprise: Callable[[str], Surprise],
    documents: Sequence[Document],
    runs: Mapping[str, Sequence[Scrubbed]],
) -> Iterator[Figure]:
    versions = {"original": [document.text for document in documents]}
    versions.update((name, [result.output for result in results]) for name, results in runs.items())
    original = {}
    for condition, texts in versions.items():
        log.info("judging the perplexity of %s", condition)
        surprises = [surprise(text) for text in texts]
        for locale, indices in _by_locale(documents).items():
            nats, tokens = (
                sum(column) for column in zip(*(surprises[index] for index in indices), strict=True)
            )
            perplexity = math.exp(nats / max(tokens, 1))
            yield Figure("perplexity", condition, locale, perplexity)
            if condition == "original":
                original[locale] = perplexity
            else:
                yield Figure(
                    "perplexity over the original's", condition, locale, perplexity / original[locale]
                )


def training_sets(
    documents: Sequence[Document], modes: Sequence[Mode], pool: PoolSettings, models: Path | None
) -> dict[str, list[Tagged]]:
    sets = {
        "original": [substituted(each, lambda mentions: [m.text for m in mentions]) for each in documents]
    }
    for mode in modes:
        if mode == "redact":
            sets[mode] = [
                substituted(each, lambda mentions: [f"[{m.type}]" for m in mentions]) for each in documents
            ]
            continue
        key, settings = Key.random(), pool if mode == "hybrid" else None
        with (
            closing(open_vault(None, key)) as vault,
            closing(Surrogates(vault, metrics=Metrics(), pool=settings, models=models)) as surrogates,
        ):
            sets[mode] = [substituted(each, surrogates.assign) for each in documents]
    return sets


def ner_figures(sets: Mapping[str, Sequence[Tagged]], seeds: int, passes: int) -> Iterator[Figure]:
    if len(sets["original"]) < 2:
        raise ConfigError("the NER measure needs documents both to train on and to test on")
    scores: dict[str, list[float]] = {condition: [] for condition in sets}
    for seed in range(seeds):
        for condition, training in sets.items():
            scores[condition].append(downstream_f1(training, sets["original"], seed, passes))
            log.info("NER F1 of %s with seed %d: %.3f", condition, seed, scores[condition][-1])
    for condition, each in scores.items():
        yield Figure("NER F1", condition, ALL, fmean(each))
        yield Figure("NER F1, standard deviation", condition, ALL, pstdev(each))
        if best := fmean(scores["original"]):
            yield Figure("NER F1 over the original's", condition, ALL, fmean(each) / best)


def _by_locale(documents: Sequence[Document]) -> dict[str, list[int]]:
    groups = {ALL: list(range(len(documents)))}
    for index, document in enumerate(documents):
        if document.locale not in ("", ALL):
            groups.setdefault(document.locale, []).append(index)
    return groups
