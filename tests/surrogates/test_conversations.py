"""Names follow one another across turns, by a memory that holds none of them."""

import json
from contextlib import closing

import pytest

from streamer.metrics import Metrics
from streamer.spans import Mention
from streamer.store.vault import open_vault
from streamer.surrogates import Surrogates


def turn(memory, text):
    """The mentions of a message in which «…» marks each value."""
    values = [part.partition("»")[0] for part in text.split("«")[1:]]
    people = tuple(value for value in values if "@" not in value)
    return [Mention("EMAIL" if "@" in v else "PERSON", v, text, people, memory=memory) for v in values]


def talk(surrogates, turns, memory, size=1):
    """As a store does, keeps only the memory's last 256 entries after each batch, and only as text."""
    fakes = []
    for start in range(0, len(turns), size):
        loaded = json.loads(json.dumps(memory))
        fakes += surrogates.assign(
            [each for text in turns[start : start + size] for each in turn(loaded, text)]
        )
        memory.clear()
        memory.update(list(loaded.items())[-256:])
    return fakes


BETTY = ["this is «Betty York»", "Thanks «Betty»", "«Ms York»", "«B. York»", "«byork@corp.test»"]
NAMESAKES = [
    "«Anna»?",
    "I am «Anna Lee»",
    "hi «Anna»",
    "ask «Anna Kowalski»",
    "bye «Anna»",
    "«alee@corp.test»",
]


def test_parts_follow_a_name_from_an_earlier_turn(surrogates):
    full, *parts, email = talk(surrogates, BETTY, {})
    given, family = full.split()
    assert parts == [given, f"Ms {family}", f"{given[0]}. {family}"]
    assert email.startswith(f"{given[0]}{family}@".lower())


def test_a_full_name_keeps_an_earlier_given_name_and_a_part_follows_the_latest(surrogates):
    alone, lee, first, kowalski, second, _ = talk(surrogates, NAMESAKES, {})
    assert alone == lee.split()[0] == first
    assert second == kowalski.split()[0]


@pytest.mark.parametrize("turns", [BETTY, NAMESAKES, ["«山本花子»です", "«山本さん»", "«花子»"]])
def test_it_does_not_matter_where_batches_end(key, turns):
    results = set()
    for size in range(1, len(turns) + 1):
        with closing(open_vault(None, key)) as vault:
            memory = {}
            fakes = talk(Surrogates(vault, metrics=Metrics()), turns, memory, size)
            results.add((tuple(fakes), tuple(memory.items())))
    assert len(results) == 1


def test_turns_delivered_again_come_out_the_same_on_another_worker(key, vault, surrogates, fake):
    fake("PERSON", "Anna Lee"), fake("PERSON", "Anna Kowalski")  # so that the three Annas differ
    memory = {}
    fakes = talk(surrogates, NAMESAKES, memory)
    assert len({fakes[0], fakes[2], fakes[4]}) == 3
    for start in range(len(NAMESAKES)):
        assert talk(Surrogates(vault, metrics=Metrics()), NAMESAKES[start:], dict(memory)) == fakes[start:]


def test_the_memory_holds_only_digests_and_genders(surrogates):
    memory = {}
    talk(surrogates, BETTY + NAMESAKES, memory)
    words = {word for value in memory.values() for word in value.replace("|", " ").split()} - {"f", "m"}
    assert all(len(bytes.fromhex(word)) >= 8 for word in words | {entry[1:] for entry in memory})
    assert b"york".hex() not in json.dumps(memory)


def test_conversations_in_one_batch_stay_apart_and_make_one_look_up(surrogates, vault):
    first, second, calls = {}, {}, []
    lookup, vault.lookup = vault.lookup, lambda wanted: calls.append(wanted) or lookup(wanted)
    turns = [(first, "«Anna Lee»"), (second, "«Anna Kowalski»"), (first, "«Anna»"), (second, "«Anna»")]
    lee, kowalski, *parts = surrogates.assign([mention for each in turns for mention in turn(*each)])
    assert parts == [lee.split()[0], kowalski.split()[0]]
    assert len(calls) == 1


def test_a_person_who_is_spoken_to_outlasts_a_long_conversation(surrogates):
    full, *parts = talk(surrogates, [BETTY[0], *(f"«Betty», turn {n}" for n in range(300))], {}, size=7)
    assert set(parts) == {full.split()[0]}


def test_a_part_stands_alone_once_its_person_has_left_the_vault(key, surrogates, fake):
    memory = {}
    talk(surrogates, BETTY[:1], memory)
    with closing(open_vault(None, key)) as emptied:
        assert talk(Surrogates(emptied, metrics=Metrics()), BETTY[1:2], memory) == [fake("PERSON", "Betty")]
