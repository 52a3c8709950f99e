import json

from streamer import Scrubber
from streamer.detect.conversations import Memory
from streamer.policy.schema import Conversations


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


def test_memory_is_bounded_and_expires():
    now = [0]
    memory = Memory(Conversations(max_remembered=2, expiry_seconds=10), lambda: now[0])
    for name in "abc":
        memory.recall(name).meet([name])
    assert list(memory.recall("c").people) == ["c"]
    assert not memory.recall("a").people
    now[0] = 11
    assert not memory.recall("c").people
    crowded = memory.recall("c")
    crowded.meet(map(str, range(1000)))
    assert len(crowded.people) == 32
