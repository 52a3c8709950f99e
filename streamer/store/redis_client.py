"""Runs scripts on many keys in one round trip, on whichever servers hold them.

The library's own cluster pipeline will not do: a write outlives a failover only if WAIT follows it on the same
connection, and waiting out an outage is the caller's business.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from hashlib import sha1
from typing import Any, TypeVar

import redis
from redis.exceptions import (
    AskError,
    ClusterDownError,
    MasterDownError,
    MovedError,
    NoScriptError,
    TryAgainError,
)

from streamer.errors import ConfigError, StreamerError, Unavailable
from streamer.store.redis_servers import Address, Layout, Servers, info_fields

_KEYS_A_SCRIPT = 2000  # a script blocks every other client while it runs
_REDIRECTIONS = 5
_REPLICA_WAIT_MILLISECONDS = 3000

_FOR_EACH_KEY = """
local function each(key, %s) %s end
local out, at = {}, 1
for i, key in ipairs(KEYS) do
  local last = at + ARGV[at]
  out[i] = each(key, unpack(ARGV, at + 1, last)) or false
  at = last + 1
end
return out
"""

Result = TypeVar("Result")
Argument = bytes | str | int


class Script:
    """The body of a Lua function of `key` and these parameters. It may run twice, if a reply is lost."""

    def __init__(self, parameters: str, body: str) -> None:
        self.source = _FOR_EACH_KEY % (parameters or "_", body)
        self.digest = sha1(self.source.encode(), usedforsecurity=False).hexdigest()


Call = tuple[Script, bytes, *tuple[Argument, ...]]  # with its key and arguments
GET = Script("", "return redis.call('GET', key)")


@dataclass(slots=True, repr=False)
class _Request:
    """Calls of one script on keys of one slot."""

    script: Script
    address: Address
    is_asking: bool = False
    places: list[int] = field(default_factory=list)
    keys: list[bytes] = field(default_factory=list)
    arguments: list[Argument] = field(default_factory=list)

    def commands(self) -> list[tuple[Argument, ...]]:
        command = ("EVALSHA", self.script.digest, len(self.keys), *self.keys, *self.arguments)
        return [("ASKING",), command] if self.is_asking else [command]


class Client:
    """For any number of threads. Raises `Unavailable` or `ConfigError` in place of the library's errors."""

    def __init__(self, url: str) -> None:
        self._servers = Servers(url)

    def layout(self) -> Layout:
        return self._try(self._servers.layout)

    def run(self, calls: Sequence[Call], *, durable: bool = False) -> list[Any]:
        """Each call's result. Durable writes have reached every working replica when this returns."""
        return self._try(lambda: self._run(calls, durable)) if calls else []

    def info(self, section: str) -> list[dict[str, str]]:
        """Of each primary."""
        ask, layout = self._servers.ask, self._servers.layout
        return self._try(
            lambda: [info_fields(ask(primary, "INFO", section)) for primary in layout().primaries]
        )

    def scan(self, prefix: bytes) -> Iterator[list[bytes]]:
        """The keys that start so, a page at a time."""
        layout = self.layout()
        for primary in layout.primaries:
            cursor = None
            while cursor != b"0":
                command = ("SCAN", cursor or 0, "MATCH", prefix + b"*", "COUNT", _KEYS_A_SCRIPT)
                # With no second try: a cursor means nothing to the server that takes over.
                cursor, keys = self._try(self._servers.ask, primary, *command, tries=1)
                yield keys
        self._servers.doubt_layout()
        if [shard[:2] for shard in self.layout().shards] != [shard[:2] for shard in layout.shards]:
            raise Unavailable("Redis failed over or moved slots while it was being read through")

    def close(self) -> None:
        self._servers.disconnect()

    def _try(self, action: Callable[..., Result], *arguments: Any, tries: int = 2) -> Result:
        for _ in range(tries):
            try:
                return action(*arguments)
            except (redis.RedisError, OSError) as error:
                failure, is_slow = _explain(error), isinstance(error, redis.TimeoutError)
            # After a restart the pooled connections are closed, and after a failover they lead to a replica.
            self._servers.disconnect()
            self._servers.doubt_layout()
            if is_slow:
                break
        raise failure  # outside the handler, so that the library's error and its frames are not chained

    def _run(self, calls: Sequence[Call], durable: bool) -> list[Any]:
        layout, results = self._servers.layout(), [None] * len(calls)
        requests = _grouped(calls, layout)
        for round in range(_REDIRECTIONS):
            answered, requests = self._exchange(requests, layout if durable else None, loads=round > 0), []
            for request, reply in answered:
                if isinstance(reply, AskError):  # the slot has moved, or is on its way
                    request.address = reply.host or request.address[0], reply.port
                    request.is_asking = not isinstance(reply, MovedError)
                    if not request.is_asking:
                        self._servers.doubt_layout()
                if isinstance(reply, AskError | NoScriptError):
                    requests.append(request)
                elif isinstance(reply, Exception):
                    raise reply
                else:
                    for place, result in zip(request.places, reply, strict=True):
                        results[place] = result
            if not requests:
                return results
        raise TryAgainError("redirected too often")

    def _exchange(
        self, requests: list[_Request], durable_in: Layout | None, loads: bool
    ) -> list[tuple[_Request, Any]]:
        """Sends to every server before it reads from any."""
        by_server: dict[Address, list[_Request]] = {}
        for request in requests:
            by_server.setdefault(request.address, []).append(request)
        with ExitStack() as stack:
            sent = []
            for address, own in by_server.items():
                connection = stack.enter_context(self._servers.connection(address))
                scripts = {request.script for request in own} if loads else set()
                commands = [("SCRIPT", "LOAD", script.source) for script in scripts] + [
                    *(command for request in own for command in request.commands()),
                    *([("INFO", "replication")] if durable_in else []),
                ]
                connection.send_packed_command(connection.pack_commands(commands))
                sent.append((address, connection, len(scripts)))
            answered = []
            for address, connection, scripts_sent in sent:
                for _ in range(scripts_sent):
                    connection.read_response()
                replies = [(request, _reply(connection, request)) for request in by_server[address]]
                if durable_in:
                    state = info_fields(connection.read_response())
                    if any(not isinstance(reply, Exception) for _, reply in replies):
                        self._await_replicas(connection, state, durable_in.primaries.get(address))
                answered += replies
        return answered

    def _await_replicas(
        self, connection: Any, state: dict[str, str], known: tuple[Address, ...] | None
    ) -> None:
        """Any replica may be the next primary, so each must have what this connection has written."""
        if state.get("role") == "slave":
            raise redis.ReadOnlyError
        online = sum("state=online" in value for value in state.values())
        if online:
            connection.send_command("WAIT", online, _REPLICA_WAIT_MILLISECONDS)
            if connection.read_response() < online:
                raise Unavailable("a replica of Redis does not confirm writes")
        if known is None or online == len(known):
            return
        self._servers.doubt_layout()
        # A deposed primary takes writes until it is told, and then drops them.
        if any(self._has_succeeded(replica, state) for replica in known):
            raise Unavailable("Redis is failing over")

    def _has_succeeded(self, replica: Address, primary_state: dict[str, str]) -> bool:
        try:
            state = info_fields(self._servers.ask(replica, "INFO", "replication"))
        except (redis.ConnectionError, redis.TimeoutError):
            return False
        return state["role"] == "master" and state["master_replid2"] == primary_state["master_replid"]


