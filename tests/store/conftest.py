from contextlib import ExitStack, closing

import pytest
import redis

from streamer.store.keys import Key
from streamer.store.vault import open_vault
from testbed.redis_server import RedisServer


@pytest.fixture
def key():
    return Key("a key for the vault's tests")


@pytest.fixture(scope="module")
def shared_redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(params=["sqlite", "redis"])
def location(request, tmp_path):
    """An empty place for a lasting vault, of each kind in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "vault.db")
    url = request.getfixturevalue("shared_redis").url
    with redis.Redis.from_url(url) as client:
        client.flushall()
    return url


@pytest.fixture
def opened(key):
    """`open_vault`, with the tests' key by default, and closed afterwards."""
    with ExitStack() as stack:
        yield lambda location, key=key, **options: stack.enter_context(
            closing(open_vault(location, key, **options))
        )
