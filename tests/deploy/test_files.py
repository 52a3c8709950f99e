"""The deployment files, checked by their own tools and against our rules."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from testbed.programs import ROOT
from tests.support.deployment import COMPOSE_FILE, DEPLOY, compose_config, manifests, validator

PYTHON_TOOLS = Path(sys.executable).parent


def succeeds(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_compose_has_no_key_of_its_own():
    done = compose_config(key=None)
    assert done.returncode != 0
    assert "put STREAMER_KEY in .env" in done.stderr


def test_compose_publishes_ports_on_loopback_only_and_mounts_files_that_exist():
    services = yaml.safe_load(COMPOSE_FILE.read_text())["services"].values()
    ports = [port for service in services for port in service.get("ports", ())]
    mounts = [
        m.split(":")[0] for service in services for m in service.get("volumes", ()) if m.startswith(".")
    ]
    assert {port.split(":")[0] for port in ports} == {"127.0.0.1"}
    assert {(ROOT / mount).exists() for mount in mounts} == {True}


def test_dockerfile():
    succeeds(PYTHON_TOOLS / "hadolint", DEPLOY / "Dockerfile")
    text = (DEPLOY / "Dockerfile").read_text()
    assert "--constraint constraints.txt" in text
    assert "!constraints.txt" in (ROOT / ".dockerignore").read_text().split()
    assert re.findall(r"^USER (\d+)", text, re.MULTILINE) == ["10001"]
    assert re.search(r'^ARG CMAKE_ARGS="[^"]*-DGGML_NATIVE=OFF', text, re.MULTILINE)


@pytest.mark.parametrize("name", ["worker.yaml", "redis.yaml"])
def test_manifests_match_the_kubernetes_schemas(name):
    report = succeeds(PYTHON_TOOLS / "kubernetes-validate", "--strict", DEPLOY / "kubernetes" / name)
    assert report.count("INFO") == 2


def test_the_scaler_and_the_monitor_point_at_the_worker():
    kinds = manifests()
    settings, pod = kinds["ConfigMap"]["data"], kinds["Deployment"]["spec"]["template"]
    (trigger,) = kinds["ScaledObject"]["spec"]["triggers"]
    assert trigger["metadata"]["consumerGroup"] == settings["STREAMER_GROUP"]
    assert trigger["metadata"]["bootstrapServers"] == settings["STREAMER_BROKERS"]
    assert kinds["ScaledObject"]["spec"]["scaleTargetRef"]["name"] == kinds["Deployment"]["metadata"]["name"]
    monitor = kinds["PodMonitor"]["spec"]
    assert (
        monitor["selector"]["matchLabels"] == pod["metadata"]["labels"] == {monitor["jobLabel"]: "streamer"}
    )
    port = {
        "name": monitor["podMetricsEndpoints"][0]["port"],
        "containerPort": int(settings["STREAMER_HTTP_PORT"]),
    }
    assert pod["spec"]["containers"][0]["ports"] == [port]


def test_prometheus_settings_and_alerts():
    promtool = validator("promtool")
    assert "7 rules found" in succeeds(promtool, "check", "config", DEPLOY / "monitoring" / "prometheus.yml")
    assert "SUCCESS" in succeeds(promtool, "test", "rules", Path(__file__).with_name("alert_cases.yml"))


def test_dashboard_queries_are_valid(tmp_path):
    panels = json.loads((DEPLOY / "monitoring" / "dashboard.json").read_text())["panels"]
    queries = [
        target["expr"].replace("$__rate_interval", "1m") for panel in panels for target in panel["targets"]
    ]
    rules = [{"record": f"panel:query{number}", "expr": query} for number, query in enumerate(queries)]
    (tmp_path / "rules.yml").write_text(yaml.safe_dump({"groups": [{"name": "dashboard", "rules": rules}]}))
    assert f"{len(queries)} rules found" in succeeds(
        validator("promtool"), "check", "rules", tmp_path / "rules.yml"
    )


def test_one_long_line_does_not_end_fluent_bits_reading():
    [tail] = yaml.safe_load((ROOT / "examples/fluent-bit.yaml").read_text())["pipeline"]["inputs"]
    assert tail["skip_long_lines"]
    assert 32 < int(tail["buffer_max_size"].removesuffix("K")) < 1000
