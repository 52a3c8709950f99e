"""Set-ups that the worker refuses, with a message that says what to change."""

import secrets
import socket

import pytest

from streamer.store.keys import Key
from streamer.store.vault import open_vault
from testbed.redis_server import RedisServer
from testbed.server import free_port


def refusal(stream, *options, **variables):
    worker = stream.start(*options, variables=variables)
    assert worker.wait_exit() == 2, worker.output
    assert "Traceback" not in worker.output
    return worker.output


@pytest.mark.parametrize(
    ("variables", "advice"),
    [
        ({"STREAMER_KEY": ""}, "streamer keygen"),
        ({"STREAMER_KEY": "", "STREAMER_MODE": "redact"}, "streamer keygen"),
        ({"STREAMER_VAULT": ""}, "--vault redis://"),
        ({"STREAMER_SOURCE": ""}, "--source"),
        ({"STREAMER_TARGET": "{topic}"}, "would read its own output"),
        ({"STREAMER_SASL_MECHANISM": "PLAIN"}, "STREAMER_SASL_PASSWORD"),
        ({"STREAMER_STALL_SECONDS": "3"}, "no such topic"),
    ],
)
def test_an_incomplete_set_up(stream, variables, advice):
    assert advice in refusal(stream, **variables)


def test_brokers_that_do_not_answer(stream):
    assert "check --brokers" in refusal(stream, "--brokers", f"127.0.0.1:{free_port()}")


def test_a_pattern_that_would_match_its_own_output(stream):
    stream.kafka.create(stream.source)
    options = ("--source-pattern", f"{stream.source}.*", "--target", "{topic}.clean")
    assert "would read its own output" in refusal(stream, *options, STREAMER_SOURCE="")
    assert f"{stream.source}.clean" not in stream.kafka.partitions()


def test_a_redis_that_may_evict(new_stream):
    with RedisServer("--maxmemory", "50mb", "--maxmemory-policy", "allkeys-lru") as server:
        assert "noeviction" in refusal(new_stream(vault=server.url))


def test_a_key_that_is_not_the_vaults(stream, vault_url):
    open_vault(vault_url, Key(secrets.token_hex(32)), namespace=stream.group).close()
    assert "key" in refusal(stream)
    assert stream.target not in stream.kafka.partitions()


def test_a_port_that_was_asked_for_and_is_taken(stream):
    stream.kafka.create(stream.source)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--http-port" in refusal(stream, "--http-port", str(taken.getsockname()[1]))
