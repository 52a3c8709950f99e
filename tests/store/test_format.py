"""A vault written in format 1 keeps its surrogates. If this fails, the change needs a new format version."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import redis

from streamer.metrics import Metrics
from streamer.spans import Mention
from streamer.surrogates import Surrogates

HERE = Path(__file__).parent
ROWS = [line.split("\t") for line in (HERE / "format_1.tsv").read_text(encoding="utf-8").splitlines()]


@pytest.fixture
def old_vault(location):
    with closing(sqlite3.connect(":memory:" if location.startswith("redis") else location)) as db:
        db.executescript((HERE / "format_1.sql").read_text(encoding="utf-8"))
        if location.startswith("redis"):
            with redis.Redis.from_url(location) as client:
                client.set("streamer:shop:header", *db.execute("SELECT header FROM namespaces").fetchone())
                for fingerprint, surrogate, mark in db.execute(
                    "SELECT fingerprint, surrogate, mark FROM entities"
                ):
                    entry = bytes([len(mark or b"")]) + (mark or b"") + surrogate.encode()
                    client.set(b"streamer:shop:e" + fingerprint, entry)
    return location


def test_every_value_keeps_its_surrogate(opened, key, old_vault):
    metrics = Metrics()
    surrogates = Surrogates(key, opened(old_vault, namespace="shop"), metrics=metrics)
    assert surrogates.assign([Mention(type, text) for type, text, _ in ROWS]) == [fake for _, _, fake in ROWS]
    assert metrics.counters()["vault_lookups", "miss"] == 0
