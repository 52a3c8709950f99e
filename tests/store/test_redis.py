"""Faults and set-ups of a real Redis."""

import re
from contextlib import closing

import pytest
import redis
import trustme

from streamer.errors import ConfigError, Unavailable
from streamer.store.keys import Key
from streamer.store.vault import Entry, open_conversations
from testbed.programs import ROOT
from testbed.redis_server import RedisServer
from testbed.server import free_port, wait_for
from tests.store.entries import claim, lookup
from tests.support.proxy import Proxy

A, B = bytes(16), b"\1" * 16


@pytest.fixture
def server():
    with RedisServer("--enable-debug-command", "yes") as server:
        yield server


@pytest.fixture
def admin(server):
    with redis.Redis.from_url(server.url) as client:
        yield client


def test_it_works_again_after_a_restart(opened, server):
    vault = opened(server.url)
    claim(vault, [Entry(A, "one", b"1")])
    server.stop()
    for call in (vault.ping, lambda: lookup(vault, [A]), lambda: opened(server.url)):
        with pytest.raises(Unavailable):
            call()
    server.start()
    assert lookup(vault, [A]) == ["one"]


def test_a_full_redis_serves_hits_and_holds_claims(opened, server, admin):
    vault = opened(server.url)
    claim(vault, [Entry(A, "one", b"1")])
    admin.config_set("maxmemory", 1)
    assert lookup(opened(server.url), [A]) == ["one"]
    for call in (vault.ping, lambda: claim(vault, [Entry(B, "two", b"2")])):
        with pytest.raises(Unavailable, match="full"):
            call()
    admin.config_set("maxmemory", 0)
    assert claim(vault, [Entry(B, "two", b"2")]) == ["two"]


def test_a_replica_holds_claims_until_it_is_promoted(opened, server, admin):
    vault = opened(server.url)
    with RedisServer("--requirepass", "keeps-it-from-syncing") as primary:
        admin.replicaof("127.0.0.1", primary.port)
        with pytest.raises(Unavailable, match="read-only"):
            claim(vault, [Entry(A, "one", b"1")])
        admin.replicaof("NO", "ONE")
    assert claim(vault, [Entry(A, "one", b"1")]) == ["one"]


@pytest.mark.parametrize("serves_stale_data", ["yes", "no"], ids=["READONLY", "MASTERDOWN"])
def test_it_follows_its_address_to_a_new_primary(opened, server, admin, serves_stale_data):
    with Proxy(server.port) as address, RedisServer() as heir, redis.Redis.from_url(heir.url) as heirs_admin:
        vault = opened(f"redis://127.0.0.1:{address.port}")
        heirs_admin.mset({name: admin.get(name) for name in admin.keys()})  # noqa: SIM118
        admin.config_set("replica-serve-stale-data", serves_stale_data)
        admin.config_set("masterauth", "keeps-it-from-syncing")
        admin.replicaof("127.0.0.1", heir.port)
        with pytest.raises(Unavailable, match="replica"):
            claim(vault, [Entry(A, "one", b"1")])
        address.destination = heir.port
        assert claim(vault, [Entry(A, "one", b"1")]) == ["one"]


def test_a_loading_redis_is_unavailable(opened, server, admin):
    vault = opened(server.url)
    claim(vault, [Entry(n.to_bytes(16), "x", None) for n in range(2000)])
    admin.config_set("key-load-delay", 500)
    admin.config_set("loading-process-events-interval-bytes", 1024)
    reloading = admin.connection_pool.get_connection()
    reloading.send_command("DEBUG", "RELOAD")

    def refusal():
        try:
            lookup(vault, [A])
        except Unavailable as error:
            return str(error)

    assert "loading" in wait_for(refusal, "Redis to start loading", 10)
    reloading.read_response()
    assert lookup(vault, [A]) == ["x"]


def test_an_emptied_vault_stops_its_users_even_after_another_starts_afresh(opened, server, admin):
    vault = opened(server.url)
    admin.flushall()
    with pytest.raises(ConfigError, match="emptied"):
        lookup(vault, [A])
    opened(server.url).ping()
    with pytest.raises(ConfigError, match="emptied"):
        claim(vault, [Entry(A, "one", b"1")])


def test_a_redis_that_may_evict_our_keys_is_refused(opened, server, admin):
    admin.config_set("maxmemory-policy", "volatile-lru")
    vault = opened(server.url)  # without expiry, none of its keys is volatile
    with pytest.raises(ConfigError, match="noeviction"):
        opened(server.url, expiry_seconds=60)
    admin.config_set("maxmemory-policy", "allkeys-lfu")
    for call in (vault.ping, lambda: opened(server.url)):
        with pytest.raises(ConfigError, match="noeviction"):
            call()


def test_a_batch_of_hits_is_one_script(opened, server, admin):
    vault = opened(server.url, expiry_seconds=60)
    claims = [Entry(n.to_bytes(16), "x", None) for n in range(500)]
    claim(vault, claims)
    lookup(vault, [A])
    admin.config_resetstat()
    lookup(vault, [each.fingerprint for each in claims])
    assert admin.info("commandstats")["cmdstat_evalsha"]["calls"] == 2  # one is for the header


def test_passwords_work_and_never_print(opened):
    with RedisServer("--requirepass", "right/horse") as server:
        opened(f"redis://:right%2Fhorse@127.0.0.1:{server.port}").ping()
        for url in (f"redis://:wrong-horse@127.0.0.1:{server.port}", server.url):
            with pytest.raises(ConfigError, match="password") as caught:
                opened(url)
            assert "horse" not in str(caught.value)
            assert caught.value.__context__ is None


def test_the_documented_permissions_are_enough(opened, key, server, admin):
    rights = re.search(r"^~streamer:[^`]*", (ROOT / "docs/vault.md").read_text("utf-8"), re.MULTILINE)[0]
    admin.execute_command("ACL", "SETUSER", "worker", "on", ">secret", *rights.split())
    url = f"redis://worker:secret@127.0.0.1:{server.port}/1"
    vault = opened(url, expiry_seconds=60)
    claim(vault, [Entry(A, "one", b"1")])
    vault.add_stock("shelf", "x")
    assert (lookup(vault, [A]), vault.take_stock({"shelf": 1})) == (["one"], {"shelf": ["x"]})
    with closing(open_conversations(url, "", 60, 1)) as conversations:
        conversations.save({A: {"kept": "1", "gone": None}})
        assert conversations.load([A]) == [{"kept": "1"}]
    vault.erase(list(vault.entries()))
    vault.rotate(key, Key.random())
    admin.execute_command("ACL", "SETUSER", "worker", "-set")
    with pytest.raises(ConfigError, match="permission"):
        vault.ping()


def test_tls_checks_the_certificate_and_its_name(opened, tmp_path):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    pem = tmp_path / "server.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    tls = ["--tls-port", port, "--tls-cert-file", pem, "--tls-key-file", pem, "--tls-auth-clients", "no"]
    trusting = f"?ssl_ca_certs={tmp_path / 'ca.pem'}"
    with RedisServer(*map(str, tls)):
        opened(f"rediss://127.0.0.1:{port}{trusting}").ping()
        for url in (f"rediss://127.0.0.1:{port}", f"rediss://localhost:{port}{trusting}"):
            with pytest.raises(ConfigError, match="certificate"):
                opened(url)


def test_a_unix_socket(opened):
    with RedisServer("--unixsocket", "redis.sock") as server:
        assert claim(opened(f"unix://{server.folder}/redis.sock"), [Entry(A, "one", None)]) == ["one"]
