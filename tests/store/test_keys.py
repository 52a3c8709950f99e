import hmac
import pickle

import pytest

from streamer.errors import ConfigError
from streamer.store.keys import Key

TEXT = "0123456789abcdefghij"


@pytest.fixture(autouse=True)
def no_key_in_the_environment(monkeypatch):
    monkeypatch.delenv("STREAMER_KEY", raising=False)
    monkeypatch.delenv("STREAMER_KEY_FILE", raising=False)


@pytest.mark.parametrize("material", ["", "changeme", "a" * 64, b"\0" * 32, "12" * 20])
def test_a_weak_key_is_refused(material):
    with pytest.raises(ConfigError, match="keygen"):
        Key(material)


def test_a_key_never_shows():
    assert TEXT not in f"{Key(TEXT)} {Key(TEXT)!r}"
    with pytest.raises(TypeError):
        pickle.dumps(Key(TEXT))


def test_digests_differ_by_key_purpose_and_namespace():
    key = Key(TEXT)
    keys = [key, Key.random(), key.for_namespace("a"), key.for_namespace("b")]
    assert len({each.digest(purpose, b"x") for each in keys for purpose in "pq"}) == 8


@pytest.mark.parametrize("size", [16, 63, 64, 65, 200])
def test_a_digest_is_the_standard_librarys_hmac(size):
    key = Key(material := bytes(range(size)))
    for data in (b"", b"x" * 100):
        assert key.digest("p", data) == hmac.digest(material, b"p\0" + data, "sha256")


def test_a_variable_and_a_file_give_the_same_key(monkeypatch, tmp_path):
    assert Key.from_environment() is None
    (tmp_path / "key").write_text(TEXT + "\n")
    monkeypatch.setenv("STREAMER_KEY_FILE", str(tmp_path / "key"))
    from_file = Key.from_environment()
    monkeypatch.setenv("STREAMER_KEY", TEXT)
    with pytest.raises(ConfigError, match="not both"):
        Key.from_environment()
    monkeypatch.delenv("STREAMER_KEY_FILE")
    assert Key.from_environment().digest("p", b"") == from_file.digest("p", b"")


def test_a_key_put_in_the_files_variable_does_not_print(monkeypatch):
    monkeypatch.setenv("STREAMER_KEY_FILE", TEXT)
    with pytest.raises(ConfigError) as caught:
        Key.from_environment()
    assert TEXT not in str(caught.value)
    assert caught.value.__context__ is None
