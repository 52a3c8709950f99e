"""What every vault promises."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from streamer.errors import ConfigError
from streamer.store.keys import Key
from streamer.store.vault import Entry
from tests.store.entries import claim, lookup

A, B, C, D = (bytes([n]) * 16 for n in range(4))


def test_a_claim_is_found_again_after_reopening(opened, location):
    vault = opened(location)
    assert lookup(vault, [A]) == [None]
    assert claim(vault, [Entry(A, "佐藤 舞", b"\0m")]) == ["佐藤 舞"]
    vault.close()
    assert lookup(opened(location), [B, A, A]) == [None, "佐藤 舞", "佐藤 舞"]


def test_the_first_writer_wins_and_the_losers_surrogate_stays_free(opened, location):
    vault = opened(location)
    claims = [Entry(A, "one", b"1"), Entry(A, "two", b"2"), Entry(B, "two", b"2")]
    assert claim(vault, claims) == ["one", "one", "two"]


def test_a_surrogate_belongs_to_one_entity_unless_it_has_no_mark(opened, location):
    vault = opened(location)
    assert claim(vault, [Entry(A, "one", b"1"), Entry(B, "ONE", b"1")]) == ["one", None]
    assert claim(vault, [Entry(B, "date", None), Entry(C, "date", None)]) == ["date", "date"]


def test_an_entry_comes_back_whole(opened, location):
    entries = [
        Entry(A, "one"),
        Entry(B, "two", b"\xff" * 8, b"\xff<" * 8, (A,), (C, D)),
        Entry(C, "é", None, b"s"),
    ]
    vault = opened(location)
    assert vault.claim(entries) == vault.lookup([A, B, C]) == sorted(vault.entries()) == entries


def test_a_later_claim_leaves_its_surrogate_free(opened, location):
    vault = opened(location)
    vault.claim([Entry(A, "one", b"1")])
    assert claim(vault, [Entry(A, "two", b"2")]) == claim(vault, [Entry(A, "one", b"1")]) == ["one"]
    assert claim(vault, [Entry(B, "one", b"1"), Entry(C, "two", b"2")]) == [None, "two"]


def test_an_erased_surrogate_goes_to_nobody_again(opened, location):
    vault, other = opened(location), opened(location)
    entries = vault.claim([Entry(A, "one", b"1"), Entry(B, "date"), Entry(C, "stays", b"3")])
    before = other.last_erasure()
    vault.erase(entries[:2])
    assert other.last_erasure() != before
    assert list(other.entries()) == entries[2:]
    assert claim(other, [Entry(A, "one", b"1"), Entry(D, "one", b"1")]) == [None, None]


def test_a_follower_that_comes_after_its_person_was_erased_is_not_kept(opened, location):
    vault = opened(location)
    vault.claim([Entry(A, "Karla Holt", b"1")])
    offers = [Entry(C, "karla.holt", b"2", erased_with=(A,)), Entry(D, "tom.hale", b"3", erased_with=(B,))]
    assert vault.claim(offers) == offers
    assert lookup(vault, [C, D]) == ["karla.holt", None]


def test_empty_and_large_batches(opened, location):
    vault = opened(location)
    assert lookup(vault, []) == claim(vault, []) == []
    claims = [Entry(n.to_bytes(16), str(n), n.to_bytes(8)) for n in range(4001)]
    assert (
        claim(vault, claims)
        == lookup(vault, [c.fingerprint for c in claims])
        == [c.surrogate for c in claims]
    )


def test_a_wrong_key_is_refused(opened, location):
    opened(location).ping()
    with pytest.raises(ConfigError, match="wrong key"):
        opened(location, Key.random())


def test_namespaces_share_nothing(opened, location):
    first, second = opened(location, namespace="a"), opened(location, Key.random(), namespace="b")
    claim(first, [Entry(A, "one", b"1")])
    first.add_stock("bucket", "value")
    assert lookup(second, [A]) == [None]
    assert claim(second, [Entry(B, "one", b"1")]) == ["one"]
    assert second.stock_size("bucket") == 0


def test_a_reader_creates_nothing(opened, location):
    with pytest.raises(ConfigError, match="no vault"):
        opened(location, Key.random(), create=False)
    opened(location).ping()
    with pytest.raises(ConfigError, match="no vault"):
        opened(location, namespace="mistyped", create=False)
    assert lookup(opened(location, create=False), [A]) == [None]


def test_stock_is_handed_out_once(opened, location):
    vault = opened(location)
    for value in "abca":
        vault.add_stock("bucket", value)
    assert vault.stock_size("bucket") == 3
    first, second = vault.take_stock({"bucket": 2, "bare": 1}), vault.take_stock({"bucket": 2})
    assert first["bare"] == []
    assert sorted(first["bucket"] + second["bucket"]) == ["a", "b", "c"]


def test_expiry_slides_with_use_and_frees_the_surrogate(opened, location):
    vault = opened(location, expiry_seconds=3)
    claim(vault, [Entry(A, "used", b"1"), Entry(B, "idle", b"2")])
    for _ in range(42):
        time.sleep(0.1)
        lookup(vault, [A])
    assert lookup(vault, [A, B]) == ["used", None]
    assert claim(vault, [Entry(C, "used", b"1"), Entry(D, "idle", b"2")]) == [None, "idle"]


def test_threads_share_one_vault(opened, location):
    vault = opened(location)

    def race(thread):
        return [
            claim(vault, [Entry(bytes([n]) * 16, f"{thread}-{n}", bytes([thread, n]))]) for n in range(50)
        ]

    with ThreadPoolExecutor(4) as threads:
        first, *others = threads.map(race, range(4))
    assert others == [first] * 3


RACER = """
import json, random, sys
from streamer.store.keys import Key
from streamer.store.vault import Entry, open_vault
print(flush=True)
sys.stdin.readline()
vault, held = open_vault(sys.argv[1], Key("a key for the vault's tests")), {}
for entity in range(90):
    while not held.get(entity):  # 120 surrogates for 90 entities: the racers collide in both directions
        surrogate = str(random.randrange(120))
        [entry] = vault.claim([Entry(entity.to_bytes(16), surrogate, surrogate.encode())])
        held[entity] = entry and entry.surrogate
print(json.dumps(held))
"""


def test_processes_that_race_from_an_empty_vault_agree(location):
    command = [sys.executable, "-c", RACER, location]
    racers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(4)]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        racer.stdin.write(b"\n")
        racer.stdin.flush()
    first, *others = (json.loads(racer.communicate()[0]) for racer in racers)
    assert others == [first] * 3
    assert len(set(first.values())) == 90


@pytest.mark.parametrize(
    "url",
    [
        "reddis://:hunter2@127.0.0.1/0",
        "redis:/:hunter2@127.0.0.1",
        "redis://u:hunter2/x@127.0.0.1/0",
        "redis+sentinel://:hunter2@127.0.0.1",
        "",
    ],
)
def test_a_mistyped_url_is_refused_without_its_password(opened, url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ConfigError) as caught:
        opened(url)
    assert "hunter2" not in str(caught.value)
    assert caught.value.__context__ is None
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("options", [{"namespace": "a:b"}, {"expiry_seconds": 0}])
def test_bad_options_are_refused(opened, options):
    with pytest.raises(ConfigError):
        opened(None, **options)
