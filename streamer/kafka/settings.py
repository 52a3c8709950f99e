"""How to reach the brokers, and how the worker behaves."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from streamer.errors import ConfigError

SecurityProtocol = Literal["PLAINTEXT", "SSL", "SASL_SSL", "SASL_PLAINTEXT"]
SaslMechanism = Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", "OAUTHBEARER"]
Compression = Literal["none", "gzip", "snappy", "lz4", "zstd"]
KeyTreatment = Literal["scan", "token", "keep"]

DEFAULT_BROKERS = "127.0.0.1:9092"
DEFAULT_HTTP_PORT = 9464
_EXTENSION = re.compile(r"(?!auth=)[A-Za-z]+=[ -~]+")  # RFC 7628, 3.1


@dataclass(frozen=True, kw_only=True)
class Connection:
    brokers: str = ""  # empty when the user named none
    security_protocol: SecurityProtocol | None = None
    tls_ca_file: Path | None = None
    tls_cert_file: Path | None = None
    tls_key_file: Path | None = None
    tls_key_password: str = field(default="", repr=False)
    sasl_mechanism: SaslMechanism | None = None
    sasl_username: str = field(default="", repr=False)
    sasl_password: str = field(default="", repr=False)
    sasl_token_file: Path | None = None
    sasl_extensions: str = ""

    def __post_init__(self) -> None:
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
class WorkerSettings:
    exactly_once: bool | None = None  # None: for compacted targets
    accept_vault: str = ""
    compression: Compression = "lz4"
    record_keys: KeyTreatment = "scan"
    max_dead_letters: int = 100
    stall_seconds: float = 300
    drain_seconds: float = 20
    session_seconds: float = 15
    http_host: str = "127.0.0.1"
    http_port: int | None = None  # None: the default port, or any if that is taken
