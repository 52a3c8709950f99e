"""A real cluster and real Sentinels: shards, resharding and failovers."""

import os
import random
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from itertools import count

import pytest
import redis
from redis.crc import key_slot

from streamer.errors import ConfigError, Unavailable
from streamer.store import redis_client
from streamer.store.keys import Key
from streamer.store.vault import Entry, open_conversations, open_vault
from testbed.programs import ROOT
from testbed.redis_groups import redis_cluster, redis_sentinels
from testbed.server import wait_for
from tests.store.entries import claim, lookup

A, B = b"a" * 16, b"b" * 16
on_cluster = pytest.mark.parametrize("kind", ["cluster"])


def many(count):
    return [Entry(os.urandom(16), str(n), os.urandom(8)) for n in range(count)]


def documented_user(group):
    """The URL, for a user with the rights that the manual lists."""
    rights = re.search(r"^~streamer:[^`]*", (ROOT / "docs/vault.md").read_text("utf-8"), re.MULTILINE)[0]
    for server in group.primaries + group.replicas:
        server.ask("ACL", "SETUSER", "worker", "on", ">secret", *rights.split())
    return group.url.replace("://", "://worker:secret@")


@on_cluster
def test_entries_spread_over_the_shards_and_one_node_is_enough_to_name(opened, group):
    opened(group.primaries[1].url).claim(many(900))
    assert all(200 < len(server.ask("KEYS", "streamer::e*")) < 400 for server in group.primaries)


@on_cluster
def test_a_batch_asks_every_shard_once_before_it_reads_any(opened, location, monkeypatch):
    vault, entries, events = opened(location), many(300), []
    vault.claim(entries)
    vault.lookup([A])
    for name in ("send_packed_command", "read_response"):

        def noted(*arguments, name=name, real=getattr(redis.Connection, name), **options):  # noqa: B008
            events.append(name[0])
            return real(*arguments, **options)

        monkeypatch.setattr(redis.Connection, name, noted)
    assert vault.lookup([entry.fingerprint for entry in entries]) == entries
    assert re.fullmatch("sssr+", "".join(events))


@on_cluster
@pytest.mark.parametrize("shard", range(3))
def test_a_shard_that_lost_its_data_is_noticed(opened, group, shard):
    vault = opened(group.url)
    group.primaries[shard].ask("FLUSHALL")
    with pytest.raises(ConfigError, match="Restore it"):
        vault.lookup([A])


@on_cluster
def test_wrong_urls_say_what_is_wrong(opened, group, shared_redis):
    alone = f"127.0.0.1:{shared_redis.primaries[0].port}"
    for url, cause in [
        (f"{group.url}/1", "in a cluster is 0"),
        (f"redis://{alone},{alone}", "not a Redis Cluster"),
        (f"redis+sentinel://{alone}/main", "only a Sentinel"),
    ]:
        with pytest.raises(ConfigError, match=cause):
            opened(url)


@contextmanager
def claims_under_way(url, key):
    """Two workers race for the same entities and surrogates. All that they were ever told must hold at the end."""
    told, stop, seeds = [], threading.Event(), count()

    def work(seed):
        draw = random.Random(seed)
        with closing(open_vault(url, key)) as vault:
            while not stop.is_set():
                size = len(told) // 4 + 20
                entities = [draw.randrange(size).to_bytes(16) for _ in range(5)]
                offers = [Entry(each, str(n := draw.randrange(2 * size)), n.to_bytes(8)) for each in entities]
                with suppress(Unavailable):
                    told.extend(filter(None, vault.lookup(entities) + vault.claim(offers)))
                time.sleep(0.01)

    def go_on():
        goal = len(told) + 200
        wait_for(lambda: len(told) > goal or any(each.done() for each in workers), "claims to go on")

    with ThreadPoolExecutor(2) as threads:
        workers = [threads.submit(work, next(seeds)) for _ in range(2)]
        try:
            go_on()
            yield
            go_on()
        finally:
            stop.set()
    for worker in workers:
        worker.result()
    entries = list(set(told))
    assert len(entries) == len({each.fingerprint for each in entries}) == len({each.mark for each in entries})

    def is_whole():
        with suppress(Unavailable), closing(open_vault(url, key)) as vault:
            assert vault.lookup([entry.fingerprint for entry in entries]) == entries
            assert not any(vault.claim([Entry(os.urandom(16), "x", entry.mark) for entry in entries]))
            return True

    wait_for(is_whole, "the vault")


