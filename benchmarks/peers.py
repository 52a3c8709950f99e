"""The scrubbers that ours is measured against. Each loads, then gives a function from texts to scrubbed texts."""

import os
from collections.abc import Callable
from itertools import groupby
from typing import Any

from streamer import hub

Scrub = Callable[[list[str]], list[str]]


def presidio() -> Scrub:
    import tldextract
    from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine
    from presidio_anonymizer import AnonymizerEngine

    tldextract.extract = tldextract.TLDExtract(suffix_list_urls=())  # its bundled list, not a download
    analyzer, anonymizer = BatchAnalyzerEngine(AnalyzerEngine()), AnonymizerEngine()

    def scrub(texts: list[str]) -> list[str]:
        found = analyzer.analyze_iterator(texts, "en", batch_size=128)
        return [anonymizer.anonymize(text, spans).text for text, spans in zip(texts, found, strict=True)]

    return scrub


def load_transformers() -> tuple[Any, Any]:
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    torch.set_grad_enabled(False)
    torch.set_num_threads(1)  # each core gets a process, which scales better
    entry = hub.catalog("privacy-filter")
    tokenizer = AutoTokenizer.from_pretrained(entry["repository"], revision=entry["revision"])
    model = AutoModelForTokenClassification.from_pretrained(
        entry["repository"], revision=entry["revision"], dtype=torch.float32
    )
    return tokenizer, model


def transformers() -> Scrub:
    tokenizer, model = load_transformers()

    def redact(text: str, tags: list[int], offsets: list[list[int]]) -> str:
        tagged = [(tag > 0, offset) for tag, offset in zip(tags, offsets, strict=True) if offset[1]]
        runs = [
            [offset for _, offset in run] for found, run in groupby(tagged, lambda pair: pair[0]) if found
        ]
        for run in reversed(runs):
            text = f"{text[: run[0][0]]} [PII]{text[run[-1][1] :]}"
        return text

    def scrub(texts: list[str]) -> list[str]:
        order, results = sorted(range(len(texts)), key=lambda index: -len(texts[index])), list(texts)
        while order and texts[order[0]]:
            size = max(1, 8000 // len(texts[order[0]]))  # about 2,000 tokens of like length
            indexes, order = order[:size], order[size:]
            batch = tokenizer(
                [texts[i] for i in indexes], padding=True, return_offsets_mapping=True, return_tensors="pt"
            )
            offsets = batch.pop("offset_mapping").tolist()
            for index, tags, places in zip(
                indexes, model(**batch).logits.argmax(-1).tolist(), offsets, strict=True
            ):
                results[index] = redact(texts[index], tags, places)
        return results

    return scrub


def datafog() -> Scrub:
    """A regex-only scrubber, for the speed to reach."""
    os.environ["DATAFOG_NO_TELEMETRY"] = os.environ["DO_NOT_TRACK"] = "1"
    from datafog import sanitize

    return lambda texts: [sanitize(text, engine="regex") for text in texts]


PEERS = {"presidio": presidio, "datafog": datafog, "transformers": transformers}
