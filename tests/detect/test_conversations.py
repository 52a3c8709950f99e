import json

import pytest

from streamer import Scrubber, Unavailable
from streamer.store.conversations import MemoryConversations
from streamer.surrogates import Surrogates

KEY = "a key for tests, 0123456789"


def chat(scrubber, name, *turns, field="conversation_id"):
    """One call for each turn, as in a live chat."""
    return [json.loads(scrubber.scrub(json.dumps({field: name, "text": turn})))["text"] for turn in turns]


def test_the_previous_turn_says_what_a_number_is(redactor):
    assert chat(redactor, "a1", "What are the last four of your SSN?", "4650")[1] == "[ID]"
    assert chat(redactor, "a2", "How many units do you need?", "4650")[1] == "4650"


def test_a_name_is_remembered_in_part_and_in_lower_case(redactor):
    later = "add the quillon order too"
    assert chat(redactor, "b1", "My name is Ada Quillon.", later)[1] == "add the [PERSON] order too"
    assert chat(redactor, "b2", later) == [later]


def test_a_name_that_is_a_word_spares_the_word(redactor):
    turns = chat(redactor, "c1", "My name is Will Price.", "what will the price be?")
    assert turns == ["My name is [PERSON].", "what will the price be?"]


def test_parts_of_a_name_follow_its_surrogate(faker_mode):
    first, second = chat(faker_mode, "d1", "I am Anna Lindqvist.", "Thanks, Anna.", field="conversationId")
    assert second == f"Thanks, {first.split()[2]}."
    assert "Anna" not in second


def test_a_title_stays_and_tells_two_people_of_one_family_name_apart(faker_mode):
    turns = chat(
        faker_mode, "e1", "This is Mary Quillon.", "And this is John Quillon.", "Thank you, Mrs. Quillon."
    )
    assert turns[2] == f"Thank you, Mrs. {turns[0].split()[-1]}"
    assert "Quillon" not in "".join(turns)


def test_the_policy_can_name_another_field_or_the_key(policy_file):
    policy = policy_file("conversations: {fields: [room], kafka_key: true}")
    turns = ["My name is Ada Quillon.", "add the quillon order too"]
    with Scrubber(mode="redact", policy=policy, cores=2) as scrubber:
        assert "quillon" not in chat(scrubber, "r", *turns, field="room")[1]
        assert "quillon" not in scrubber.scrub_batch(turns, conversations=[b"k", b"k"])[1]
        assert "quillon" in scrubber.scrub_batch(turns, conversations=[b"k1", b"k2"])[1]


QUESTION, OTHER = "What are the last four of your SSN?", "How many units do you need?"


def turns_of(name, *texts):
    return [json.dumps({"conversation_id": name, "text": text}) for text in texts]


def down(*_):
    raise Unavailable("down")


@pytest.mark.parametrize("failing", [(Surrogates, "assign"), (MemoryConversations, "save")])
def test_a_retry_is_safe_however_it_is_cut_and_whatever_came_between(faker_mode, monkeypatch, failing):
    question, *batch = turns_of(f"retry {failing}", QUESTION, "4650", OTHER)
    faker_mode.scrub(question)
    with monkeypatch.context() as patch:
        patch.setattr(*failing, down)
        for failed in (batch, turns_of("another thread's", "I am Ines Roth")):
            with pytest.raises(Unavailable):
                faker_mode.scrub_batch(failed)
    assert "4650" not in faker_mode.scrub(batch[0])


def test_redelivered_turns_come_out_as_they_did(faker_mode):
    turns = turns_of("again", "This is Betty York.", QUESTION, "4650", "Thanks Betty. " + OTHER, "12")
    first = faker_mode.scrub_batch(turns)
    assert "4650" not in first[2]
    for start in (2, 0, 3):
        assert faker_mode.scrub_batch(turns[start:]) == first[start:]


def test_a_scan_does_not_advance_a_conversation(redactor):
    question, answer, other = turns_of("scanned", QUESTION, "4650", OTHER)
    redactor.scrub(question)
    redactor.scan(other)
    assert "4650" not in redactor.scrub(answer)


def test_the_cut_of_a_batch_and_the_number_of_cores_change_nothing():
    script = [
        "Hello, this is Ada Quillon.",
        QUESTION,
        "4650",
        "ok",
        OTHER,
        "4651",
        "add the quillon order too",
    ]
    messages = [turns_of(f"c{number}", text)[0] for text in script for number in range(40)]
    with Scrubber(key=KEY, cores=1) as scrubber:
        expected = [scrubber.scrub(message) for message in messages]
    assert not any("4650" in line or "uillon" in line for line in expected)
    for size in (97, len(messages)):
        with Scrubber(key=KEY, cores=2) as scrubber:
            batches = (messages[at : at + size] for at in range(0, len(messages), size))
            assert [line for batch in batches for line in scrubber.scrub_batch(batch)] == expected


def test_a_name_is_remembered_where_words_touch(redactor):
    first = '{"conversation_id":"ja","last_name":"勅使河原","text":"はい"}'
    assert "勅使河原" not in redactor.scrub_batch([first, *turns_of("ja", "それは勅使河原の分です")])[1]
