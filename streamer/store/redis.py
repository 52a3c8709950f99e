"""The shared vault. Each batch is one script, so one round trip, and atomic."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from streamer.errors import ConfigError, StreamerError, Unavailable
from streamer.store.contract import Claim, check_header, new_header
from streamer.store.keys import Key

_CONNECT_SECONDS = 2
_ANSWER_SECONDS = 5
_ITEMS_A_SCRIPT = 5000  # a script blocks every other client while it runs

# An entity is two strings: e<fingerprint> holds the mark's length, the mark and the surrogate, and
# m<mark> says that the surrogate is taken. Every script first makes sure that this is still our vault.
_PRELUDE = """
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return redis.error_reply('EMPTIED vault') end
local prefix, expiry, out = ARGV[2], tonumber(ARGV[3]), {}
local function split(entry)
  local size = string.byte(entry)
  return string.sub(entry, 2, size + 1), string.sub(entry, size + 2)
end
local function put(name, value)
  if expiry > 0 then redis.call('SET', name, value, 'EX', expiry) else redis.call('SET', name, value) end
end
"""
_LOOKUP = """
for i = 4, #ARGV do
  local name = prefix .. 'e' .. ARGV[i]
  local entry = redis.call('GET', name)
  out[i - 3] = false
  if entry then
    local mark, surrogate = split(entry)
    out[i - 3] = surrogate
    if expiry > 0 then
      redis.call('EXPIRE', name, expiry)
      if mark ~= '' then redis.call('EXPIRE', prefix .. 'm' .. mark, expiry) end
    end
  end
