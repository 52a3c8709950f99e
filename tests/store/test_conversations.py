"""One contract, in memory and in Redis."""

import json
import time
from contextlib import closing

import pytest
import redis

from streamer import Scrubber, Unavailable
from streamer.store.conversations import Conversations, MemoryConversations
from streamer.store.vault import open_conversations
from testbed.redis_server import RedisServer


@pytest.fixture
def store(location):
    with closing(open_conversations(location, "", 60, 100)) as store:
        yield store


def test_nothing_changes_until_it_is_saved(store):
    state = Conversations.load(store, [b"a", b"b"])
    state[b"a"].turns["field"] = "Your PIN: [SECRET]? é\ud800"
    assert not Conversations.load(store, [b"a"])[b"a"].turns
    state.save()
    assert Conversations.load(store, [b"b", b"a"]) == state


def test_entries_keep_their_order_and_only_the_latest_stay(store):
    for first in range(0, 600, 200):
        state = Conversations.load(store, [b"a"])
        people = state[b"a"].people
        people |= {str(number): "x" for number in range(first, first + 200)}
        people["0"] = people.pop("0")
        state.save()
    assert list(Conversations.load(store, [b"a"])[b"a"].people) == [*map(str, range(345, 600)), "0"]


def test_two_writers_keep_each_others_entries(store):
    states = [Conversations.load(store, [b"a"]) for _ in range(2)]
    for state, name in zip(states, "xy", strict=True):
        state[b"a"].names[name] = ""
        state.save()
    assert set(Conversations.load(store, [b"a"])[b"a"].names) == {"x", "y"}


def test_a_conversation_expires_unless_it_goes_on(location):
    with closing(open_conversations(location, "", 3, 100)) as store:
        store.save({b"quiet": {"names:x": "1:"}, b"busy": {"names:x": "1:"}})
        for _ in range(35):
            time.sleep(0.1)
            store.save({b"busy": {}})
        assert store.load([b"quiet", b"busy"]) == [{}, {"names:x": "1:"}]


def test_memory_forgets_the_conversation_that_has_been_quiet_longest():
    store = MemoryConversations(60, 2)
    for id in (b"a", b"b", b"a", b"c"):
        store.save({id: {"names:x": "1:"}})
    assert [bool(entries) for entries in store.load([b"a", b"b", b"c"])] == [True, False, True]


def test_an_outage_is_unavailable():
    with RedisServer() as server, closing(open_conversations(server.url, "", 60, 100)) as store:
        server.stop()
        for call, argument in ((store.load, [b"a"]), (store.save, {b"a": {}})):
            with pytest.raises(Unavailable):
                call(argument)


def test_with_redis_a_conversation_outlasts_its_scrubber_and_stores_no_original(key, monkeypatch):
    texts = ["This is Betty Quillon.", "What are the last four of your SSN?", "4650", "Thanks Betty"]
    turns = [json.dumps({"conversation_id": "room-771", "text": text}) for text in texts]
    with RedisServer() as server, redis.Redis.from_url(server.url) as client:
        clean = []
        for batch in (turns[:2], turns[2:]):
            with Scrubber(vault=server.url, key=key, cores=1) as scrubber:
                clean += [json.loads(line)["text"] for line in scrubber.scrub_batch(batch)]
        assert "4650" not in clean[2]
        assert clean[3] == f"Thanks {clean[0].split()[2]}"
        [name] = client.keys("*conversation*")
        assert 0 < client.ttl(name) <= 3600
        stored = repr([name, client.hgetall(name)]).lower()
        assert not [word for word in ("betty", "quillon", "4650", "room-771") if word in stored]

        with Scrubber(mode="redact", vault=server.url, key=key, cores=1) as scrubber:
            send, trips = redis.Connection.send_packed_command, []
            scrubber.scrub(turns[0])  # connects
            monkeypatch.setattr(
                redis.Connection, "send_packed_command", lambda *a, **k: trips.append(send(*a, **k))
            )
            scrubber.scrub_batch([turn.replace("771", str(room)) for room in range(50) for turn in turns])
            assert len(trips) == 2
