"""The deployments' own commands and settings, run outside a container with other addresses and paths."""

import json
import re
import secrets
import subprocess
import sys
from contextlib import closing

import pytest
import yaml

from testbed.kafka_client import Kafka, Record
from testbed.kafka_server import KafkaServer
from testbed.programs import program
from testbed.redis_server import RedisServer
from testbed.server import free_port, wait_for
from testbed.worker_process import STREAMER, WorkerProcess
from tests.support.deployment import DEPLOY, compose_config, manifests
from tests.support.gguf_model import small_gguf
from tests.support.traffic import Traffic

DOCKERFILE = (DEPLOY / "Dockerfile").read_text()
# They appear with the first fallback and the first expiry, which other tests provoke.
RARE_METRICS = {"streamer_blocked", "streamer_pool_fallbacks_total", "streamer_expired_offsets_total"}


def localize(text, places):
    return re.sub("|".join(map(re.escape, places)), lambda match: str(places[match[0]]), text)


def test_compose(tmp_path):
    pytest.importorskip("llama_cpp")
    config = compose_config(key=secrets.token_hex(32))
    assert config.returncode == 0, config.stderr
    port, redis_port, host_port, controller_port = (free_port() for _ in range(4))
    places = {
        "kafka:19092": f"127.0.0.1:{port}",
        "0.0.0.0:19092": f"127.0.0.1:{port}",
        "0.0.0.0:9092": f"127.0.0.1:{host_port}",
        "//127.0.0.1:9092": f"//127.0.0.1:{host_port}",
        "kafka:19093": f"127.0.0.1:{controller_port}",
        "redis:6379": f"127.0.0.1:{redis_port}",
        "0.0.0.0": "127.0.0.1",
        "/var/lib/kafka": tmp_path / "kafka",
        "/opt/sample_producer.py": DEPLOY / "sample_producer.py",
    }
    services = yaml.safe_load(localize(config.stdout, places))["services"]
    environment = services["kafka"]["environment"]
    settings = {
        name.removeprefix("KAFKA_").lower().replace("_", "."): value for name, value in environment.items()
    }
    # The image's own variables, and a small model in Bonsai's place.
    variables = {"STREAMER_HTTP_PORT": str(free_port()), "STREAMER_LANGUAGE_MODEL": str(small_gguf())}
    variables |= services["worker"]["environment"]
    assert variables["STREAMER_MODE"] == "hybrid"

    with (
        KafkaServer(settings, port=port, folder=tmp_path / "kafka"),
        RedisServer(*services["redis"]["command"][1:], port=redis_port),
        closing(
            WorkerProcess([*STREAMER, *services["worker"]["command"]], variables, tmp_path / "w")
        ) as worker,
    ):
        producer = [*services["producer"]["entrypoint"][1:], *services["producer"]["command"]]
        subprocess.run([sys.executable, *producer, "--conversations=10", "--per-second=500"], check=True)
        kafka = Kafka(f"127.0.0.1:{host_port}")
        kafka.produce("chat.raw", [Record(b"\0\0\0\1\0")])
        worker.wait_until(lambda: worker.metric("streamer_records_total") == 30, "the sample chats")
        worker.wait_until(lambda: worker.metric("streamer_dead_letters_total"), "the dead letter")
        worker.wait_until(lambda: "streamer_lag{" in worker.get("/metrics")[1], "lag to be measured")

        raw, clean = (b"\n".join(r.value for r in kafka.read(t)).decode() for t in ("chat.raw", "chat.clean"))
        personal = re.findall(r"\d{16}|[\w.-]+@[a-z.]+[a-z]", raw, re.ASCII)
        assert len(personal) == 20
        assert [value for value in personal if value in clean] == []

        monitoring = "".join(path.read_text() for path in (DEPLOY / "monitoring").iterdir())
        watched = set(re.findall(r"\b(?:streamer|process)_\w+", monitoring))
        assert watched - {sample.name for sample in worker.samples()} <= RARE_METRICS < watched

        worker.wait_ready()
        _, *health_check = json.loads(re.search(r"HEALTHCHECK.*\n\s*CMD (.*)", DOCKERFILE)[1])
        assert subprocess.call([sys.executable, *health_check], env=variables) == 0
        assert worker.terminate() == 0
        assert subprocess.call([sys.executable, *health_check], env=variables, stderr=subprocess.DEVNULL) != 0


class ScriptedRedis(RedisServer):
    def __init__(self, container, password):
        super().__init__()
        places = {
            "redis-server": program("redis-server"),
            "port 6379": f"bind 127.0.0.1\nport {self.port}",
            "/data": self.folder,
        }
        script = localize(container["args"][0], places)
        self._command = ["env", f"{container['env'][0]['name']}={password}", *container["command"], script]

    def command(self):
        return self._command


def test_kubernetes(stream, tmp_path):
    kinds = manifests()
    (worker,), (redis,) = (
        kinds[k]["spec"]["template"]["spec"]["containers"] for k in ("Deployment", "StatefulSet")
    )
    password = secrets.token_hex(16)
    (tmp_path / "key").write_text(secrets.token_hex(32) + "\n")
    with ScriptedRedis(redis, password) as server:
        places = {
            "kafka:9092": stream.kafka.brokers,
            "chat.raw": stream.source,
            "chat.clean": stream.target,
            '"streamer"': f'"{stream.group}"',
            f"{kinds['Service']['metadata']['name']}:6379": f"127.0.0.1:{server.port}",
            "$(REDIS_PASSWORD)": password,
            worker["volumeMounts"][0]["mountPath"]: tmp_path,
            "0.0.0.0": "127.0.0.1",
            "9464": 0,
        }
        settings = kinds["ConfigMap"]["data"] | {e["name"]: e["value"] for e in worker["env"] if "value" in e}
        stream.variables = json.loads(localize(json.dumps(settings), places))
        traffic = Traffic(stream)
        traffic.send(100)
        assert worker["args"] == ["worker"]
        process = stream.start()
        stream.wait_caught_up(process)
        traffic.audit(duplicates_allowed=False)
        for probe in ("startupProbe", "livenessProbe", "readinessProbe"):
            assert wait_for(lambda p=probe: process.get(worker[p]["httpGet"]["path"])[0] == 200, probe)
        assert process.terminate() == 0
        assert [path.name for path in process.folder.iterdir()] == ["output.log"]
