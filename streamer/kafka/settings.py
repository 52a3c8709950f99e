"""How to reach the brokers, and how the worker behaves. Each field is an option, and its docstring the help."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal, TypeVar
from urllib.parse import urlsplit

from cyclopts import Parameter, validators

from streamer.errors import ConfigError, StreamerError

SecurityProtocol = Literal["PLAINTEXT", "SSL", "SASL_SSL", "SASL_PLAINTEXT"]
SaslMechanism = Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", "OAUTHBEARER"]
Compression = Literal["none", "gzip", "snappy", "lz4", "zstd"]
KeyTreatment = Literal["scan", "token", "keep"]

_Error = TypeVar("_Error", bound=StreamerError)

DEFAULT_BROKERS = "127.0.0.1:9092"
DEFAULT_HTTP_PORT = 9464
_URL = re.compile(r"https?://(?:[\w.-]+|\[[0-9a-fA-F:.]+\])(?::\d{1,5})?(?:/[^?#]*)?")
_EXTENSION = re.compile(r"(?!auth=)[A-Za-z]+=[ -~]+")  # RFC 7628, 3.1


_File = Annotated[Path | None, Parameter(validator=validators.Path(exists=True, dir_okay=False))]
_Secret = Annotated[str, Parameter(parse=False)]  # never an option: anyone can read a process's arguments


def _within(least: float, most: float | None = None) -> Parameter:
    return Parameter(validator=validators.Number(gte=least, lte=most))


def secret(variable: str) -> str:
    if path := os.environ.get(f"{variable}_FILE"):
        try:
            return Path(path).read_text(encoding="utf-8").rstrip("\r\n")
        except (OSError, UnicodeError) as error:
            raise ConfigError(f"cannot read {variable}_FILE ({type(error).__name__})") from None
    return os.environ.get(variable, "")


@dataclass(frozen=True, kw_only=True)
class Connection:
    brokers: str = ""  # empty when the user named none
    """host:port, comma-separated. Default: 127.0.0.1:9092."""
    security_protocol: SecurityProtocol | None = None
    """Default: SASL_SSL with a mechanism, SSL with TLS files, else PLAINTEXT."""
    tls_ca_file: _File = None
    """Trust this CA instead of the system's."""
    tls_cert_file: _File = None
    """Client certificate for mutual TLS."""
    tls_key_file: _File = None
    """Its key; a password comes from STREAMER_TLS_KEY_PASSWORD."""
    tls_key_password: _Secret = field(default_factory=lambda: secret("STREAMER_TLS_KEY_PASSWORD"), repr=False)
    sasl_mechanism: SaslMechanism | None = None
    """How to log in."""
    sasl_username: str = field(default="", repr=False)
    """Its password comes from STREAMER_SASL_PASSWORD or …_FILE."""
    sasl_password: _Secret = field(default_factory=lambda: secret("STREAMER_SASL_PASSWORD"), repr=False)
    sasl_token_file: _File = None
    """The OAUTHBEARER token, read at each connection."""
    sasl_extensions: str = ""
    """For OAUTHBEARER: name=value, comma-separated."""

    def __post_init__(self) -> None:
        try:
            self._check()
        except ConfigError as error:
            raise self.named(error) from None

    def named(self, error: _Error) -> _Error:
        """The error, with the names that this connection's options have."""
        return error

    def _check(self) -> None:
        if self._has_tls_files and not self.uses_tls:
            raise ConfigError(f"TLS files were given, but --security-protocol {self.protocol} has no TLS")
        if self.tls_key_file and not self.tls_cert_file:
            raise ConfigError("--tls-key-file needs --tls-cert-file")
        if self.extensions and self.sasl_mechanism != "OAUTHBEARER":
            raise ConfigError("--sasl-extensions needs --sasl-mechanism OAUTHBEARER")
        if self.sasl_mechanism is None:
            if self.protocol.startswith("SASL") or self.sasl_username or self.sasl_token_file:
                raise ConfigError("SASL needs --sasl-mechanism")
        elif not self.protocol.startswith("SASL"):
            raise ConfigError(
                f"--sasl-mechanism was given, but --security-protocol {self.protocol} has no SASL"
            )
        elif self.sasl_mechanism == "OAUTHBEARER":
            if not self.sasl_token_file:
                raise ConfigError("OAUTHBEARER needs --sasl-token-file")
        elif not (self.sasl_username and self.sasl_password):
            raise ConfigError(
                f"{self.sasl_mechanism} needs --sasl-username, "
                "and STREAMER_SASL_PASSWORD or STREAMER_SASL_PASSWORD_FILE"
            )

    @property
    def addresses(self) -> list[str]:
        return (self.brokers or DEFAULT_BROKERS).replace(",", " ").split()

    @property
    def extensions(self) -> dict[str, str]:
        pairs = [pair.strip() for pair in self.sasl_extensions.split(",") if pair.strip()]
        if not all(map(_EXTENSION.fullmatch, pairs)):
            raise ConfigError("--sasl-extensions takes name=value pairs, comma-separated; a name is letters")
        return dict(pair.split("=", 1) for pair in pairs)

    @property
    def protocol(self) -> SecurityProtocol:
        """Credentials travel without TLS only if the user asks for that by name."""
        if self.security_protocol:
            return self.security_protocol
        if self.sasl_mechanism:
            return "SASL_SSL"
        return "SSL" if self._has_tls_files else "PLAINTEXT"

    @property
    def uses_tls(self) -> bool:
        return self.protocol.endswith("SSL")

    @property
    def _has_tls_files(self) -> bool:
        return bool(self.tls_ca_file or self.tls_cert_file)


