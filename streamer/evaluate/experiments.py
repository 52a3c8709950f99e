"""Runs each mode over a corpus, and gathers the figures."""

import logging
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean, pstdev

from streamer.errors import ConfigError, Rejected
from streamer.evaluate.corpus import Document
from streamer.evaluate.figures import ALL, Figure
from streamer.evaluate.ner import Tagged, downstream_f1, substituted
from streamer.evaluate.perplexity import Surprise, perplexity
from streamer.evaluate.scores import Scrubbed, score
from streamer.metrics import Metrics
from streamer.scrubber import Scrubber
from streamer.spans import Mode
from streamer.store.keys import Key
from streamer.store.vault import open_vault
from streamer.surrogates import PoolSettings, Surrogates

log = logging.getLogger(__name__)


def scrub_corpus(scrubber: Scrubber, documents: Sequence[Document]) -> list[Scrubbed]:
    results = []
    for number, document in enumerate(documents, 1):
        start = time.perf_counter()
        [explanation] = scrubber.explain_batch([document.text])
        if isinstance(explanation, Rejected):
            raise ConfigError(f"document {number} cannot be scrubbed: {explanation}")
        results.append(Scrubbed(document, explanation, time.perf_counter() - start))
    return results


def scrubbing_figures(condition: str, results: Sequence[Scrubbed]) -> Iterator[Figure]:
    for locale, indices in _by_locale([result.document for result in results]).items():
        for measure, value in score([results[index] for index in indices]).items():
            yield Figure(measure, condition, locale, value)


def perplexity_figures(
    documents: Sequence[Document], originals: Sequence[Surprise], condition: str, scrubbed: Sequence[Surprise]
) -> Iterator[Figure]:
    for locale, indices in _by_locale(documents).items():
        before, after = (perplexity([own[index] for index in indices]) for own in (originals, scrubbed))
        yield Figure("perplexity", "original", locale, before)
        yield Figure("perplexity", condition, locale, after)
        yield Figure("perplexity over the original's", condition, locale, after / before)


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
