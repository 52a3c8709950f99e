import pytest
import re2

from streamer import text


@pytest.mark.parametrize(
    ("marked", "is_edge"),
    [
        ("Ann|a", False),
        ("Anna|,", True),
        ("山田|さん", True),
        ("Anna|さん", True),
        ("र|ाम", False),
        ("रा|म", False),
    ],
)
def test_word_edges(marked, is_edge):
    assert text.is_word_edge(marked.replace("|", ""), marked.index("|")) == is_edge


def test_lower_case_and_plain_form_keep_offsets():
    assert text.lower(text.plain_form("İＢ\u00a0٣ー4")) == "ib 3-4"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("billingZIPCode2", "billing zip code 2"),
        ("ŞİFRE", "sifre"),
        ("noweHasło", "nowe haslo"),
        ("датаРождения", "дата рождения"),
        ("Số_điện_thoại", "so dien thoai"),
        ("जन्म तिथि", "जन्म तिथि"),
        ("user電話", "user 電話"),
    ],
)
def test_a_fields_name_splits_into_folded_words(name, words):
    assert text.name_words(name) == words.split()


def test_phrases_match_as_whole_words_in_any_script():
    pattern = re2.compile("(?i)" + text.any_whole_phrase(["тел", "номер* карты", "call me", "c.p.", "電話"]))
    for found in ("Тел: 1", "с номером карты", "x_call_me", "C.P. 1", "お電話で"):
        assert pattern.search(found)
    for missed in ("пользователь", "recall me", "cup!"):
        assert not pattern.search(missed)
