"""/live, /ready and /metrics. They share the worker's event loop, so an answer proves that it turns."""

import logging

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from streamer.errors import ConfigError
from streamer.kafka.settings import DEFAULT_HTTP_PORT
from streamer.kafka.telemetry import Telemetry

log = logging.getLogger(__name__)


async def serve_endpoints(telemetry: Telemetry, host: str, port: int | None) -> web.AppRunner:
    async def live(_: web.Request) -> web.Response:
        return web.Response(text="alive\n")

    async def ready(_: web.Request) -> web.Response:
        problems = telemetry.health.problems()
        return web.Response(text="\n".join(problems or ["ready"]) + "\n", status=503 if problems else 200)

    app = web.Application()
    metrics = make_aiohttp_handler(telemetry.registry)
    app.add_routes([web.get("/live", live), web.get("/ready", ready), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    # A second worker on the same machine should start without being told a port.
    for candidate in (DEFAULT_HTTP_PORT, 0) if port is None else (port,):
        try:
            await web.TCPSite(runner, host, candidate).start()
        except OSError as error:
            problem = error.strerror
        else:
            log.info(
                "serving /live, /ready and /metrics", extra={"host": host, "port": runner.addresses[0][1]}
            )
            return runner
    await runner.cleanup()
    raise ConfigError(f"cannot serve health and metrics ({problem}): change --http-host or --http-port")
