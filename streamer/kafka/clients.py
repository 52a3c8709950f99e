"""Connecting to the brokers, and saying why that failed."""

import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from aiokafka.abc import AbstractTokenProvider
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.conn import collect_hosts, create_conn
from aiokafka.errors import BrokerResponseError, KafkaConnectionError, KafkaError
from aiokafka.helpers import create_ssl_context

from streamer.errors import ConfigError, Unavailable
from streamer.kafka.settings import Connection

_ADMIN_TIMEOUT_MS = 15_000


class _TokenFile(AbstractTokenProvider):  # type: ignore[misc]
    """Read for each new connection, so whatever renews the token only has to rewrite the file."""

    def __init__(self, path: Path) -> None:
        self._path = path

    async def token(self) -> str:
        return self._path.read_text(encoding="utf-8").strip()


def client_options(connection: Connection) -> dict[str, Any]:
    """Keyword arguments that every aiokafka client takes. They hold credentials: never print them."""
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
        "sasl_oauth_token_provider": _TokenFile(token_file) if token_file else None,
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
        raise ConfigError(
            f"cannot load the TLS files ({error.strerror}). They must be PEM; "
            "an encrypted key needs STREAMER_TLS_KEY_PASSWORD"
        ) from None
    return context


@asynccontextmanager
async def admin_client(connection: Connection) -> AsyncIterator[AIOKafkaAdminClient]:
    admin = AIOKafkaAdminClient(**client_options(connection), request_timeout_ms=_ADMIN_TIMEOUT_MS)
    try:
        try:
            await admin.start()
        except KafkaConnectionError:
            raise await _diagnose(connection) from None
        yield admin
    except KafkaError as error:
        raise Unavailable(f"a request to the brokers failed ({type(error).__name__})") from None
    finally:
        await admin.close()


async def _diagnose(connection: Connection) -> ConfigError | Unavailable:
    """The client hides why it could not connect, so try one broker directly."""
    host, port, _ = collect_hosts(connection.addresses, randomize=False)[0]
    broker = f"the broker at {host}:{port}"
    try:
        link = await create_conn(host, port, request_timeout_ms=5000, **_connection_options(connection))
    except ssl.SSLCertVerificationError as error:
        return ConfigError(
            f"{broker} has a certificate that is not trusted ({error.verify_message}): see --tls-ca-file"
        )
    except BrokerResponseError as error:
        return ConfigError(f"{broker} refused the login ({type(error).__name__}): check the SASL settings")
    except (OSError, KafkaError) as error:
        return Unavailable(
            f"cannot talk to {broker} ({type(error).__name__}): check --brokers, that the listener "
            f"speaks {connection.protocol}, and whether it wants a client certificate"
        )
    link.close()
    return Unavailable(f"{broker} gave no metadata: check whether its listener wants SASL")
