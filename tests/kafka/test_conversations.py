"""A chat goes on from one worker to the next."""

import json

from testbed.kafka_client import Record
from tests.support.faulty_streamer import FAULTY_STREAMER

QUESTION = "What are the last four digits of your card?"


def test_names_and_short_answers_survive_kill_9_redelivery_and_a_rebalance(stream):
    def say(*turns):
        """In one chat on each of two partitions."""
        records = [
            Record(json.dumps({"conversation_id": f"chat-{n}", "text": turn}).encode(), partition=n)
            for n in (0, 1)
            for turn in turns
        ]
        stream.kafka.produce(stream.source, records)

    stream.kafka.create(stream.source, 2)
    killed = stream.start(program=FAULTY_STREAMER)
    say("Hello, this is Betty York.", QUESTION)
    stream.wait_caught_up(killed)
    (killed.folder / "unsent").touch()
    say("4650", "Thanks Betty", "How many units do you need?", "2500")
    killed.wait_until((killed.folder / "is-unsent").exists, "turns that are remembered and not delivered")
    killed.kill()

    heir = stream.start()
    say(QUESTION)
    stream.wait_caught_up(heir)
    newcomer = stream.start()
    stream.wait_sharing(heir, newcomer)
    say("7731", "Thanks again, Betty")
    stream.wait_caught_up(newcomer)
    assert newcomer.metric("streamer_records_total") == 2

    clean = stream.kafka.read(stream.target)
    for partition in (0, 1):
        turns = [json.loads(record.value)["text"] for record in clean if record.partition == partition]
        hello, _, first_digits, thanks, _, units, _, second_digits, again = turns
        given_name = hello.split()[3]
        assert given_name != "Betty"
        assert (thanks, again) == (f"Thanks {given_name}", f"Thanks again, {given_name}")
        assert first_digits != "4650"
        assert second_digits != "7731"
        assert units == "2500"