def is_primary(server):
    return server.ask("ROLE")[0] == b"master"


def remembered(store):
    with suppress(Unavailable):
        return store.load([b"%d" % n for n in range(20)])


def fail_over(group, key, notice):
    url, turns = documented_user(group), {"turns:x": "1:Your PIN?"}
    with closing(open_conversations(url, "", 600, 1)) as conversations:
        with claims_under_way(url, key):
            conversations.save({b"%d" % n: turns for n in range(20)})
            group.primaries[0].kill()
            notice()
            wait_for(lambda: is_primary(group.replicas[0]), "the failover")
        assert wait_for(lambda: remembered(conversations), "the conversations") == [turns] * 20


def test_a_cluster_moves_a_slot_and_then_loses_a_primary(opened, key):
    with redis_cluster("--cluster-replica-validity-factor", "0", replicas=1) as group:
        vault = opened(documented_user(group), namespace="moved")
        _, source, target = group.primaries
        entry = next(
            each for each in many(99) if 6000 < key_slot(b"streamer:moved:e" + each.fingerprint) < 10_000
        )
        slot = key_slot(name := b"streamer:moved:e" + entry.fingerprint)
        vault.claim([entry])
        target.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", source.ask("CLUSTER", "MYID"))
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", target.ask("CLUSTER", "MYID"))
        for name in source.ask("CLUSTER", "GETKEYSINSLOT", slot, 99):
            source.ask("MIGRATE", "127.0.0.1", target.port, name, 0, 60_000)
        assert vault.lookup([entry.fingerprint]) == [entry]
        for server in reversed(group.primaries):
            server.ask("CLUSTER", "SETSLOT", slot, "NODE", target.ask("CLUSTER", "MYID"))
        assert vault.lookup([entry.fingerprint]) == [entry]

        def notice():
            for server in (source, target, *group.replicas):
                server.ask("CONFIG", "SET", "cluster-node-timeout", 1000)

        fail_over(group, key, notice)


def test_sentinels_lose_one_of_their_own_and_the_primary(key):
    with redis_sentinels() as group:
        group.sentinels[0].kill()

        def notice():
            for sentinel in group.sentinels[1:]:
                sentinel.ask("SENTINEL", "SET", "main", "down-after-milliseconds", 1000)

        fail_over(group, key, notice)


def test_sentinels_depose_a_primary_that_still_takes_writes(key):
    with redis_sentinels(1) as group, claims_under_way(documented_user(group), key):

        def has_begun():
            with suppress(redis.ResponseError):  # until it has heard from the replica lately
                return group.sentinels[0].ask("SENTINEL", "FAILOVER", "main")

        wait_for(has_begun, "a failover to begin")
        wait_for(lambda: is_primary(group.replicas[0]), "the failover")


def test_nobody_is_told_a_surrogate_that_a_failover_could_undo(opened, key, monkeypatch):
    with redis_sentinels(1) as group:
        vault, other, [replica] = opened(group.url), opened(group.url), group.replicas
        with pytest.raises(ConfigError, match="NAME it knows"):
            opened(group.url.replace("/main", "/mistyped"))
        vault.claim([Entry(A, "one", b"1")])
        with monkeypatch.context() as patch:
            patch.setattr(redis_client, "_REPLICA_WAIT_MILLISECONDS", 100)
            replica.process.send_signal(signal.SIGSTOP)
            for call in (
                lambda: vault.claim([Entry(B, "two")]),
                lambda: other.lookup([B]),
                lambda: vault.rotate(key, Key.random()),
            ):
                with pytest.raises(Unavailable, match="replica"):
                    call()
            assert lookup(other, [A]) == ["one"]
            replica.process.send_signal(signal.SIGCONT)
        assert lookup(other, [B]) == claim(vault, [Entry(B, "three")]) == ["two"]

        replica.ask("REPLICAOF", "NO", "ONE")  # as a Sentinel does first, before it tells anyone
        with pytest.raises(Unavailable, match=r"failing over|replica"):
            vault.claim([Entry(b"c" * 16, "four", b"4")])
