"""Fixtures on the services named by STREAMER_TEST_BROKERS and STREAMER_TEST_REDIS, or else on new ones."""

import os
from contextlib import ExitStack, closing

import pytest

from testbed.kafka_client import Kafka, unique
from testbed.kafka_server import KafkaServer
from testbed.redis_server import RedisServer
from testbed.stream import Stream

__all__ = ["kafka", "new_stream", "stream", "vault_url"]


@pytest.fixture(scope="session")
def kafka():
    with ExitStack() as own:
        yield Kafka(os.environ.get("STREAMER_TEST_BROKERS") or own.enter_context(KafkaServer()).brokers)


@pytest.fixture(scope="session")
def vault_url():
    with ExitStack() as own:
        yield os.environ.get("STREAMER_TEST_REDIS") or own.enter_context(RedisServer()).url


@pytest.fixture
def new_stream(kafka, vault_url, tmp_path):
    """Makes a stream on the shared services, or on the test's own."""
    with ExitStack() as streams:

        def make(kafka=kafka, vault=vault_url):
            stream = Stream(kafka, vault, tmp_path / unique("stream"))
            stream.variables |= {"STREAMER_CORES": "1", "STREAMER_SESSION_SECONDS": "6"}
            return streams.enter_context(closing(stream))

        yield make


@pytest.fixture
def stream(new_stream):
    return new_stream()
