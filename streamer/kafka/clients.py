"""Connecting to the brokers, and saying why that failed."""

import asyncio
import ssl
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from aiokafka.abc import AbstractTokenProvider
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.conn import collect_hosts
from aiokafka.errors import BrokerResponseError, KafkaConnectionError, KafkaError, KafkaTimeoutError
from aiokafka.helpers import create_ssl_context

from streamer.errors import ConfigError, StreamerError, Unavailable
from streamer.kafka.connections import TokenExpired, TokenRefused, connect
from streamer.kafka.patches import patch_aiokafka
from streamer.kafka.settings import Connection

_ADMIN_SECONDS = 15


class Unreachable(Unavailable):
    """A broker did not answer, as opposed to turning us away."""


def is_transient(error: BaseException | None) -> bool:
    """aiokafka wraps some errors that it could have retried in one that it cannot."""
    return isinstance(error, KafkaError) and (
        error.retriable or isinstance(error, KafkaTimeoutError) or is_transient(error.__cause__)
    )


class _TokenFile(AbstractTokenProvider):  # type: ignore[misc]
    """Read for each new connection, so whatever renews the token only has to rewrite the file."""

    def __init__(self, path: Path, extensions: dict[str, str]) -> None:
        self._path = path
        self._extensions = extensions

    async def token(self) -> str:
        return self._path.read_text(encoding="utf-8").strip()

    def extensions(self) -> dict[str, str]:
        return self._extensions


def client_options(connection: Connection) -> dict[str, Any]:
    """Keyword arguments that every aiokafka client takes. They hold credentials: never print them."""
    patch_aiokafka()
    return {"bootstrap_servers": connection.addresses, **_connection_options(connection)}


def _connection_options(connection: Connection) -> dict[str, Any]:
    token_file = connection.sasl_token_file
    return {
        "client_id": "streamer",
        "security_protocol": connection.protocol,
        "ssl_context": _tls_context(connection) if connection.uses_tls else None,
        "sasl_mechanism": connection.sasl_mechanism or "PLAIN",
        "sasl_plain_username": connection.sasl_username,
        "sasl_plain_password": connection.sasl_password,
        "sasl_oauth_token_provider": _TokenFile(token_file, connection.extensions) if token_file else None,
    }


def _tls_context(connection: Connection) -> ssl.SSLContext:
    try:
        context: ssl.SSLContext = create_ssl_context(
            cafile=connection.tls_ca_file,
            certfile=connection.tls_cert_file,
            keyfile=connection.tls_key_file,
            password=connection.tls_key_password,  # never None, or OpenSSL would prompt for one
        )
    except OSError as error:
        advice = "They must be PEM; an encrypted key needs STREAMER_TLS_KEY_PASSWORD"
        raise connection.named(
            ConfigError(f"cannot load the TLS files ({error.strerror}). {advice}")
        ) from None
    return context


class _Admin(AIOKafkaAdminClient):  # type: ignore[misc]
    """aiokafka asks one broker, once, though the metadata lists a dead one for some seconds."""

    async def _send_request(self, request: Any, node_id: int | None = None) -> Any:
        return await self._retry(partial(super()._send_request, request, node_id))

    async def _send_to_controller(self, request: Any) -> Any:
        return await self._retry(partial(super()._send_to_controller, request))

    async def _send_request_to_node(self, node_id: int, request: Any) -> Any:
        return await self._client.send(node_id, request)

    async def _retry(self, send: Callable[[], Awaitable[Any]]) -> Any:
        deadline = time.monotonic() + _ADMIN_SECONDS
        while True:
            try:
                return await send()
            except KafkaError as error:
                if not is_transient(error) or time.monotonic() > deadline:
                    raise
            await asyncio.sleep(0.1)
            await self._client.force_metadata_update()


@asynccontextmanager
async def admin_client(connection: Connection) -> AsyncIterator[AIOKafkaAdminClient]:
    admin = _Admin(**client_options(connection), request_timeout_ms=_ADMIN_SECONDS * 1000)
    try:
        try:
            await admin.start()
        except KafkaConnectionError:
            no_metadata = Unavailable("the brokers gave no metadata: check whether their listener wants SASL")
            raise await diagnose(connection) or no_metadata from None
        yield admin
    except KafkaError as error:
        raise Unavailable(f"a request to the brokers failed ({type(error).__name__})") from None
    finally:
        await admin.close()


class Admins(NamedTuple):
    source: AIOKafkaAdminClient
    target: AIOKafkaAdminClient  # the very same, unless clean topics are on a second cluster


@asynccontextmanager
async def admin_clients(connection: Connection, target: Connection | None) -> AsyncIterator[Admins]:
    async with (
        admin_client(connection) as source,
        admin_client(target) if target else nullcontext(source) as other,
    ):
        yield Admins(source, other)


async def diagnose(connection: Connection) -> StreamerError | None:
    """Why no broker lets us in, if none does. The clients hide that."""
    hosts = collect_hosts(connection.addresses, randomize=False)
    problems = await asyncio.gather(*(_try_broker(connection, host, port) for host, port, _ in hosts))
    problem = min(problems, key=lambda problem: (problem is not None, isinstance(problem, Unreachable)))
    return problem and connection.named(problem)


async def _try_broker(connection: Connection, host: str, port: int) -> StreamerError | None:
    broker = f"the broker at {host}:{port}"
    try:
        link = await connect(host, port, request_timeout_ms=5000, **_connection_options(connection))
    except ssl.SSLCertVerificationError as error:
        return ConfigError(
            f"{broker} has a certificate that is not trusted ({error.verify_message}): see --tls-ca-file"
        )
    # A running worker waits for the file to be renewed.
    except TokenExpired:
        return Unavailable("the token in --sasl-token-file has expired")
    except TokenRefused:
        return Unavailable(f"{broker} refused the token in --sasl-token-file, or the --sasl-extensions")
    except BrokerResponseError as error:
        return ConfigError(f"{broker} refused the login ({type(error).__name__}): check the SASL settings")
    except (OSError, KafkaError) as error:
        return Unreachable(
            f"cannot talk to {broker} ({type(error).__name__}): check --brokers, that the listener "
            f"speaks {connection.protocol}, and whether it wants a client certificate"
        )
    link.close()
    return None
