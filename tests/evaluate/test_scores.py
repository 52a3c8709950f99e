import math

import pytest

from streamer.errors import ConfigError
from streamer.evaluate.corpus import Document, load_corpus
from streamer.evaluate.experiments import perplexity_figures
from streamer.evaluate.ner import overlap_f1, substituted
from streamer.evaluate.perplexity import Surprise
from streamer.evaluate.scores import Scrubbed, score
from streamer.spans import Finding

TEXT = "Anna told Robert that Anna likes Paris"
ANNA, ROBERT, ANNA_AGAIN, PARIS = (0, 4), (10, 16), (22, 26), (33, 38)
DOCUMENT = Document(
    text=TEXT,
    pii=[{"start": start, "end": end, "type": "person"} for start, end in (ANNA, ROBERT, ANNA_AGAIN)],
)


def scrubbed(output, *places, document=DOCUMENT):
    return Scrubbed(
        document, output, [Finding(*at, "PERSON", "", "model", 1, "surrogate") for at in places], 0.5
    )


def test_a_perfect_scrub():
    assert score([scrubbed("Mary told Thomas that Mary likes Paris", ANNA, ROBERT, ANNA_AGAIN)]) == {
        "leak": 0,
        "values missed": 0,
        "damage": 0,
        "consistency": 1,
        "collisions": 0,
        "variety": 1,
        "length kept": 1,
        "seconds a document": 0.5,
    }


def test_leak_damage_and_length():
    scores = score([scrubbed("Mary told Robert that Mary likes Ely", ANNA, ANNA_AGAIN, PARIS)])
    assert (scores["leak"], scores["values missed"], scores["damage"]) == (1 / 2, 1 / 3, 1 / 4)
    assert scores["length kept"] == 1 - 2 / len(TEXT)


def test_inconsistency_and_collisions():
    scores = score([scrubbed("Mary told Mary that Jo likes Paris", ANNA, ROBERT, ANNA_AGAIN)])
    assert (scores["consistency"], scores["collisions"]) == (0, 2 / 3)


def test_the_papers_list_of_true_values_comes_before_the_labels():
    document = DOCUMENT.model_copy(update={"pii_gt": {"name": "ANNA", "others": ["Zed"]}, "complete": False})
    scores = score([scrubbed(TEXT, document=document)])
    assert scores["leak"] == 1 / 2
    assert "damage" not in scores


def test_perplexity_is_over_all_tokens_and_set_against_the_originals():
    runs = {"faker": [scrubbed("xx")]}
    figures = perplexity_figures(lambda text: Surprise(4.0 if text == TEXT else 6.0, 2), [DOCUMENT], runs)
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
