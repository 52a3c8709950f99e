"""Connecting to Redis, and saying in our own words why a command failed."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from streamer.errors import ConfigError, StreamerError, Unavailable

_CONNECT_SECONDS = 2
_ANSWER_SECONDS = 5


def connect(url: str) -> redis.Redis:
    """A client for any number of threads. It connects at first use; make each use through `call`."""
    settings: dict[str, Any] = {
        "socket_timeout": _ANSWER_SECONDS,
        "socket_connect_timeout": _CONNECT_SECONDS,
        # Once more, on a new connection: a restart closes the pooled one, and after a failover it leads to
        # a replica, whose refusals differ by version. Waiting is the caller's business.
        "retry": Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError, redis.ResponseError)),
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


def call(function: Callable[..., Any], *arguments: Any) -> Any:
    """Raises `Unavailable` or `ConfigError` in place of the client's errors."""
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
        return ConfigError("the Redis user lacks a permission: see the list in docs/vault.md")
    if "certificate" in said.lower():
        return ConfigError("TLS with Redis failed on a certificate; check ssl_ca_certs in the vault's URL")
    if isinstance(error, redis.exceptions.MasterDownError):  # which the client files under cluster errors
        return Unavailable("Redis is a replica that has lost its primary")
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
