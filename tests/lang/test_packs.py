from collections import defaultdict
from typing import get_args

import pytest

from streamer import lang
from streamer.text import lower, name_words

LANGUAGES = "en de es fr it pt nl pl ru tr ar hi id vi ko ja zh".split()
TYPES = get_args(lang.FieldType)
# What a language may lack: IBAN is the same in all, and not all have a verb before a value or compounds with "number".
OPTIONAL = {"IBAN", "is", "numbered"}


def test_every_promised_language_has_a_pack():
    assert set(LANGUAGES) <= set(lang.packs())


@pytest.mark.parametrize("code", lang.packs())
def test_a_pack_is_complete(code):
    pack = lang.packs()[code]
    filled = {name for name, words in (pack.fields | pack.cues).items() if words}
    assert {
        *TYPES,
        *get_args(lang.Topic),
        "people",
        "hints",
        "messages",
        "speech",
        "codes",
    } - OPTIONAL <= filled
    assert pack.titles
    assert any(rule["type"] == "ID" for rule in pack.rules)


@pytest.mark.parametrize("code", lang.packs())
def test_words_are_in_lower_case_and_field_names_can_be_matched(code):
    pack = lang.packs()[code]
    titles = [
        title for by_gender in pack.titles.values() for listed in by_gender.values() for title in listed
    ]
    cues = [cue for listed in pack.cues.values() for cue in listed]
    words = [*titles, *cues, *pack.particles, *pack.months, *pack.street_words, *pack.date_words]
    assert [word for word in words if word != lower(word)] == []
    names = [name for listed in pack.fields.values() for name in listed]
    assert [name for name in names if not 1 <= len(name_words(name)) <= 4] == []


def test_no_two_packs_disagree_about_a_field_name_or_a_month():
    meanings = defaultdict(set)
    for pack in lang.packs().values():
        for group in (*TYPES, "tokens", "codes", "messages", "machine"):
            for name in pack.fields.get(group, ()):
                meanings["".join(name_words(name))].add(group)
        for number, spellings in enumerate(pack.months):
            for spelling in spellings.split("/"):
                meanings[spelling, "month"].add(number)
    assert {word: each for word, each in meanings.items() if len(each) > 1} == {}


def test_no_other_pack_claims_a_word_that_programs_use():
    common = """ad age cap cf code data date del dir fin id index key log name net nom nr num page pass path port rg sum
    tag tel ten to type via hp inn nie state city title host"""
    for code, pack in lang.packs().items():
        typed = {"".join(name_words(name)) for group in TYPES for name in pack.fields.get(group, ())}
        assert code == "en" or not {*typed, *pack.cues["document"]} & set(common.split())


def test_accessors_give_the_union_of_the_packs():
    assert {"password", "contrasena", "motdepasse", "密码"} <= lang.field_names("SECRET")
    assert {"born", "geboren"} <= set(lang.cues("birth"))
    assert (lang.titles("before")["frau"], lang.months()["märz"], lang.digit_words()["nueve"]) == ("f", 3, 9)
