"""The options that say where Kafka is and which topics to use, for every command that needs them."""

import functools
import inspect
import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from streamer.cli.options import option
from streamer.errors import ConfigError
from streamer.kafka.routes import DEFAULT_TARGET, Routes
from streamer.kafka.settings import DEFAULT_BROKERS, Connection, SaslMechanism, SecurityProtocol

Command = Callable[..., None]


def option_groups(**groups: Callable[..., object]) -> Callable[[Command], Command]:
    """Replaces each named parameter of a command with the options of a function that builds its value.

    @option_groups(connection=connection_options)
    def scan(topic: str, connection: Connection) -> None: ...
    """
    members = {name: inspect.signature(build).parameters for name, build in groups.items()}

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def expanded(**options: Any) -> None:
            for name, build in groups.items():
                options[name] = build(**{member: options.pop(member) for member in members[name]})
            command(**options)

        parameters = [
            parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for name, own in inspect.signature(command).parameters.items()
            for parameter in (members[name].values() if name in members else [own])
        ]
        expanded.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return expanded

    return decorate


def _kafka(name: str, help: str, **settings: Any) -> Any:
    return option(name, help, rich_help_panel="Kafka connection", **settings)


def _file(name: str, help: str) -> Any:
    return _kafka(name, help, exists=True, dir_okay=False)


def _topics(name: str, help: str) -> Any:
    return option(name, help, rich_help_panel="Topics")


def connection_options(
    brokers: Annotated[
        str, _kafka("brokers", f"host:port, comma-separated. Default: {DEFAULT_BROKERS}.")
    ] = "",
    security_protocol: Annotated[
        SecurityProtocol | None,
        _kafka(
            "security-protocol", "Default: SASL_SSL with a mechanism, SSL with TLS files, else PLAINTEXT."
        ),
    ] = None,
    tls_ca_file: Annotated[
        Path | None, _file("tls-ca-file", "Trust this CA instead of the system's.")
    ] = None,
    tls_cert_file: Annotated[
        Path | None, _file("tls-cert-file", "Client certificate for mutual TLS.")
    ] = None,
    tls_key_file: Annotated[
        Path | None, _file("tls-key-file", "Its key; a password comes from STREAMER_TLS_KEY_PASSWORD.")
    ] = None,
    sasl_mechanism: Annotated[SaslMechanism | None, _kafka("sasl-mechanism", "How to log in.")] = None,
    sasl_username: Annotated[
        str, _kafka("sasl-username", "Its password comes from STREAMER_SASL_PASSWORD or …_FILE.")
    ] = "",
    sasl_token_file: Annotated[
        Path | None, _file("sasl-token-file", "The OAUTHBEARER token, read at each connection.")
    ] = None,
    sasl_extensions: Annotated[
        str, _kafka("sasl-extensions", "For OAUTHBEARER: name=value, comma-separated.")
    ] = "",
) -> Connection:
    return Connection(
        **locals(),
        tls_key_password=_secret("STREAMER_TLS_KEY_PASSWORD"),
        sasl_password=_secret("STREAMER_SASL_PASSWORD"),
    )


def route_options(
    source: Annotated[list[str] | None, _topics("source", "A raw topic. Repeat it, or use commas.")] = None,
    source_pattern: Annotated[
        str | None, _topics("source-pattern", "Read every topic whose whole name matches this regex.")
    ] = None,
    target: Annotated[
        list[str] | None,
        _topics(
            "target", f"The clean topic: one for each source, or one template. Default: {DEFAULT_TARGET}."
        ),
    ] = None,
    dead_letters: Annotated[
        str | None, _topics("dead-letters", "Where rejections are noted. Default: GROUP.dead-letters.")
    ] = None,
    group: Annotated[str | None, _topics("group", "The consumer group. Default: streamer-TARGET.")] = None,
) -> Routes | None:
    """None if no source was named."""
    if not source and source_pattern is None:
        return None
    return Routes.of(
        _names(source), _names(target), pattern=source_pattern, group=group, dead_letters=dead_letters
    )


def _names(values: list[str] | None) -> list[str]:
    return " ".join(values or ()).replace(",", " ").split()


def _secret(variable: str) -> str:
    """Never an option: anyone on the machine can read a process's arguments."""
    if path := os.environ.get(f"{variable}_FILE"):
        try:
            return Path(path).read_text(encoding="utf-8").rstrip("\r\n")
        except (OSError, UnicodeError) as error:
            raise ConfigError(f"cannot read {variable}_FILE ({type(error).__name__})") from None
    return os.environ.get(variable, "")
