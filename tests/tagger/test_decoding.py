"""Decoding, word fitting, windows and the cache, over a model whose scores the test dictates."""

import re

import numpy as np
import pytest

from streamer.detect.tagger import ModelInput
from streamer.detect.tagger.decoding import LOWER_CASE
from streamer.detect.tagger.model import TYPES, Scores
from streamer.detect.tagger.tagger import ModelTagger


class Dictated:
    reads_values = False

    def __init__(self, scores):
        self.scores, self.characters_read = scores, 0

    def score(self, inputs):
        self.characters_read += sum(len(text) for _, text in inputs)
        tokens = [
            (owner, *match.span(), [self.scores.get(match[0].strip(" "), {}).get(type, 0) for type in TYPES])
            for owner, (_, text) in enumerate(inputs)
            for match in re.finditer(r"(?s) ?(?:[A-Z]?[a-z]+|\d+|.)", text)
        ]
        return Scores(*map(np.array, zip(*tokens, strict=True)))


def tagger(scores):
    return ModelTagger(Dictated(scores), dict.fromkeys(TYPES, 0.5) | {"PERSON": 0.1})


def found(text, scores):
    [spans] = tagger(scores).tag([ModelInput("", text)])
    return [(text[span.start : span.end], span.type) for span in spans]


def people(*words, score=0.9):
    return {word: {"PERSON": score} for word in words}


def test_each_type_has_its_own_threshold():
    assert found("Ines at 4821", people("Ines", score=0.3) | {"1111": {"ACCOUNT": 0.3}}) == [
        ("Ines", "PERSON")
    ]


def test_a_doubtful_token_goes_along_with_a_sure_one():
    scores = {"11": {"ADDRESS": 0.3}, "Larch": {"ADDRESS": 0.9}}
    assert found("at 31 Larch, room 12", scores) == [("31 Larch", "ADDRESS")]


def test_a_sure_name_does_not_take_the_doubtful_word_beside_it():
    assert found("Bye Ines flew", people("Ines") | people("Bye", "flew", score=0.12)) == [("Ines", "PERSON")]


def test_the_names_of_a_list_stay_apart():
    scores = people("Ines", "Omar") | people(",", "\n", score=0.3)
    assert [value for value, _ in found("Ines, Omar\nInes", scores)] == ["Ines", "Omar", "Ines"]


def test_a_type_changes_only_where_the_model_is_sure():
    scores = people("Ines") | {
        "11": {"ADDRESS": 0.9},
        "Roth": {"PERSON": 0.6, "ADDRESS": 0.4},
        "Way": {"ADDRESS": 1},
    }
    assert found("Ines 31 Roth Way", scores) == [("Ines", "PERSON"), ("31 Roth Way", "ADDRESS")]


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("ask McAllister now", ["Allister"], ["McAllister"]),
        ("ask McAllister now", ["Mc", "Allister"], ["McAllister"]),
        ("Dr. Roth's bag", ["Dr", ".", "Roth", "'", "s"], ["Roth"]),
        ("the Roth-Regierung", ["Roth"], ["Roth"]),
        ("Ines_Roth_contract_2026.pdf", ["Ines", "_", "Roth"], ["Ines_Roth"]),
        ("unit roth-collector_eu.service", ["roth"], []),
        ("अमिताभ आए", ["म"], ["अमिताभ"]),
        ("mongo-go-driver", ["mongo"], []),
        ("田中さんに電話", list("田中さんに"), ["田中"]),
        ("42 !", ["11", "!"], []),
    ],
)
def test_names_are_fitted_to_whole_words(text, words, expected):
    assert [value for value, _ in found(text, people(*words))] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wrote segment_core.4821", []),
        ("ratio 1234567.4821", []),
        ("id AB-4821.", ["AB-4821"]),
        ("pin:4821, ok", ["4821"]),
    ],
)
def test_a_machine_token_goes_whole_or_not_at_all(text, expected):
    assert [value for value, _ in found(text, {"1111": {"ACCOUNT": 1}})] == expected


def test_a_stand_in_goes_whole_and_only_as_what_it_can_be():
    scores = {"‡": {"SECRET": 1}, "¶": {"URL": 1}, "†": {"DATE": 1}, "§": {"PERSON": 1}}
    text = "08:19:33 in /a/b key 9f2c41d07be3 at https://a.example/b"
    assert found(text, scores) == [("9f2c41d07be3", "SECRET"), ("https://a.example/b", "URL")]


def test_long_text_is_read_once_and_no_name_is_cut_at_a_window():
    text, own = "word Ines Roth " * 4000, tagger(people("Ines", "Roth"))
    [spans] = own.tag([ModelInput("", text)])
    assert [text[span.start : span.end] for span in spans] == ["Ines Roth"] * 4000
    assert own._model.characters_read < 1.2 * len(text)


def test_a_cached_answer_is_carried_to_each_text_of_its_shape():
    own, texts = tagger(people("Ines")), ["took 5ms for Ines", "took 12000ms for Ines", ""]
    answers = [own.tag([ModelInput("", text)])[0] for text in texts]
    assert [[(span.start, span.end) for span in spans] for spans in answers] == [[(13, 17)], [(17, 21)], []]
    assert (own.hits, own.misses) == (1, 2)
    own.tag([ModelInput("name:", texts[0])])
    assert own.misses == 3


def test_a_name_in_lower_case_has_a_threshold_of_its_own():
    scores = {"gparted": {"PERSON": 0.2}, "Quillon": {"PERSON": 0.2}, "ines": {"PERSON": 0.4}}
    thresholds = dict.fromkeys(TYPES, 0.1) | {LOWER_CASE: 0.3}
    text = "gparted, Quillon, ines"
    [spans] = ModelTagger(Dictated(scores), thresholds).tag([ModelInput("", text)])
    assert [text[span.start : span.end] for span in spans] == ["Quillon", "ines"]
