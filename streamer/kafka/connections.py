"""Connections to the brokers, on which a frozen broker fails as quickly as a dead one.

Left alone, aiokafka waits out its whole time-out for each request to such a broker, and meanwhile opens no
connection to any other. That time-out cannot be short, since joining a group may take as long.
"""

import asyncio
import base64
import json
import logging
import time
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from aiokafka.conn import AIOKafkaConnection, CloseReason, OAuthAuthenticator
from aiokafka.errors import KafkaConnectionError, KafkaError, SaslAuthenticationFailed
from aiokafka.protocol.admin import ApiVersionRequest

log = logging.getLogger(__name__)

_PING_INTERVAL_SECONDS = 1
_SILENCE_SECONDS = 5
_PING_OPTIONS = {"request_timeout_ms": 60_000, "max_idle_ms": None, "on_close": None}


class TokenRefused(SaslAuthenticationFailed):  # type: ignore[misc]
    pass


class TokenExpired(TokenRefused):
    pass


class _TokenLogin(OAuthAuthenticator):  # type: ignore[misc]
    async def step(self, payload: bytes | None) -> Any:
        # A broker refuses a token with a challenge (RFC 7628, 3.2.2), which aiokafka takes for a welcome.
        if payload:
            expired = _has_expired(await self._sasl_oauth_token_provider.token())
            raise TokenExpired if expired else TokenRefused
        return await super().step(payload)


def _has_expired(token: str) -> bool:
    with suppress(ValueError, LookupError, TypeError):  # it need not be a JWT
        claims = json.loads(base64.urlsafe_b64decode(token.split(".")[1] + "=="))
        return bool(claims["exp"] < time.time())
    return False


class _Connection(AIOKafkaConnection):  # type: ignore[misc]
    def authenticator_oauth(self) -> _TokenLogin:
        return _TokenLogin(sasl_oauth_token_provider=self._sasl_oauth_token_provider)

    def abort(self) -> None:
        """Fails its requests at once, and does not wait for the peer to take what is unsent."""
        if self._writer:
            self._writer.transport.abort()
            self.close(reason=CloseReason.CONNECTION_TIMEOUT)


_Address = tuple[asyncio.AbstractEventLoop, str, int]


class _Broker:
    """Pings one broker while any client is connected to it. While it is silent, every connection fails."""

    def __init__(self, address: _Address, options: dict[str, Any]) -> None:
        self._host, self._port = address[1:]
        self._silent = False
        self._connections: WeakSet[_Connection] = WeakSet()
        self._attempts: set[asyncio.Timeout] = set()
        self._pinging = asyncio.create_task(self._ping(address, options | _PING_OPTIONS))

    async def connect(self, options: dict[str, Any]) -> _Connection:
        if self._silent:
            await asyncio.sleep(0)  # as a refused connection would, so that no retry loop spins
            raise KafkaConnectionError(f"{self._host}:{self._port} does not answer")
        connection = _Connection(self._host, self._port, **options)
        self._connections.add(connection)
        async with asyncio.timeout(None) as attempt:
            self._attempts.add(attempt)
            try:
                await connection.connect()
            finally:
                self._attempts.remove(attempt)
        return connection

    async def _ping(self, address: _Address, options: dict[str, Any]) -> None:
        loop = asyncio.get_running_loop()
        link = _Connection(self._host, self._port, **options)
        allowed: float = _SILENCE_SECONDS
        try:
            await asyncio.sleep(_PING_INTERVAL_SECONDS)
            while self._attempts or any(connection.connected() for connection in self._connections):
                started, alarm = loop.time(), loop.call_later(allowed, self._disconnect)
                try:
                    await (link.send(ApiVersionRequest()) if link.connected() else link.connect())
                    # A broker that is merely slow must not be cut off again and again.
                    allowed = max(_SILENCE_SECONDS, 3 * (loop.time() - started))
                except (OSError, KafkaError):
                    link.abort()
                    link = _Connection(self._host, self._port, **options)
                finally:
                    alarm.cancel()
                self._silent = False
                await asyncio.sleep(_PING_INTERVAL_SECONDS)
        finally:
            del _brokers[address]
            link.abort()

    def _disconnect(self) -> None:
        log.warning("a broker does not answer", extra={"host": self._host, "port": self._port})
        self._silent = True
        for attempt in self._attempts:
            attempt.reschedule(0)
        for connection in list(self._connections):
            connection.abort()


_brokers: dict[_Address, _Broker] = {}


async def connect(host: str, port: int, **options: Any) -> AIOKafkaConnection:
    """In the place of aiokafka's `create_conn`."""
    address = (asyncio.get_running_loop(), host, port)
    if address not in _brokers:
        _brokers[address] = _Broker(address, options)
    return await _brokers[address].connect(options)
