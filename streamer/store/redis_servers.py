"""The servers that a Redis URL leads to: one alone, the primary that Sentinels name, or a cluster's shards."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple
from urllib.parse import unquote

import redis
from redis.connection import parse_url
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from streamer.errors import ConfigError

_URL = re.compile(r"(rediss?)(\+sentinel|)://([^/?#]*@|)([^/?#]*)([^?#]*)(.*)", re.DOTALL)
_SETTINGS = {"socket_connect_timeout": 2, "socket_timeout": 5, "protocol": 2}
_SENTINEL_PORT = 26379

Address = tuple[str, int]  # for a Unix socket, ("", 0)


class Shard(NamedTuple):
    last_slot: int
    primary: Address
    replicas: tuple[Address, ...] | None = None  # the working ones, if a Sentinel or the cluster names them


class Layout(NamedTuple):
    shards: list[Shard]  # in the order of their slots
    is_cluster: bool = False

    def slot(self, key: bytes) -> int:
        """One script may take keys of one slot."""
        return key_slot(key) if self.is_cluster else 0

    def primary(self, slot: int) -> Address:
        return self.shards[bisect_left(self.shards, (slot,)) % len(self.shards)].primary

    @property
    def primaries(self) -> dict[Address, tuple[Address, ...] | None]:
        """Each with its replicas."""
        return {shard.primary: shard.replicas for shard in self.shards}


class Servers:
    """Connects at first use, for any number of threads."""

    def __init__(self, url: str) -> None:
        self._pools: dict[tuple[Address, bool], redis.ConnectionPool] = {}
        self._layout: Layout | None = None
        with suppress(ValueError, TypeError, redis.RedisError):  # their messages quote parts of the URL
            self._parse(url)
            pool = self._pool(self._seeds[0], False)
            pool.connection_class(**pool.connection_kwargs)  # finds unknown options without connecting
            return
        raise ConfigError(
            "the vault's URL is not a valid Redis URL; percent-encode any symbols in its password. "
            "For Sentinel it is redis+sentinel://HOST:PORT,HOST:PORT/NAME"
        )

    def _parse(self, url: str) -> None:
        self._service, urls, port = "", [url], 6379
        if parts := _URL.fullmatch(url):
            scheme, sentinel, user, hosts, path, query = parts.groups()
            if sentinel:
                name, _, database = path.removeprefix("/").partition("/")
                self._service, path, port = unquote(name), f"/{database}", _SENTINEL_PORT
                if not name:
                    raise ValueError
            urls = [f"{scheme}://{user}{host}{path}{query}" for host in hosts.split(",")]
        parsed: list[dict[str, Any]] = [parse_url(each) for each in urls]  # type: ignore[no-untyped-call]
        self._seeds = [
            (each.pop("host", "localhost"), each.pop("port", port)) if parts else ("", 0) for each in parsed
        ]
        self._guides = self._seeds  # whom to ask for the layout, the last to answer first
        self._options = (
            _SETTINGS | ({"ssl_check_hostname": True} if url.startswith("rediss") else {}) | parsed[0]
        )
        login = {name: self._options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
        self._sentinel_options = self._options | login | {"db": 0}

    def layout(self) -> Layout:
        layout = self._layout = self._layout or self._discover()
        return layout

    def doubt_layout(self) -> None:
        self._layout = None

    @contextmanager
    def connection(self, address: Address, is_sentinel: bool = False) -> Iterator[Any]:
        pool = self._pool(address, is_sentinel)
        connection: Any = pool.get_connection()
        try:
            yield connection
        except BaseException:
            connection.disconnect()  # it may have replies unread
            raise
        finally:
            pool.release(connection)

    def ask(self, address: Address, *command: str | bytes | int, is_sentinel: bool = False) -> Any:
        with self.connection(address, is_sentinel) as connection:
            connection.send_command(*command)
            return connection.read_response()

    def disconnect(self) -> None:
        """Closes the connections that are not in use."""
        for pool in list(self._pools.values()):
            pool.disconnect(inuse_connections=False)

    def _pool(self, address: Address, is_sentinel: bool) -> redis.ConnectionPool:
        if (address, is_sentinel) not in self._pools:
            options: dict[str, Any] = self._sentinel_options if is_sentinel else self._options
            place: dict[str, Any] = {"host": address[0], "port": address[1]} if address[0] else {}
            pool = redis.ConnectionPool(**{"max_connections": 2**31, **options, **place})
            self._pools.setdefault((address, is_sentinel), pool)
        return self._pools[address, is_sentinel]

    def _discover(self) -> Layout:
        failures = []
        for guide in self._guides:
            try:
                layout = self._ask_sentinel(guide) if self._service else self._ask_server(guide)
            except (redis.RedisError, OSError) as error:
                failures.append(error)
                continue
            nodes = [node for shard in layout.shards for node in (shard.primary, *(shard.replicas or ()))]
            self._guides = list(dict.fromkeys([guide, *self._seeds, *(nodes if layout.is_cluster else ())]))
            return layout
        raise failures[0]

    def _ask_server(self, guide: Address) -> Layout:
        if info_fields(self.ask(guide, "INFO", "cluster")).get("cluster_enabled") != "1":
            if len(self._seeds) > 1:
                raise ConfigError("the vault's URL names several hosts, but they are not a Redis Cluster")
            return Layout([Shard(REDIS_CLUSTER_HASH_SLOTS, guide)])
        shards = []
        for _, last_slot, *nodes in self.ask(guide, "CLUSTER", "SLOTS"):
            primary, *replicas = [(host.decode() if host else guide[0], port) for host, port, *_ in nodes]
            shards.append(Shard(last_slot, primary, tuple(replicas)))
        if not shards:
            raise redis.exceptions.ClusterDownError("no slots")
        return Layout(sorted(shards), is_cluster=True)

    def _ask_sentinel(self, guide: Address) -> Layout:
        # The replicas first: if a failover comes between the two questions, the primary must not be the older news.
        listed = self.ask(guide, "SENTINEL", "REPLICAS", self._service, is_sentinel=True)
        host, port = self.ask(guide, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", self._service, is_sentinel=True)
        primary = host.decode(), int(port)
        described = [dict(zip(fields[::2], fields[1::2], strict=True)) for fields in listed]
        replicas = {
            (each[b"ip"].decode(), int(each[b"port"])) for each in described if b"down" not in each[b"flags"]
        }
        return Layout([Shard(REDIS_CLUSTER_HASH_SLOTS, primary, tuple(replicas - {primary}))])


def info_fields(info: bytes) -> dict[str, str]:
    return dict(re.findall(r"^(\w+):(.*?)\r?$", info.decode(errors="replace"), re.MULTILINE))
