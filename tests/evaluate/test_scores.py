import math

import pytest

from streamer.errors import ConfigError
from streamer.evaluate.corpus import Document, load_corpus
from streamer.evaluate.experiments import perplexity_figures
from streamer.evaluate.ner import overlap_f1, substituted
from streamer.evaluate.perplexity import Surprise
from streamer.evaluate.scores import Scrubbed, score
from streamer.spans import Explanation, Finding

TEXT = "Anna told Robert that Anna likes Paris"
ANNA, ROBERT, ANNA_AGAIN, PARIS = (0, 4), (10, 16), (22, 26), (33, 38)
DOCUMENT = Document(
    text=TEXT,
    pii=[{"start": start, "end": end, "type": "person"} for start, end in (ANNA, ROBERT, ANNA_AGAIN)],
)


def scrubbed(changes, document=DOCUMENT):
    findings = [Finding(*at, "PERSON", "", "model", 1, "surrogate") for at in changes]
    return Scrubbed(document, Explanation(TEXT, findings, [(*at, new) for at, new in changes.items()]), 0.5)


def test_a_perfect_scrub():
    assert score([scrubbed({ANNA: "Mary", ROBERT: "Thomas", ANNA_AGAIN: "Mary"})]) == {
        "leak": 0,
        "damage": 0,
        "verbatim": 0,
        "consistency": 1,
        "collisions": 0,
        "variety": 1,
        "length kept": 1,
        "seconds a document": 0.5,
    }


def test_leak_damage_and_length():
    scores = score([scrubbed({ANNA: "Mary", ANNA_AGAIN: "Mary", PARIS: "Ely"})])
    assert (scores["leak"], scores["damage"], scores["verbatim"]) == (1 / 3, 1 / 4, 1 / 2)
    assert scores["length kept"] == pytest.approx(1 - 2 / len(TEXT))


def test_a_value_that_is_half_left_leaks_though_it_is_not_there_verbatim():
    scores = score([scrubbed({ANNA: "Mary"}, Document(text=TEXT, pii=[{"start": 0, "end": 16}]))])
    assert (scores["leak"], scores["verbatim"]) == (1, 0)


def test_inconsistency_and_collisions():
    scores = score([scrubbed({ANNA: "Mary", ROBERT: "Mary", ANNA_AGAIN: "Jo"})])
    assert (scores["consistency"], scores["collisions"]) == (0, 2 / 3)


def test_the_papers_list_of_true_values_comes_before_the_labels():
    document = DOCUMENT.model_copy(update={"pii_gt": {"name": "ANNA", "others": ["Zed"]}, "complete": False})
    scores = score([scrubbed({}, document)])
    assert scores["verbatim"] == 1 / 2
    assert "damage" not in scores


def test_perplexity_is_over_all_tokens_and_set_against_the_originals():
    originals, others = [Surprise(1.0, 1), Surprise(7.0, 3)], [Surprise(6.0, 1), Surprise(0.0, 1)]
    figures = perplexity_figures([DOCUMENT] * 2, originals, "faker", others)
    assert [figure.value for figure in figures] == pytest.approx([math.e**2, math.e**3, math.e])


def test_substitution_moves_the_labels_with_the_text():
    text, places = substituted(DOCUMENT, lambda mentions: [mention.text[:2] for mention in mentions])
    assert [text[start:end] for start, end in places] == ["An", "Ro", "An"]


def test_f1_counts_any_overlap_within_a_document():
    assert overlap_f1([[(0, 2), (8, 9)], []], [[(1, 5)], [(8, 9)]]) == 0.5
    assert overlap_f1([[]], [[(1, 5)]]) == 0


@pytest.mark.parametrize(
    "line", ["Oakhurst", '{"text": "Oakhurst"}', '{"text": "Oakhurst", "pii": [{"start": 0, "end": 99}]}']
)
def test_a_bad_line_is_named_and_not_quoted(tmp_path, line):
    (tmp_path / "bad.jsonl").write_text(f'{{"text": "", "pii": []}}\n{line}\n')
    with pytest.raises(ConfigError, match=r"bad\.jsonl:2") as caught:
        load_corpus(tmp_path / "bad.jsonl")
    assert "Oakhurst" not in str(caught.value)
    assert caught.value.__context__ is None
