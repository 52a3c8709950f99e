"""Logging in to a schema registry, telling an outage from an unknown id, and choosing formats."""

import ssl

import pytest
import trustme

from streamer.detect.rules.validation import load_policy
from streamer.errors import ConfigError, Unavailable
from streamer.kafka.formats import Formats
from streamer.kafka.registry import Registry
from streamer.kafka.settings import FormatSettings
from testbed.registry_server import RegistryServer
from testbed.server import free_port

ONE, TWO = b"\0\0\0\0\1", b"\0\0\0\0\2"


@pytest.fixture
def server():
    with RegistryServer() as server:
        server.register("s", {"schema": '"string"'})
        yield server


def client(url, **options):
    return Registry(
        FormatSettings(schema_registry=url, **{f"schema_registry_{n}": v for n, v in options.items()})
    )


def test_a_schema_is_asked_for_once_and_then_outlasts_an_outage(server):
    registry = client(server.url)
    assert list(registry.schemas([ONE, TWO, bytes(5)])) == [ONE]
    server.failure = 503
    assert registry.schemas([ONE, TWO])[ONE].text == '"string"'
    assert len(server.requests) == 2


@pytest.mark.parametrize("status", [302, 403, 404, 429, 500])
def test_only_the_registrys_own_word_makes_an_id_unknown(server, status):
    server.failure = status
    with pytest.raises(Unavailable, match=f"HTTP {status}"):
        client(server.url).schemas([ONE])


def test_it_tries_each_url(server):
    dead = f"http://127.0.0.1:{free_port()}"
    assert client(f"{dead},{server.url}/").schemas([ONE])
    for url in (dead, f"{server.url}/wrong"):
        with pytest.raises(Unavailable, match=url):
            client(url).ping()


def test_basic_and_bearer_login(server, monkeypatch, tmp_path):
    server.authorization = "Basic bWU6d29tYmF0"
    with pytest.raises(Unavailable, match="refused the login"):
        client(server.url).ping()
    monkeypatch.setenv("STREAMER_SCHEMA_REGISTRY_PASSWORD", "wombat")
    assert client(server.url, username="me").schemas([ONE])
    monkeypatch.delenv("STREAMER_SCHEMA_REGISTRY_PASSWORD")

    monkeypatch.setenv("STREAMER_SCHEMA_REGISTRY_TOKEN_FILE", str(file := tmp_path / "token"))
    file.write_text("old\n")
    server.authorization, registry = "Bearer renewed", client(server.url)
    with pytest.raises(Unavailable, match="refused the login"):
        registry.ping()
    file.write_text("renewed\n")
    assert registry.schemas([ONE])


def test_mutual_tls(tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.configure_trust(context)
    context.verify_mode = ssl.CERT_REQUIRED
    authority.cert_pem.write_to_path(ca := tmp_path / "ca.pem")
    authority.issue_cert("client").private_key_and_cert_chain_pem.write_to_path(own := tmp_path / "own.pem")
    with RegistryServer(context) as server:
        assert client(server.url, ca_file=ca, cert_file=own).ping()
        with pytest.raises(Unavailable, match="--schema-registry-ca-file"):
            client(server.url, cert_file=own).ping()
        with pytest.raises(Unavailable, match="client certificate"):
            client(server.url, ca_file=ca).ping()


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"schema_registry": "https://me:wombat@127.0.0.1"}, "must hold no login"),
        ({"schema_registry": "127.0.0.1:8081"}, "takes URLs"),
        ({"schema_registry": "http://127.0.0.1", "schema_registry_username": "me"}, "go together"),
        ({"value_format": ["text:base64"]}, "no such text encoding"),
        ({"value_format": ["avro"]}, "avro:FILE"),
        ({"value_format": [f"avro:{__file__}"]}, "is no avro schema"),
        ({"value_format": ["auto,auto,msgpack"]}, "one for each --source"),
    ],
)
def test_wrong_options_are_named(options, advice):
    with pytest.raises(ConfigError, match=advice) as error:
        Formats(FormatSettings(**options), load_policy(None), ["a", "b"])
    assert "wombat" not in str(error.value)


@pytest.mark.parametrize(
    ("option", "kinds"),
    [
        (["msgpack"], ["msgpack", "msgpack"]),
        (["auto,otlp-logs"], [None, "otlp-logs"]),
        (["msgpack", "b*=otlp-traces"], ["msgpack", "otlp-traces"]),
    ],
)
def test_each_source_has_its_format(option, kinds):
    formats = Formats(FormatSettings(value_format=option), load_policy(None), ["a", "b"])
    assert [(schema := formats.of(topic, []).values.schema) and schema.kind for topic in "ab"] == kinds
