"""The worker's life: start-up checks, running until a signal or a failure, and a bounded shutdown."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
import time
from typing import Any

from streamer import __version__
from streamer.errors import ConfigError
from streamer.kafka.clients import admin_clients
from streamer.kafka.consumer import GroupConsumer
from streamer.kafka.endpoints import serve_endpoints
from streamer.kafka.formats import Formats
from streamer.kafka.pipeline import Pipeline
from streamer.kafka.record_parts import RecordParts
from streamer.kafka.records import RecordScrubber
from streamer.kafka.routes import Routes
from streamer.kafka.settings import Connection, WorkerSettings
from streamer.kafka.telemetry import Telemetry
from streamer.kafka.topics import checked_routes, list_topics, prepare_targets
from streamer.kafka.watchdog import Watchdog
from streamer.scrubber import Scrubber

log = logging.getLogger(__name__)

_SOURCE_WAIT_SECONDS = 30
_LEAVE_SECONDS = 10
# After each read or write, the loop and the scrubbing thread wait up to this long for the other to yield the GIL.
_TURN_SECONDS = 0.0005


async def run_worker(
    scrubber: Scrubber,
    formats: Formats,
    connection: Connection,
    target: Connection | None,
    routes: Routes,
    settings: WorkerSettings,
) -> int:
    """Returns the exit code. Raises `StreamerError` if it cannot start."""
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(_log_stray_error)
    if formats.registry:
        formats.registry.ping()
    routes = await _prepare_topics(
        connection, target, routes, min(_SOURCE_WAIT_SECONDS, settings.stall_seconds)
    )

    telemetry = Telemetry(scrubber.metrics, scrubber.policy.digest)
    endpoints = await serve_endpoints(telemetry, settings.http_host, settings.http_port)
    records = RecordScrubber(
        RecordParts(scrubber, formats, settings.record_keys), settings, routes.dead_letters
    )
    vault_id = scrubber.vault.id if scrubber.vault and scrubber.mode != "redact" else None
    consumer = GroupConsumer(connection, target, routes, settings, telemetry, vault_id)
    record_seconds = scrubber.policy.limits.max_message_seconds
    watchdog = Watchdog(consumer, connection, telemetry, settings.stall_seconds, record_seconds)
    pipeline = Pipeline(consumer, records, telemetry, watchdog)
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            loop.add_signal_handler(number, stop.set)
    pipeline.failure.add_done_callback(lambda _: stop.set())

    gc.freeze()  # a search for cycles through all that is loaded would hold up the stream
    sys.setswitchinterval(_TURN_SECONDS)
    await pipeline.start()
    log.info(
        "started", extra={"group": routes.group, "version": __version__, "policy": scrubber.policy.digest}
    )
    await stop.wait()

    code = _report(pipeline)
    drain_seconds = 0 if code else settings.drain_seconds
    # A dead broker or a detector that never returns must not keep the process. Nothing uncommitted is lost.
    last_resort = threading.Timer(drain_seconds + _LEAVE_SECONDS, os._exit, [code or 1])
    last_resort.daemon = True
    last_resort.start()
    log.info("stopping")
    busy = await pipeline.stop(drain_seconds)
    await endpoints.cleanup()
    log.info("stopped")
    code = code or _report(pipeline)
    if busy:
        os._exit(code)  # a thread cannot be interrupted, and nobody wants its batch any more
    return code


def _report(pipeline: Pipeline) -> int:
    if not pipeline.failure.done():
        return 0
    error = pipeline.failure.result()
    log.error("the worker cannot go on", exc_info=error)
    return 2 if isinstance(error, ConfigError) else 1


async def _prepare_topics(
    connection: Connection, target: Connection | None, routes: Routes, wait_seconds: float
) -> Routes:
    """Finds a wrong set-up before joining the group, where it would disturb the other workers."""
    deadline = time.monotonic() + wait_seconds
    async with admin_clients(connection, target) as admins:
        routes = await checked_routes(admins, routes)
        while missing := sorted(set(routes.sources) - (existing := await list_topics(admins.source)).keys()):
            if time.monotonic() > deadline:
                raise ConfigError(f"no such topic, or this client may not see it: {', '.join(missing)}")
            log.warning("waiting for source topics", extra={"topics": missing})
            await asyncio.sleep(2)
        sources = set(filter(routes.reads, existing))
        if not sources:
            log.warning("no topic matches --source-pattern yet")
        await prepare_targets(admins, routes, sources)
    return routes


def _log_stray_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """asyncio's own handler prints the task's repr, with its result or its error's message."""
    log.debug("an error in a background task went unclaimed", exc_info=context.get("exception"))
