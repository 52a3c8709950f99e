"""Stored vaults keep their surrogates. If this fails, the change needs a new format version."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import redis

from streamer.erasure import forget
from streamer.errors import ConfigError
from streamer.metrics import Metrics
from streamer.spans import Mention
from streamer.store.keys import Key
from streamer.store.vault import Entry, open_vault
from streamer.surrogates import Surrogates
from tests.store.interruption import interruptions
from tests.store.people import known

HERE = Path(__file__).parent


def rows(version):
    lines = (HERE / f"format_{version}.tsv").read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]


def assert_whole(vault, version=1):
    metrics = Metrics()
    found = Surrogates(vault, metrics=metrics).assign(
        [Mention(type, text) for type, text, _ in rows(version)]
    )
    assert found == [fake for _, _, fake in rows(version)]
    assert metrics.counters()["vault_lookups", "miss"] == 0


def on_its_shard(group, *command):
    for server in group.primaries:
        try:
            return server.ask(*command)
        except redis.exceptions.MovedError:
            continue
    raise AssertionError


@pytest.fixture
def restore(group, location):
    """Puts a stored vault in the place, laid out as its format lays it out."""

    def restore(version):
        for path in [] if group else Path(location).parent.iterdir():
            path.unlink()
        with closing(sqlite3.connect(":memory:" if group else location)) as db:
            db.executescript((HERE / f"format_{version}.sql").read_text(encoding="utf-8"))
            if not group:
                return
            for server in group.primaries:
                server.ask("FLUSHALL")
            [[header]] = db.execute("SELECT header FROM namespaces")
            keys = {b"header": header}
            for _, fingerprint, surrogate, mark, _, *tail in db.execute("SELECT * FROM entities"):
                entry = bytes([len(mark or b"")]) + (mark or b"") + surrogate.encode()
                keys[b"e" + fingerprint] = b"\xff".join([entry, *tail])
                keys |= {b"m" + mark: fingerprint[8:] if tail else 1} if mark else {}
            tags = (HERE / "format_2_shards.txt").read_text("ascii").split() if version == 2 else []
            for name, value in (keys | {f"shard:{{{tag}}}".encode(): 1 for tag in tags}).items():
                on_its_shard(group, "SET", b"streamer:shop:" + name, value)

    return restore


@pytest.fixture
def header(group, location):
    def read():
        if group:
            return on_its_shard(group, "GET", "streamer:shop:header").decode()
        with closing(sqlite3.connect(location)) as db:
            return db.execute("SELECT header FROM namespaces").fetchone()[0]

    return read


@pytest.mark.parametrize("version", [1, 2])
def test_every_value_keeps_its_surrogate_and_through_a_rotation(
    opened, key, location, restore, header, version
):
    restore(version)
    id = header().rpartition(":")[2]
    vault = opened(location, namespace="shop")
    assert header().startswith("2:")
    assert_whole(vault, version)
    vault.rotate(key, new := Key.random())
    vault = opened(location, new, namespace="shop")
    assert_whole(vault, version)
    assert vault.id == id
    assert vault.token_key.digest("any", b"") == key.for_namespace("shop").digest("any", b"")
    marks = [entry.mark for entry in vault.entries() if entry.mark]
    assert not any(vault.claim([Entry(bytes([n]) * 16, "taken", mark) for n, mark in enumerate(marks)]))


def test_an_upgrade_may_be_killed_at_any_step(key, location, restore):
    restore(1)
    for _ in interruptions(lambda: open_vault(location, key, namespace="shop").close()):
        with closing(open_vault(location, key, namespace="shop")) as vault:
            assert_whole(vault)
        restore(1)


def test_neither_a_reader_nor_a_wrong_key_upgrades(opened, location, restore, header):
    restore(1)
    with pytest.raises(ConfigError, match="wrong key"):
        opened(location, Key.random(), namespace="shop")
    reader = opened(location, namespace="shop", upgrade=False)
    reader.ping()
    type, text, fake = rows(1)[0]
    assert known(reader, [(type, text)]) == [fake]
    assert header().startswith("1:")
    opened(location, namespace="shop")
    assert known(reader, [(type, text)]) == [fake]


@pytest.mark.parametrize("kind", ["sqlite"])
def test_a_process_of_format_1_cannot_go_on_in_an_upgraded_file(opened, location, restore):
    restore(1)
    with closing(sqlite3.connect(location, isolation_level=None)) as old:
        statements = [
            "SELECT fingerprint, surrogate FROM entities",
            "INSERT OR IGNORE INTO entities VALUES (1, 'a', 'b', 'c', NULL)",
        ]
        for statement in statements:
            old.execute(statement).fetchall()
        opened(location, namespace="shop")
        for statement in statements:
            with pytest.raises(sqlite3.OperationalError):
                old.execute(statement)


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_person_is_forgotten_with_their_address(opened, location, restore, version):
    restore(version)
    vault = opened(location, namespace="shop")
    done = forget(vault, ["Anna Lee"])
    assert (done.erased, done.from_format_1) == (2, 2 if version == 1 else 0)
    assert known(vault, [(type, text) for type, text, _ in rows(version)]) == [
        None if "lee" in text.lower() else fake for _, text, fake in rows(version)
    ]
