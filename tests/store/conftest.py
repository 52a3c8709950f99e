import random
import secrets
import subprocess
from contextlib import ExitStack, closing

import pytest

from streamer.store.keys import Key
from streamer.store.vault import open_vault
from testbed.redis_groups import Group, redis_cluster
from testbed.redis_server import RedisServer


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """A lasting vault draws at random, and a test must not depend on its luck."""
    monkeypatch.setattr(secrets, "token_bytes", random.Random(0).randbytes)


@pytest.fixture
def key():
    return Key("a key for the vault's tests")


@pytest.fixture(scope="session")
def shared_redis():
    with RedisServer() as server:
        yield Group(server.url, [server], [], [])


@pytest.fixture(scope="session")
def shared_cluster():
    with redis_cluster() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def kind(request):
    return request.param


@pytest.fixture
def group(request, kind):
    """The servers, emptied; none for SQLite."""
    if kind == "sqlite":
        return None
    group = request.getfixturevalue(f"shared_{kind}")
    for server in group.primaries:
        server.ask("FLUSHALL")
    return group


@pytest.fixture
def location(group, tmp_path):
    """An empty place for a lasting vault, of each kind in turn."""
    return group.url if group else str(tmp_path / "vault.db")


@pytest.fixture
def stored_bytes(group, tmp_path):
    """All that the store holds; for SQLite, all that is on disk."""

    def read():
        if not group:
            # By another process: to close the file here would drop SQLite's locks on it.
            return subprocess.check_output(["cat", *tmp_path.glob("vault.db*")])
        parts = []
        for server in group.primaries:
            for name in server.ask("KEYS", "*"):
                is_hash = server.ask("TYPE", name) == b"hash"
                parts += [name, *(server.ask("HGETALL", name) if is_hash else [server.ask("GET", name)])]
        return b"\n".join(parts)

    return read


@pytest.fixture
def opened(key):
    """`open_vault`, with the tests' key by default, and closed afterwards."""
    with ExitStack() as stack:
        yield lambda location, key=key, **options: stack.enter_context(
            closing(open_vault(location, key, **options))
        )
