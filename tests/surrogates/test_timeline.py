"""Dates other than birth dates."""

from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer import lang
from streamer.spans import Mention
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.timeline import moved_dates

YEAR = date.today().year + 2


@pytest.fixture
def move(surrogates):
    def move(*texts, seed=b"one", **details):
        return surrogates.for_messages([[Mention("DATE", text, timeline=seed, **details) for text in texts]])[
            0
        ]

    return move


def months(listed):
    return dict(enumerate(listed.split(","), 1))


ENGLISH = months("January,February,March,April,May,June,July,August,September,October,November,December")
PORTUGUESE = months(
    "janeiro,fevereiro,março,abril,maio,junho,julho,agosto,setembro,outubro,novembro,dezembro"
)
DUTCH = months("januari,februari,maart,april,mei,juni,juli,augustus,september,oktober,november,december")
INDONESIAN = months("Januari,Februari,Maret,April,Mei,Juni,Juli,Agustus,September,Oktober,November,Desember")
POLISH = months(
    "stycznia,lutego,marca,kwietnia,maja,czerwca,lipca,sierpnia,września,października,listopada,grudnia"
)
TURKISH = months("Ocak,Şubat,Mart,Nisan,Mayıs,Haziran,Temmuz,Ağustos,Eylül,Ekim,Kasım,Aralık")
ARABIC = months("كانون الثاني,شباط,آذار,نيسان,أيار,حزيران,تموز,آب,أيلول,تشرين الأول,تشرين الثاني,كانون الأول")
FORMS = [
    ("{d:%A}, {m} {d.day}, {d.year} at 3 pm", "", ENGLISH),
    ("{m} {d.day}", "", ENGLISH),
    ("{m} {d.day} at 7 pm", "", ENGLISH),
    ("{d:%Y-%m-%d}T14:30:00+02:00", "", {}),
    ("{d:%d.%m.%y}", "", {}),
    ("{d.year}年{d.month}月{d.day}日(金)", "", {}),
    ("{d.year}년 {d.month}월 {d.day}일", "", {}),
    ("ngày {d.day} tháng {d.month} năm {d.year}", "", {}),
    ("{d.day} de {m} de {d.year}", "não posso em", PORTUGUESE),
    ("{d.day} {m} {d.year}", "ik kom niet op", DUTCH),
    ("{d.day} {m} {d.year}", "saya tidak bisa", INDONESIAN),
    ("{d.day} {m} {d.year} r.", "", POLISH),
    ("{d.day} {m} {d.year} Cuma", "", TURKISH),
    ("{d.day} {m} {d.year}", "", ARABIC),
]


@pytest.mark.parametrize(("form", "context", "names"), FORMS)
def test_every_form_and_language_moves_alike(move, form, context, names):
    for old in (date(YEAR, 4, 5), date(YEAR, 1, 23)):
        for seed in b"abcdef":
            written = form.format(d=old, m=names.get(old.month))
            plain, text = move(str(old), written, seed=bytes([seed]), context=context)
            new = date.fromisoformat(plain)
            assert text == form.format(d=new, m=names.get(new.month))


def test_a_day_in_words_moves_alike_and_stays_in_words(move):
    for seed in b"abcdefgh":
        plain, text = move(f"{YEAR}-05-23", f"Twenty third of May {YEAR}", seed=bytes([seed]))
        new = date.fromisoformat(plain)
        day = lang.packs()["en"].days[new.day - 1].replace(" ", "-").capitalize()
        assert text == f"{day} of {ENGLISH[new.month]} {new.year}"


def test_the_day_and_the_month_always_change_and_the_past_stays_past(move):
    for back in range(1, 800):
        old = date.today() - timedelta(back)
        new = date.fromisoformat(*move(str(old), seed=str(back).encode()))
        assert (new < old, new.day != old.day, new.month != old.month) == (True, True, True)


def test_a_message_that_names_a_day_to_come_moves_forwards(move):
    old = [date.today() - timedelta(400), date.today()]
    new = list(map(date.fromisoformat, move(*map(str, old))))
    assert new[0] - old[0] == new[1] - old[1] > timedelta()


@pytest.mark.parametrize(
    ("others", "context", "form"),
    [
        ([f"25/04/{YEAR}"], "", "%d/%m/%Y"),
        ([f"04/25/{YEAR}"], "je suis", "%m/%d/%Y"),
        ([f"08/04/{YEAR}"], "", "%d/%m/%Y"),
        ([], "je suis", "%d/%m/%Y"),
        ([], "", "%m/%d/%Y"),
    ],
)
def test_day_and_month_are_told_apart_by_what_is_near(move, others, context, form):
    old = date(YEAR, 4, 3)
    [new] = move(str(old))
    assert move(old.strftime(form), *others, context=context)[0] == date.fromisoformat(new).strftime(form)


def test_a_conversation_remembers_the_order(move):
    memory = {}
    move(f"25/04/{YEAR}", memory=memory)
    assert move(f"03/04/{YEAR}", memory=memory) == move(f"03/04/{YEAR}", context="je suis")


@pytest.mark.parametrize(
    ("text", "start", "joint", "end"),
    [
        (f"March 3-7, {YEAR}", f"March 3, {YEAR}", "-", f"March 7, {YEAR}"),
        ("3 to 7 March", "3 March", " to ", "7 March"),
        (f"{YEAR}-03-03 - {YEAR}-03-07", f"{YEAR}-03-03", " - ", f"{YEAR}-03-07"),
    ],
)
def test_both_ends_of_a_range_move(move, text, start, joint, end):
    assert move(text) == [joint.join(move(start, end))]


@pytest.mark.parametrize(
    "text", ["2019", "March 2019", "March", "the 14th", "14-Mar-19", "someday", "31/31/31"]
)
def test_a_partial_or_unreadable_date_changes_too(move, text):
    assert move(text) != [text]


def test_a_count_since_1970_moves_with_the_rest(move):
    [new] = move("2019-03-14")
    days = (date.fromisoformat(new) - date(1970, 1, 1)).days
    assert move("17969", "1552521600", numeric=True) == [str(days), str(days * 86_400)]


def test_nothing_is_stored(move, surrogates):
    move("2019-03-14")
    assert surrogates.lookup("DATE", "2019-03-14") is None


def test_a_count_that_the_vault_knows_as_a_number_keeps_its_surrogate(fake):
    assert fake("ACCOUNT", "7305") == fake("BIRTH_DATE", "7305", numeric=True)


TOKENS = [
    *"0 1 2 07 12 29 31 99 1001 2019 2199 20190314 14th 3pm 10:30 May feb mar Fri Nisan tháng 令和 x to".split()
]
TOKENS += [*" /.-,年月日T", " ", " ", "tháng tư", "１２"]


@settings(max_examples=500, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(TOKENS), max_size=7).map("".join), min_size=1, max_size=3), st.binary()
)
def test_any_text_is_changed_or_left_to_the_vault(texts, seed):
    moved = moved_dates([Mention("DATE", text) for text in texts], KeyedRandom(seed))
    assert not any(map(str.__eq__, texts, map(str, moved)))
