"""Scrubbed tables join, and scrubbed threads read: through the whole scrubber."""

import json
import re
from datetime import date, timedelta

import pytest
from faker import Faker

from streamer import Scrubber
from streamer.codecs.objects import ObjectCodec
from streamer.codecs.table import Table
from streamer.codecs.text import TextCodec
from streamer.surrogates.writing import romanized

KEY = "a key for the tests of coherence"


@pytest.fixture
def scrubber():
    with Scrubber(cores=1, key=KEY) as scrubber:
        yield scrubber


@pytest.fixture
def scrub(scrubber):
    return lambda *records: scrubber.scrub_batch(records, codec=ObjectCodec())


def people(count):
    fakers = [Faker(locale) for locale in ("en_US", "de_DE", "fr_FR", "es_MX", "en_IN")]
    for faker in fakers:
        faker.seed_instance(6)
    return [(faker.first_name(), faker.last_name()) for _ in range(count // 5) for faker in fakers]


def local_part(given, family):
    return f"{romanized(given.split()[0])}.{romanized(family.split()[-1])}"


@pytest.mark.parametrize("chat_first", [False, True])
def test_95_of_100_people_agree_across_a_table_a_chat_and_their_address(scrubber, chat_first):
    everyone = people(100)
    rows = [f"{given},{family},{local_part(given, family)}@corp.test" for given, family in everyone]
    chats = [f"Hello, my name is {given} {family} and I need some help" for given, family in everyone]
    table = TextCodec(table=Table(",", ("first_name", "last_name", "email")))
    if chat_first:
        scrubber.scrub_batch(chats)
    cells = [row.split(",") for row in scrubber.scrub_batch(rows, codec=table)]
    agree = [
        f" {given} {family} " in chat and email.startswith(f"{local_part(given, family)}@")
        for (given, family, email), chat in zip(cells, scrubber.scrub_batch(chats), strict=True)
    ]
    assert sum(agree) >= 95
    assert not {(given, family) for given, family, _ in cells} & set(everyone)


@pytest.mark.parametrize(
    ("fields", "halves", "whole"),
    [
        (("firstName", "lastName"), ("Mary Ann", "van der Berg"), "{} {}"),
        (("vorname", "nachname"), ("Jürgen", "Groß"), "{} {}"),
        (("billing_first_name", "billing_last_name"), ("José", "García López"), "{} {}"),
        (("first_name", "last_name"), ("晓明", "王"), "{1}{0}"),
        (("first_name", "last_name"), ("Hương", "Nguyễn"), "{1} {0}"),
    ],
)
def test_two_fields_are_the_halves_of_one_name(scrub, fields, halves, whole):
    row, other = scrub(dict(zip(fields, halves, strict=True)), {"full_name": whole.format(*halves)})
    assert whole.format(*row.values()) == other["full_name"] != whole.format(*halves)


def test_each_object_of_a_list_is_its_own_person(scrub):
    names = [("Anna", f"Ab{a}{b}son") for a in "bcdfghklm" for b in "aeiouyrl"]
    [users] = scrub([{"first_name": g, "last_name": f, "email": f"a{f}@corp.test"} for g, f in names])
    for user, name in zip(users, names, strict=True):
        assert [{"full_name": "{first_name} {last_name}".format(**user)}] == scrub(
            {"full_name": " ".join(name)}
        )
        assert user["email"].startswith((user["first_name"][0] + user["last_name"]).lower())


def test_halves_that_the_vault_knows_apart_keep_their_surrogates(scrub):
    given, family = scrub({"first_name": "Anna"}, {"last_name": "Lee"})
    assert scrub({"first_name": "Anna", "last_name": "Lee"}) == [given | family]


FAMILY = ["Robert Okafor", "Jennifer Okafor", "Timothy Okafor"]


@pytest.mark.parametrize("known", [[], FAMILY[:1], FAMILY[2:]])
def test_a_family_keeps_one_name_in_a_message(scrub, known):
    scrub(*({"full_name": name} for name in known))
    [guests] = scrub([{"full_name": name} for name in FAMILY])
    given, family = map(set, zip(*(guest["full_name"].split() for guest in guests), strict=True))
    assert (len(given), len(family)) == (3, 1)


def test_a_family_keeps_one_name_in_the_columns_of_a_message(scrub):
    [guests] = scrub([dict(zip(("first_name", "last_name"), name.split(), strict=True)) for name in FAMILY])
    assert len({guest["last_name"] for guest in guests}) == 1


def test_a_family_keeps_one_name_in_a_conversation_and_strangers_do_not(scrub):
    turns = scrub(*({"conversation_id": "c1", "full_name": name} for name in FAMILY[:2]))
    turns += scrub({"conversation_id": "c1", "full_name": FAMILY[2]})
    [stranger] = scrub({"conversation_id": "c2", "full_name": "Grace Okafor"})
    [family] = {turn["full_name"].split()[1] for turn in turns}
    assert family not in ("Okafor", stranger["full_name"].split()[1])


@pytest.mark.parametrize(
    ("name", "local", "form"),
    [
        ("王晓明", "xiaoming.wang", "{1}.{0}"),
        ("王 晓明", "wangxiaoming", "{0}{1}"),
        ("Иван Петров", "ivan.petrov", "{0}.{1}"),
    ],
)
def test_an_address_follows_a_name_in_another_script(scrub, name, local, form):
    [row] = scrub({"full_name": name, "email": f"{local}@corp.test"})
    words = row["full_name"].split() if " " in name else [row["full_name"][0], row["full_name"][1:]]
    assert row["email"].startswith(form.format(*map(romanized, words)) + "@")


@pytest.mark.parametrize("field", ["user", "user_id", "author", "sender_id"])
def test_a_mention_matches_its_authors_id(scrub, field):
    wrote, thanked = scrub({field: "U04R7ZMM4QK", "text": "done"}, {"text": "thanks <@U04R7ZMM4QK>"})
    assert thanked["text"] == f"thanks <@{wrote[field]}>" != "thanks <@U04R7ZMM4QK>"


CARD = "4111 1111 1111 1111"


def test_last_digits_follow_their_card_in_a_message(scrub):
    [row] = scrub({"text": "use the card ending 1111", "card": CARD, "last4": "1111"})
    assert row["text"][-4:] == row["card"][-4:] == row["last4"] != "1111"


def test_last_digits_follow_their_card_in_a_conversation_and_again_when_redelivered(scrub):
    texts = ["is it the card ending 1111?", f"my card is {CARD}", "I charged the card ending 1111"]
    turns = [{"conversation_id": "c1", "text": text} for text in texts]
    first = [scrub(turn)[0] for turn in turns]
    assert first[1]["text"][-4:] == first[2]["text"][-4:] != "1111"
    assert scrub(*turns) == first


@pytest.mark.parametrize("unit", [1, 86_400, 86_400_000])
def test_a_birth_date_that_is_a_count_stays_a_birth_date(scrub, unit):
    today = (date.today() - date(1970, 1, 1)).days
    days = [day for day in range(-15_000, today, 173) if abs(day) > 1200 and not 1900 <= day < 2100]
    for old, row in zip(days, scrub(*({"dob": day * unit} for day in days)), strict=True):
        new, rest = divmod(row["dob"], unit)
        assert 180 < abs(new - old) < 5 * 365
        assert (new < today, rest) == (True, 0)


def test_100_stays_keep_their_length_their_weekdays_and_their_future(scrubber):
    starts = [date.today() + timedelta(3 * n + 1) for n in range(100)]
    stays = [(start, start + timedelta(n % 13 + 1)) for n, start in enumerate(starts)]
    text = "I will arrive on {:%d/%m/%Y} and leave on {:%d/%m/%Y}, thank you"
    shifts = set()
    for stay, new in zip(stays, scrubber.scrub_batch([text.format(*stay) for stay in stays]), strict=True):
        moved = [date(int(y), int(m), int(d)) for d, m, y in re.findall(r"(\d+)/(\d+)/(\d+)", new)]
        [shift] = {(after - before).days for before, after in zip(stay, moved, strict=True)}
        assert (shift > 0, shift % 7) == (True, 0)
        shifts.add(shift)
    assert len(shifts) > 20


def test_a_conversation_has_one_shift_and_its_birth_dates_have_none(scrubber):
    def dates(conversation, text):
        turn = json.loads(scrubber.scrub(json.dumps({"conversation_id": conversation, "text": text})))
        return [date(int(y), int(m), int(d)) for d, m, y in re.findall(r"(\d+)\.(\d+)\.(\d+)", turn["text"])]

    [start], [end] = dates("a", "I came in on 14.03.2019"), dates("a", "and left on 20.03.2019")
    assert (end - start).days == 6
    assert len({dates(name, "I came in on 14.03.2019")[0] for name in "abcde"}) > 1
    assert len({dates(name, "I was born on 14.03.1985")[0] for name in "abcde"}) == 1


def test_a_stay_that_follows_a_birth_date_keeps_its_length(scrubber):
    text = scrubber.scrub(
        "She was born on 14.03.1985, came in on 04.03.2019 with a high fever and left on 09.03.2019"
    )
    _, start, end = (date(int(y), int(m), int(d)) for d, m, y in re.findall(r"(\d+)\.(\d+)\.(\d+)", text))
    assert (end - start).days == 5


def test_a_birth_date_that_a_policy_calls_a_date_has_one_surrogate(policy_file):
    with Scrubber(cores=1, policy=policy_file("version: 1\nfields: {force: {dob: DATE}}")) as scrubber:
        rows = scrubber.scrub_batch([{"dob": "1985-03-14", "n": n} for n in range(9)], codec=ObjectCodec())
    assert len({row["dob"] for row in rows}) == 1
