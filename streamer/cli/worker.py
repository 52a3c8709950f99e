"""`streamer worker`."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from cyclopts import Parameter

from streamer.cli.kafka_options import ConnectionOptions, FormatOptions, TargetOptions, TopicOptions, Topics
from streamer.cli.options import Flat
from streamer.detect.tagger import preload_tagger
from streamer.errors import ConfigError
from streamer.kafka.settings import Connection, FormatSettings, TargetConnection, WorkerSettings
from streamer.settings import Settings

_POOL_DEADLINE_SECONDS = 0.05
_Level = StrEnum("_Level", "debug info warning error")  # unlike a Literal, it is matched in any case


def run(
    *,
    settings: Flat[Settings] = Settings(),
    log_level: Annotated[_Level, Parameter(help="No level shows a record's content.")] = _Level.info,
    connection: ConnectionOptions = Connection(),
    topics: TopicOptions = Topics(),
    formats: FormatOptions = FormatSettings(),
    second: TargetOptions = TargetConnection(),
    delivery: Annotated[Flat[WorkerSettings], Parameter(group="Delivery and operation")] = WorkerSettings(),
) -> int:
    """Scrub raw Kafka topics into clean ones, until stopped."""
    preload_tagger(settings.detector, settings.models)
    import asyncio

    from streamer.kafka.formats import Formats
    from streamer.kafka.logs import configure_logging
    from streamer.kafka.worker import run_worker
    from streamer.scrubber import Scrubber
    from streamer.store.keys import Key

    if (routes := topics.routes(bool(second.brokers))) is None:
        raise ConfigError("name the raw topic with --source, or several with --source-pattern")
    if second.brokers and delivery.exactly_once:
        raise ConfigError("--exactly-once cannot go with --target-brokers: no transaction spans two clusters")
    if Key.from_environment() is None:
        raise ConfigError(
            "the worker needs a key: set STREAMER_KEY or STREAMER_KEY_FILE (`streamer keygen` makes one)"
        )
    if settings.vault is None and settings.mode != "redact":
        raise ConfigError(
            f"--mode {settings.mode} needs a vault that outlives the worker: pass --vault redis://…"
        )
    if settings.pool_deadline_seconds is None:
        settings = replace(settings, pool_deadline_seconds=_POOL_DEADLINE_SECONDS)
    configure_logging(log_level)
    with (
        Scrubber(**vars(settings), isolate=True) as scrubber,
        Formats(formats, scrubber.policy, routes.sources) as chosen,
    ):
        target = second if second.brokers else None
        return asyncio.run(run_worker(scrubber, chosen, connection, target, routes, delivery))
