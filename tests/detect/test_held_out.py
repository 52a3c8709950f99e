"""Accuracy on model-labelled sentences that the screen was not trained on."""

import random

import pytest
from faker import Faker

from training.examples import fill, templates
from training.values import TEXT, Values

HEADER = "2026-11-03 08:19:33,531 INFO [main] "


def measure(scrubber, language, genre, header):
    random.seed(0)
    Faker.seed(0)
    chosen = [
        each
        for each in templates(TEXT.parent / "held_out")
        if (each.language, each.genre) == (language, genre)
    ]
    filled = [
        fill(each.text, Values(language, ["maple", "otter", "quartz"], 3), vary=False) for each in chosen
    ]
    outputs = scrubber.scrub_batch([header + "".join(text for text, _ in pieces) for pieces in filled])
    names, clean = [], []
    for pieces, output in zip(filled, outputs, strict=True):
        names += [(text, output) for text, type in pieces if type == "PERSON"]
        if not any(type for _, type in pieces):
            clean.append((header + "".join(text for text, _ in pieces), output))
    leaks, touched = (
        [pair for pair in names if pair[0] in pair[1]],
        [pair for pair in clean if pair[0] != pair[1]],
    )
    return leaks, len(names), touched, len(clean)


@pytest.mark.parametrize(
    ("language", "genre", "header"),
    [
        ("en", "logs", HEADER),
        ("en", "chat", ""),
        ("ja", "", ""),
        ("ja", "", HEADER),
        ("zh", "", ""),
        ("zh", "", HEADER),
    ],
)
def test_names_go_and_clean_sentences_stay(redactor, language, genre, header):
    leaks, names, touched, clean = measure(redactor, language, genre, header)
    assert len(leaks) <= 0.08 * names, leaks
    assert len(touched) <= (0.03 if genre == "logs" else 0.15) * clean, touched
