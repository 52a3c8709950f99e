"""Reading the deployment files."""

import os
import subprocess

import pytest
import yaml

from testbed.programs import ROOT, find_program
from testbed.worker_process import environment_with

DEPLOY = ROOT / "deploy"
COMPOSE_FILE = ROOT / "docker-compose.yml"


def validator(name: str) -> str:
    path = find_program(name)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def compose_config(key: str | None) -> subprocess.CompletedProcess:
    """The file as Compose understands it, with no regard to the developer's own .env."""
    options = ["--file", COMPOSE_FILE, "--env-file", os.devnull, "--profile", "monitoring"]
    environment = environment_with({"STREAMER_KEY": key} if key else {})
    command = [validator("docker-compose"), *options, "config"]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def manifests() -> dict[str, dict]:
    """Every object that the kustomization lists, by kind."""
    folder = DEPLOY / "kubernetes"
    names = yaml.safe_load((folder / "kustomization.yaml").read_text())["resources"]
    return {each["kind"]: each for name in names for each in yaml.safe_load_all((folder / name).read_text())}
