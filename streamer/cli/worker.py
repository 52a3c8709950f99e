"""`streamer worker`."""

from typing import Annotated, Any, Literal

import typer

from streamer.cli.kafka_options import connection_options, option_groups, route_options
from streamer.cli.options import (
    CoresOption,
    ModelsOption,
    ModeOption,
    NamespaceOption,
    PolicyOption,
    VaultOption,
    option,
)
from streamer.cli.pool_options import LanguageModelOption, PoolDeadlineOption, PoolWorkersOption
from streamer.errors import ConfigError
from streamer.kafka.routes import Routes
from streamer.kafka.settings import DEFAULT_HTTP_PORT, Compression, Connection, KeyTreatment, WorkerSettings

_DEFAULT = WorkerSettings()


def _delivery(name: str, help: str, **settings: Any) -> Any:
    return option(name, help, rich_help_panel="Delivery and operation", **settings)


def _worker_options(
    exactly_once: Annotated[
        bool | None,
        typer.Option(
            "--exactly-once/--no-exactly-once",
            envvar="STREAMER_EXACTLY_ONCE",
            help="Use transactions: no duplicates. Default: for compacted targets.",
            rich_help_panel="Delivery and operation",
        ),
    ] = None,
    accept_vault: Annotated[
        str, _delivery("accept-vault", "Go on with the vault of this id, though the group had another.")
    ] = "",
    compression: Annotated[
        Compression, _delivery("compression", "Of what is written.")
    ] = _DEFAULT.compression,
    record_keys: Annotated[
        KeyTreatment,
        _delivery("record-keys", "scan replaces all keys but machines' ids, token all, keep none."),
    ] = _DEFAULT.record_keys,
    max_dead_letters: Annotated[
        int,
        _delivery("max-dead-letters", "Hold a partition if more than N of its last 2N records fail.", min=0),
    ] = _DEFAULT.max_dead_letters,
    stall_seconds: Annotated[
        float, _delivery("stall-seconds", "Exit after this long with work and no progress.", min=3)
    ] = _DEFAULT.stall_seconds,
    drain_seconds: Annotated[
        float, _delivery("drain-seconds", "How long a rebalance or SIGTERM waits for batches in hand.", min=0)
    ] = _DEFAULT.drain_seconds,
    session_seconds: Annotated[
        float, _delivery("session-seconds", "How long a silent worker keeps its partitions.", min=1)
    ] = _DEFAULT.session_seconds,
    http_host: Annotated[
        str, _delivery("http-host", "Serves /live, /ready and /metrics.")
    ] = _DEFAULT.http_host,
    http_port: Annotated[
        int | None,
        _delivery("http-port", f"Default: {DEFAULT_HTTP_PORT}, or any if that is taken.", min=0, max=65535),
    ] = None,
) -> WorkerSettings:
    return WorkerSettings(**locals())


@option_groups(connection=connection_options, routes=route_options, settings=_worker_options)
def worker(
    connection: Connection,
    routes: Routes | None,
    settings: WorkerSettings,
    mode: ModeOption = "faker",
    policy: PolicyOption = None,
    vault: VaultOption = None,
    namespace: NamespaceOption = "",
    expiry_seconds: Annotated[
        int | None, option("expiry-seconds", "Forget an entity that was not seen for this long.", min=1)
    ] = None,
    models: ModelsOption = None,
    cores: CoresOption = None,
    language_model: LanguageModelOption = None,
    pool_workers: PoolWorkersOption = 1,
    pool_deadline_seconds: PoolDeadlineOption = 0.05,
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"],
        option("log-level", "No level shows a record's content.", case_sensitive=False),
    ] = "info",
) -> None:
    """Scrub raw Kafka topics into clean ones, until stopped."""
    import asyncio

    from streamer.kafka.logs import configure_logging
    from streamer.kafka.worker import run_worker
    from streamer.scrubber import Scrubber
    from streamer.store.keys import Key
    from streamer.surrogates import PoolSettings

    if routes is None:
        raise ConfigError("name the raw topic with --source, or several with --source-pattern")
    if Key.from_environment() is None:
        raise ConfigError(
            "the worker needs a key: set STREAMER_KEY or STREAMER_KEY_FILE (`streamer keygen` makes one)"
        )
    if vault is None and mode != "redact":
        raise ConfigError(f"--mode {mode} needs a vault that outlives the worker: pass --vault redis://…")
    configure_logging(log_level)
    pool = PoolSettings(model=language_model, workers=pool_workers, deadline_seconds=pool_deadline_seconds)
    with Scrubber(
        mode=mode,
        policy=policy,
        vault=vault,
        namespace=namespace,
        expiry_seconds=expiry_seconds,
        models=models,
        cores=cores,
        pool=pool,
    ) as scrubber:
        code = asyncio.run(run_worker(scrubber, connection, routes, settings))
    raise typer.Exit(code)