@dataclass(frozen=True, kw_only=True)
class TargetConnection(Connection):
    brokers: str = ""
    """Write the clean topics to this other cluster, at least once."""
    tls_key_file: _File = None
    """Its key; a password comes from STREAMER_TARGET_TLS_KEY_PASSWORD."""
    tls_key_password: _Secret = field(
        default_factory=lambda: secret("STREAMER_TARGET_TLS_KEY_PASSWORD"), repr=False
    )
    sasl_username: str = field(default="", repr=False)
    """Its password comes from STREAMER_TARGET_SASL_PASSWORD or …_FILE."""
    sasl_password: _Secret = field(
        default_factory=lambda: secret("STREAMER_TARGET_SASL_PASSWORD"), repr=False
    )

    def named(self, error: _Error) -> _Error:
        return type(error)(str(error).replace("--", "--target-").replace("STREAMER_", "STREAMER_TARGET_"))

    def _check(self) -> None:
        if not self.brokers and self.protocol != "PLAINTEXT":
            raise ConfigError("a login for a second cluster was given, but no --brokers")
        super()._check()


@dataclass(frozen=True, kw_only=True)
class FormatSettings:
    value_format: list[str] | None = None
    """auto, otlp-logs, otlp-traces, msgpack, text:ENCODING, avro:FILE or protobuf:FILE#MESSAGE; or TOPIC=FORMAT."""
    schema_registry: str = ""
    """Its URL, or several, comma-separated. A bearer token comes from STREAMER_SCHEMA_REGISTRY_TOKEN or …_FILE."""
    schema_registry_username: str = field(default="", repr=False)
    """Its password comes from STREAMER_SCHEMA_REGISTRY_PASSWORD or …_FILE."""
    schema_registry_ca_file: _File = None
    """Trust this CA instead of the system's."""
    schema_registry_cert_file: _File = None
    """Client certificate for mutual TLS."""
    schema_registry_key_file: _File = None
    """Its key; a password comes from STREAMER_SCHEMA_REGISTRY_KEY_PASSWORD."""

    def __post_init__(self) -> None:
        if "@" in self.schema_registry:
            raise ConfigError("--schema-registry must hold no login: see --schema-registry-username")
        if not all(map(_URL.fullmatch, self.registry_urls)):
            raise ConfigError("--schema-registry takes URLs such as https://registry:8081")
        has_files = self.schema_registry_ca_file or self.schema_registry_cert_file
        if has_files and {urlsplit(url).scheme for url in self.registry_urls} != {"https"}:
            raise ConfigError("TLS files were given, but --schema-registry is no https:// URL")
        if self.schema_registry_key_file and not self.schema_registry_cert_file:
            raise ConfigError("--schema-registry-key-file needs --schema-registry-cert-file")

    @property
    def registry_urls(self) -> list[str]:
        return [url.rstrip("/") for url in self.schema_registry.replace(",", " ").split()]


@dataclass(frozen=True, kw_only=True)
class WorkerSettings:
    exactly_once: Annotated[bool | None, Parameter(negative="--no-exactly-once")] = None
    """Use transactions: no duplicates. Default: for compacted targets."""
    accept_vault: str = ""
    """Go on with the vault of this id, though the group had another."""
    compression: Compression = "lz4"
    """Of what is written."""
    record_keys: KeyTreatment = "scan"
    """scan replaces all keys but machines' ids, token all, keep none."""
    max_dead_letters: Annotated[int, _within(0)] = 100
    """Hold a partition if more than N of its last 2N records fail."""
    stall_seconds: Annotated[float, _within(3)] = 300
    """Exit after this long with work and no progress."""
    drain_seconds: Annotated[float, _within(0)] = 20
    """How long a rebalance or SIGTERM waits for batches in hand."""
    session_seconds: Annotated[float, _within(1)] = 15
    """How long a silent worker keeps its partitions."""
    http_host: str = "127.0.0.1"
    """Serves /live, /ready and /metrics."""
    http_port: Annotated[int | None, _within(0, 65535)] = None
    """Default: 9464, or any if that is taken."""
