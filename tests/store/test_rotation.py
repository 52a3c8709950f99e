import json
from contextlib import closing

import pytest

from streamer import Scrubber
from streamer.errors import ConfigError
from streamer.kafka.record_keys import KeyMapper
from streamer.store.keys import Key
from streamer.store.vault import Entry, open_vault
from tests.store.entries import claim, lookup
from tests.store.interruption import interruptions
from tests.support.command import streamer

A, B = bytes(16), b"\1" * 16
OLD, NEW = "the key before, 0123456789", "the key after, 0123456789"


def test_the_old_key_is_refused_and_those_who_run_go_on(opened, key, location, stored_bytes):
    running, other_tenant = opened(location, namespace="a"), opened(location, namespace="b")
    running.claim([Entry(A, "one", b"1")])
    old_header = running._read_header()
    opened(location, namespace="a").rotate(key, Key(NEW))
    assert old_header.encode() not in stored_bytes()
    with pytest.raises(ConfigError, match="rotated"):
        opened(location, namespace="a")
    with pytest.raises(ConfigError, match="rotated"):
        running.rotate(key, Key.random())
    assert claim(running, [Entry(B, "two", b"2")]) == ["two"]
    assert lookup(opened(location, Key(NEW), namespace="a"), [A, B]) == ["one", "two"]
    assert opened(location, namespace="b").id == other_tenant.id


@pytest.mark.parametrize("kind", ["sqlite", "cluster"])
def test_surrogates_tokens_hashes_and_conversations_last(key, location, group, policy_file):
    policy = policy_file("types: {EMAIL: hash}")

    def run(name, **options):
        with Scrubber(policy=policy, cores=1, **options) as scrubber:
            record = {"conversation_id": "room-7", "customer_name": name, "email": "q@corp.test"}
            clean = json.loads(scrubber.scrub(json.dumps(record)))
            token = KeyMapper(scrubber.key, scrubber.policy, "token").token(b"anna")
            return clean["customer_name"], clean["email"], token

    name, *kept = run("Anna Quillon", vault=location, key=key)
    assert run("Anna Quillon", mode="redact", key=key)[1:] == tuple(kept)  # as with no vault
    with closing(open_vault(location, key)) as vault:
        vault.rotate(key, Key(NEW))
    if group:
        assert run("Quillon", vault=location, key=NEW)[0] == name.split()[-1]
    assert run("Anna Quillon", vault=location, key=NEW) == (name, *kept)
    assert run("Anna Quillon", vault=location, key=NEW, mode="redact") == ("[PERSON]", *kept)


def test_the_key_alone_does_not_give_a_new_vaults_fingerprints(opened, tmp_path):
    digests = {opened(place).key.digest("entity", b"") for place in (None, tmp_path / "a", tmp_path / "b")}
    assert len(digests) == 3


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
def test_a_rotation_that_is_killed_leaves_one_of_the_two_keys_in_force(location):
    def rotate(old, new):
        with closing(open_vault(location, Key(old), create=False)) as vault:
            vault.rotate(Key(old), Key(new))
            return lookup(vault, [A])

    with closing(open_vault(location, Key(OLD))) as vault:
        vault.claim([Entry(A, "one", b"1")])
    for _ in interruptions(lambda: rotate(OLD, NEW)):
        try:
            assert rotate(OLD, OLD) == ["one"]
        except ConfigError:
            assert rotate(NEW, OLD) == ["one"]


def test_the_command(opened, tmp_path):
    vault, new = tmp_path / "vault.db", tmp_path / "new.key"
    new.write_text(NEW + "\n")
    id = opened(vault, Key(OLD)).id

    def rotate(**keys):
        done = streamer("rotate-key", "--vault", vault, **{"STREAMER_KEY": OLD} | keys)
        assert b"0123456789" not in done.stdout + done.stderr
        return done.returncode, done.stderr.decode()

    assert "STREAMER_NEW_KEY" in rotate()[1]
    assert "the same" in rotate(STREAMER_NEW_KEY=OLD)[1]
    assert "wrong key" in rotate(STREAMER_KEY=OLD + "!", STREAMER_NEW_KEY=NEW)[1]
    assert rotate(STREAMER_NEW_KEY_FILE=str(new)) == rotate(STREAMER_NEW_KEY=NEW) == (0, "")
    assert opened(vault, Key(NEW)).id == id
