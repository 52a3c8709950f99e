"""What both vaults promise."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from streamer.errors import ConfigError
from streamer.store.keys import Key
from streamer.store.vault import Claim

A, B, C = (bytes([n]) * 16 for n in range(3))


def test_a_claim_is_found_again_after_reopening(opened, location):
    vault = opened(location)
    assert vault.lookup([A]) == [None]
    assert vault.claim([Claim(A, "佐藤 舞", b"\0m")]) == ["佐藤 舞"]
    vault.close()
    assert opened(location).lookup([B, A, A]) == [None, "佐藤 舞", "佐藤 舞"]


def test_the_first_writer_wins_and_the_losers_surrogate_stays_free(opened, location):
    vault = opened(location)
    claims = [Claim(A, "one", b"1"), Claim(A, "two", b"2"), Claim(B, "two", b"2")]
    assert vault.claim(claims) == ["one", "one", "two"]


def test_a_surrogate_belongs_to_one_entity_unless_it_has_no_mark(opened, location):
    vault = opened(location)
    assert vault.claim([Claim(A, "one", b"1"), Claim(B, "ONE", b"1")]) == ["one", None]
    assert vault.claim([Claim(B, "date", None), Claim(C, "date", None)]) == ["date", "date"]


def test_empty_and_large_batches(opened, location):
    vault = opened(location)
    assert vault.lookup([]) == vault.claim([]) == []
    claims = [Claim(n.to_bytes(16), str(n), n.to_bytes(8)) for n in range(12_001)]
    assert (
        vault.claim(claims) == vault.lookup([c.fingerprint for c in claims]) == [c.surrogate for c in claims]
    )


def test_a_wrong_key_is_refused(opened, location):
    opened(location).ping()
    with pytest.raises(ConfigError, match="wrong key"):
        opened(location, Key.random())


def test_namespaces_share_nothing(opened, location):
    first, second = opened(location, namespace="a"), opened(location, Key.random(), namespace="b")
    first.claim([Claim(A, "one", b"1")])
    first.add_stock("bucket", "value")
    assert second.lookup([A]) == [None]
    assert second.claim([Claim(B, "one", b"1")]) == ["one"]
    assert second.stock_size("bucket") == 0


def test_a_reader_creates_nothing(opened, location):
    with pytest.raises(ConfigError, match="no vault"):
        opened(location, Key.random(), create=False)
    opened(location).ping()
    with pytest.raises(ConfigError, match="no vault"):
        opened(location, namespace="mistyped", create=False)
    assert opened(location, create=False).lookup([A]) == [None]


def test_stock_is_handed_out_once(opened, location):
    vault = opened(location)
    for value in "abca":
        vault.add_stock("bucket", value)
    assert vault.stock_size("bucket") == 3
    first, second = vault.take_stock({"bucket": 2, "bare": 1}), vault.take_stock({"bucket": 2})
    assert first["bare"] == []
    assert sorted(first["bucket"] + second["bucket"]) == ["a", "b", "c"]


def test_expiry_slides_with_use_and_frees_the_surrogate(opened, location):
    vault = opened(location, expiry_seconds=2)
    vault.claim([Claim(A, "used", b"1"), Claim(B, "idle", b"2")])
    for _ in range(22):
        time.sleep(0.1)
        vault.lookup([A])
    assert vault.lookup([A, B]) == ["used", None]
    assert vault.claim([Claim(C, "used", b"1"), Claim(B, "idle", b"2")]) == [None, "idle"]


def test_threads_share_one_vault(opened, location):
    vault = opened(location)

    def claim(thread):
        return [vault.claim([Claim(bytes([n]) * 16, f"{thread}-{n}", bytes([thread, n]))]) for n in range(50)]

    with ThreadPoolExecutor(4) as threads:
        first, *others = threads.map(claim, range(4))
    assert others == [first] * 3


RACER = """
import json, random, sys
from streamer.store.keys import Key
from streamer.store.vault import Claim, open_vault
print(flush=True)
sys.stdin.readline()
vault, held = open_vault(sys.argv[1], Key("a key for the vault's tests")), {}
for entity in range(300):
    while not held.get(entity):  # 400 surrogates for 300 entities: the racers collide in both directions
        surrogate = str(random.randrange(400))
        [held[entity]] = vault.claim([Claim(entity.to_bytes(16), surrogate, surrogate.encode())])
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
    assert len(set(first.values())) == 300


@pytest.mark.parametrize(
    "url",
    ["reddis://:hunter2@127.0.0.1/0", "redis:/:hunter2@127.0.0.1", "redis://u:hunter2/x@127.0.0.1/0", ""],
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
