"""The canary: planted values and credentials appear nowhere, through faults, at the most talkative level."""

import json
import logging
from pathlib import Path

import redis

from streamer.kafka.logs import JsonFormatter
from testbed.kafka_client import Kafka, Record
from testbed.kafka_server import KafkaServer
from testbed.redis_server import RedisServer
from tests.support.faulty_streamer import FAULTY_STREAMER
from tests.support.traffic import PLANTED, Traffic, planted_in

PASSWORD = "pw-wombat-lantern"


def contents(folder: Path) -> str:
    return "".join(path.read_bytes().decode("latin-1") for path in folder.rglob("*") if path.is_file())


def test_canary(new_stream):
    with KafkaServer() as broker, RedisServer("--requirepass", PASSWORD, "--rdbcompression", "no") as server:
        url = server.url.replace("//", f"//:{PASSWORD}@")
        stream = new_stream(Kafka(broker.brokers), url)
        stream.variables["STREAMER_LOG_LEVEL"] = "debug"
        pages = []

        def look(worker, until):
            worker.wait_until(lambda: until in worker.get("/ready")[1], until)
            pages.extend(worker.get(path)[1] for path in ("/live", "/ready", "/metrics"))

        with Traffic(stream) as traffic, redis.Redis.from_url(url) as client:
            stream.kafka.produce(stream.source, [Record(b"\0\0\0\1" + " ".join(PLANTED).encode() + b"\0")])
            worker = stream.start("--cores", "2", program=FAULTY_STREAMER)
            traffic.wait_flowing(worker)
            for cause, cure, symptom in [
                (server.stop, server.start, "scrubber:"),
                (
                    lambda: client.config_set("maxmemory", 1),
                    lambda: client.config_set("maxmemory", 0),
                    "scrubber:",
                ),
                (broker.stop, broker.start, "brokers:"),
            ]:
                cause()
                look(worker, until=symptom)
                cure()
                look(worker, until="ready")
            (worker.folder / "broken").touch()
            assert worker.wait_exit() == 1
            assert worker.events("the worker cannot go on")[0]["error"] == "RuntimeError, from ValueError"

            worker = stream.start()
            traffic.wait_flowing(worker)
            stream.kafka.configure(stream.target, {"max.message.bytes": "100"})
            assert worker.wait_exit() == 1
            stream.kafka.configure(stream.target, {"max.message.bytes": "1000000"})

            worker = stream.start("--exactly-once")
            traffic.wait_flowing(worker)
            worker.kill()
            worker = stream.start("--exactly-once")  # which aborts the transaction that was left open
            client.save()
        stream.wait_caught_up(worker)
        assert worker.terminate() == 0
        traffic.audit(duplicates_allowed=True)

        places = {
            "health pages and metrics": "".join(pages),
            "dead letters": repr(stream.kafka.read(stream.dead_letters)),
            "Redis's files": contents(server.folder),
            "the workers' output and files": "".join(contents(worker.folder) for worker in stream.workers),
            "the workers' arguments": repr([worker.process.args for worker in stream.workers]),
        }
    assert "binary" in places["dead letters"]
    assert stream.group in places["Redis's files"]
    assert stream.workers[0].events("batch delivered")
    for place, text in places.items():
        assert planted_in(text) == [], place
        assert PASSWORD not in text, place
        assert stream.variables["STREAMER_KEY"] not in text, place
    for worker in stream.workers:
        assert all(json.loads(line)["level"] for line in worker.output.splitlines())


def test_other_libraries_messages_are_withheld():
    error = ValueError(PLANTED[0])
    record = logging.LogRecord(
        "asyncio", logging.ERROR, "loop.py", 7, "%r", (error,), (ValueError, error, None)
    )
    line = JsonFormatter().format(record)
    assert planted_in(line) == []
    assert json.loads(line)["error"] == "ValueError"
