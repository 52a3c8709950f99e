"""Across threads, restarts, keys and tenants."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from streamer.errors import Unavailable
from streamer.metrics import Metrics
from streamer.spans import Mention
from streamer.store.keys import Key
from streamer.store.vault import open_vault
from streamer.surrogates import Surrogates, canonical
from testbed.redis_server import RedisServer

VALUES = {
    "PERSON": "Zephyrine Oakhurst",
    "EMAIL": "caspian.drewitt@lindenmail.org",
    "PHONE": "+1 206 481 0193",
    "ADDRESS": "8264 Larkmoor Dr, Duluth",
    "SECRET": "Tr1cky-Walrus-58",
    "IP": "88.23.249.214",
    "URL": "https://quillharbor.net/tamsin",
    "DATE": "1987-11-23",
}
MENTIONS = [Mention(*item) for item in VALUES.items()]


def assign(location, key, **options):
    with closing(open_vault(location, key, **options)) as vault:
        return Surrogates(vault, metrics=Metrics()).assign(MENTIONS)


def test_a_restart_keeps_surrogates_and_the_file_holds_no_original(key, tmp_path):
    assert assign(tmp_path / "vault", key) == assign(tmp_path / "vault", key)
    stored = (tmp_path / "vault").read_bytes().lower()
    parts = [
        "zephyrine",
        "oakhurst",
        "drewitt",
        "lindenmail",
        "4810193",
        "larkmoor",
        "walrus",
        "23.249",
        "tamsin",
    ]
    assert not [part for part in parts if part.encode() in stored]


def test_another_key_or_tenant_gives_unrelated_surrogates(key):
    other_key = Key("another key, just as long")
    runs = [assign(None, key), assign(None, other_key), assign(None, key, namespace="tenant")]
    assert all(len(set(fakes)) == 3 for fakes in zip(*runs, strict=True))


def test_workers_on_one_vault_agree_whatever_they_see_first(key, vault):
    forms = ["Mrs. Taylor {}son", "Mr. Taylor {}son", "TAYLOR {}SON", "{}son, Taylor"]
    stems = [a + b for a in ("Ab", "Ed", "Ol", "Im", "Ur") for b in ("ber", "ner", "ter", "ler", "ker")]

    def work(form):
        surrogates = Surrogates(vault, metrics=Metrics())
        for stem in stems:
            surrogates.assign([Mention("PERSON", form.format(stem))])
        return [
            canonical("PERSON", fake)
            for fake in surrogates.assign([Mention("PERSON", form.format(s)) for s in stems])
        ]

    with ThreadPoolExecutor(4) as threads:
        first, *others = threads.map(work, forms)
    assert others == [first] * 3


def test_lookup_finds_a_value_with_or_without_its_type_and_claims_nothing(surrogates, metrics):
    assert surrogates.lookup(None, VALUES["PERSON"]) is None
    assert not metrics.counters()
    for mention, fake in zip(MENTIONS, surrogates.assign(MENTIONS), strict=True):
        assert surrogates.lookup(mention.type, mention.text) == surrogates.lookup(None, mention.text) == fake


def test_a_value_served_from_memory_does_not_expire_in_the_vault(key):
    with closing(open_vault(None, key, expiry_seconds=1)) as vault:
        surrogates = Surrogates(vault, metrics=(metrics := Metrics()))
        for _ in range(30):
            [fake] = surrogates.assign(MENTIONS[:1])
            time.sleep(0.05)
        assert surrogates.lookup("PERSON", VALUES["PERSON"]) == fake
        assert metrics.counters()["surrogates", "faker"] == 1


def test_a_batch_can_be_repeated_after_an_outage(key):
    with RedisServer() as server, closing(open_vault(server.url, key)) as vault:
        surrogates = Surrogates(vault, metrics=Metrics())
        server.stop()
        with pytest.raises(Unavailable):
            surrogates.assign(MENTIONS)
        server.start()
        assert surrogates.assign(MENTIONS) == assign(server.url, key)