end
return out
"""
# A full Redis refuses a script's first write or none, so no claim is ever half made.
_CLAIM = """
for i = 4, #ARGV, 3 do
  local name, surrogate, mark = prefix .. 'e' .. ARGV[i], ARGV[i + 1], ARGV[i + 2]
  local entry = redis.call('GET', name)
  if entry then
    surrogate = select(2, split(entry))
  elseif mark ~= '' and redis.call('EXISTS', prefix .. 'm' .. mark) == 1 then
    surrogate = false
  else
    put(name, string.char(#mark) .. mark .. surrogate)
    if mark ~= '' then put(prefix .. 'm' .. mark, 1) end
  end
  out[#out + 1] = surrogate
end
return out
"""
_PROBE = "redis.call('SET', KEYS[1], ARGV[1]) return out"


class RedisVault:
    def __init__(self, url: str, key: Key, namespace: str, expiry_seconds: int | None, create: bool) -> None:
        self.namespace = namespace
        self.expiry_seconds = expiry_seconds
        self._prefix = f"streamer:{namespace}:"
        self._client = _client(url)
        self._lookup, self._claim, self._probe = (
            self._client.register_script(_PRELUDE + script) for script in (_LOOKUP, _CLAIM, _PROBE)
        )
        try:
            self._refuse_eviction()
            self._header = _call(self._enter, key, create).decode(errors="replace")
            check_header(self._header, key)
        except BaseException:
            self.close()
            raise

    def lookup(self, fingerprints: Sequence[bytes]) -> list[str | None]:
        return self._run(self._lookup, [(fingerprint,) for fingerprint in fingerprints])

    def claim(self, claims: Sequence[Claim]) -> list[str | None]:
        return self._run(self._claim, [(entity, text, mark or b"") for entity, text, mark in claims])

    def add_stock(self, shelf: str, value: str) -> None:
        _call(self._client.sadd, self._shelf(shelf), value)

    def take_stock(self, wanted: Mapping[str, int]) -> dict[str, list[str]]:
        pipeline = self._client.pipeline(transaction=False)
        for shelf, count in wanted.items():
            pipeline.spop(self._shelf(shelf), count)
        answers = zip(wanted, _call(pipeline.execute), strict=True)
        return {shelf: [value.decode() for value in values] for shelf, values in answers}

    def stock_size(self, shelf: str) -> int:
        return int(_call(self._client.scard, self._shelf(shelf)))

    def ping(self) -> None:
        self._refuse_eviction()
        self._run(self._probe, [()])

    def close(self) -> None:
        self._client.close()

    def _shelf(self, shelf: str) -> str:
        return f"{self._prefix}stock:{shelf}"

    def _enter(self, key: Key, create: bool) -> Any:
        name = self._prefix + "header"
        if create and not self._client.exists(name):  # asked first, so that a full Redis still opens
            self._client.set(name, new_header(key), nx=True)
        return self._client.get(name) or b""

    def _refuse_eviction(self) -> None:
        # INFO, because hosted services often forbid CONFIG.
        policy = _call(self._client.info, "memory").get("maxmemory_policy", "")
        if policy.startswith("allkeys") or (policy.startswith("volatile") and self.expiry_seconds):
            raise ConfigError(
                f"Redis may evict the vault's keys (maxmemory-policy {policy}), which would give people new "
                "surrogates. Set maxmemory-policy to noeviction."
            )

    def _run(self, script: Callable[..., Any], items: Sequence[tuple[bytes | str, ...]]) -> list[str | None]:
        answers = []
        for start in range(0, len(items), _ITEMS_A_SCRIPT):
            arguments = [part for item in items[start : start + _ITEMS_A_SCRIPT] for part in item]
            head = [self._header, self._prefix, self.expiry_seconds or 0]
            answers += _call(script, [self._prefix + "header"], head + arguments)
        return [answer.decode() if answer else None for answer in answers]


def _client(url: str) -> redis.Redis:
    settings: dict[str, Any] = {
        "socket_timeout": _ANSWER_SECONDS,
        "socket_connect_timeout": _CONNECT_SECONDS,
        # Once more, for a pooled connection that a restart has closed. Waiting is the caller's business.
        "retry": Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,)),
        "protocol": 2,
    }
    if url.startswith("rediss:"):
        settings["ssl_check_hostname"] = True
    with suppress(ValueError, TypeError, redis.RedisError):  # their messages quote parts of the URL
        client = redis.Redis.from_url(url, **settings)
        pool = client.connection_pool
        pool.connection_class(**pool.connection_kwargs)  # finds unknown options without connecting
        return client
    raise ConfigError("the vault's URL is not a valid Redis URL; percent-encode any symbols in its password")


def _call(function: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return function(*arguments)
    except (redis.RedisError, OSError) as error:
        failure = _explain(error)
    raise failure  # outside the handler, so that the client's error and its frames are not chained


def _explain(error: Exception) -> StreamerError:
    """Our own words throughout: the client's may quote a part of the URL."""
    said = str(error)
    if "EMPTIED" in said:
        return ConfigError(
            "the vault in Redis was emptied or replaced while in use. Restore it from its backup, or start "
            "again to accept that people may get new surrogates."
        )
    if isinstance(error, redis.AuthenticationError) or "password" in said:
        return ConfigError("Redis refused the user name or password in the vault's URL")
    if isinstance(error, redis.exceptions.NoPermissionError) or re.search("can't run this|ACL failure", said):
        return ConfigError("the Redis user lacks a permission: it needs INFO, scripts, and keys streamer:*")
    if "certificate" in said.lower():
        return ConfigError("TLS with Redis failed on a certificate; check ssl_ca_certs in the vault's URL")
    if isinstance(error, redis.exceptions.ClusterError | redis.exceptions.AskError) or "DB index" in said:
        return ConfigError("the vault's URL must name an existing database of a Redis that is not a cluster")
    if isinstance(error, redis.BusyLoadingError):
        return Unavailable("Redis is still loading its data")
    if isinstance(error, redis.OutOfMemoryError) or "OOM" in said:
        return Unavailable("Redis is full; raise its maxmemory")
    if isinstance(error, redis.ReadOnlyError) or "READONLY" in said:
        return Unavailable("Redis is a read-only replica")
    if "MISCONF" in said:
        return Unavailable("Redis cannot write to its disk")
    if isinstance(error, redis.ResponseError):
        return Unavailable("Redis refused a command; see its log")
    return Unavailable(f"Redis cannot be reached ({type(error).__name__})")