def _grouped(calls: Sequence[Call], layout: Layout) -> list[_Request]:
    requests: list[_Request] = []
    filling: dict[tuple[Script, int], _Request] = {}
    for place, (script, key, *arguments) in enumerate(calls):
        request = filling.get(group := (script, layout.slot(key)))
        if request is None or len(request.keys) == _KEYS_A_SCRIPT:
            request = filling[group] = _Request(script, layout.primary(group[1]))
            requests.append(request)
        request.places.append(place)
        request.keys.append(key)
        request.arguments += [len(arguments), *arguments]
    return requests


def _reply(connection: Any, request: _Request) -> Any:
    if request.is_asking:
        connection.read_response()
    try:
        return connection.read_response()
    except redis.ResponseError as error:
        return error


def _explain(error: Exception) -> StreamerError:
    """Our own words throughout: the library's may quote a part of the URL."""
    said = str(error)
    if isinstance(error, redis.AuthenticationError) or "password" in said:
        return ConfigError("Redis refused the user name or password in the vault's URL")
    if isinstance(error, redis.exceptions.NoPermissionError) or re.search("can't run this|ACL failure", said):
        return ConfigError("the Redis user lacks a permission: see the list in docs/vault.md")
    if "certificate" in said.lower():
        return ConfigError("TLS with Redis failed on a certificate; check ssl_ca_certs in the vault's URL")
    if re.search("DB index|SELECT is not allowed", said):
        return ConfigError("the vault's URL must name an existing database, which in a cluster is 0")
    if re.search("No such master|unknown command", said):
        return ConfigError(
            "a Sentinel, and only a Sentinel, is redis+sentinel://HOST:PORT/NAME, with a NAME it knows"
        )
    if isinstance(error, MasterDownError):
        return Unavailable("Redis is a replica that has lost its primary")
    if isinstance(error, ClusterDownError | TryAgainError):
        return Unavailable("the Redis cluster is down, or is moving a slot")
    if isinstance(error, redis.BusyLoadingError):
        return Unavailable("Redis is still loading its data")
    if isinstance(error, redis.OutOfMemoryError) or "OOM" in said:
        return Unavailable("Redis is full; raise its maxmemory")
    if isinstance(error, redis.ReadOnlyError) or "READONLY" in said:
        return Unavailable("Redis is a read-only replica")
    if "NOREPLICAS" in said:
        return Unavailable("Redis has fewer replicas than its min-replicas-to-write")
    if "MISCONF" in said:
        return Unavailable("Redis cannot write to its disk")
    if isinstance(error, redis.ResponseError):
        return Unavailable("Redis refused a command; see its log")
    return Unavailable(f"Redis cannot be reached ({type(error).__name__})")
