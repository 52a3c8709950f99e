import asyncio

from prometheus_client import generate_latest

from streamer.kafka.endpoints import serve_endpoints
from streamer.kafka.settings import WorkerSettings
from streamer.kafka.telemetry import Telemetry
from streamer.metrics import Metrics


def test_two_workers_with_default_settings_serve_on_loopback_side_by_side():
    async def addresses():
        defaults = WorkerSettings()
        runners = [
            await serve_endpoints(Telemetry(Metrics(), ""), defaults.http_host, defaults.http_port)
            for _ in "ab"
        ]
        found = {address for runner in runners for address in runner.addresses}
        for runner in runners:
            await runner.cleanup()
        return found

    assert [host for host, _ in asyncio.run(addresses())] == ["127.0.0.1", "127.0.0.1"]


def test_whatever_the_core_counts_is_exported():
    core = Metrics()
    telemetry = Telemetry(core, "")
    core.count("findings", "EMAIL", 3)
    core.count("pool_restarts")
    core.gauge("pool_depth", 7)
    lines = generate_latest(telemetry.registry).decode().splitlines()
    expected = [
        'streamer_findings_total{type="EMAIL"} 3.0',
        "streamer_pool_restarts_total 1.0",
        "streamer_pool_depth 7.0",
    ]
    assert set(expected) <= set(lines)
