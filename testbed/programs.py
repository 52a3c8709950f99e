"""Where `python -m scripts.services install` puts what the tests run."""

import os
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SERVICES = ROOT / ".services"
CONDA_PREFIX = SERVICES / "conda"
DEBIAN_PREFIX = SERVICES / "debian"
KAFKA_JARS = SERVICES / "kafka-jars"


def find_program(name: str) -> str | None:
    ours = [str(CONDA_PREFIX / "bin"), str(DEBIAN_PREFIX / "usr" / "bin")]
    return shutil.which(name, path=os.pathsep.join([*ours, *os.get_exec_path()]))


def program(name: str) -> str:
    path = find_program(name)
    if path is None:
        raise RuntimeError(f"{name} is missing: run `python -m scripts.services install`")
    return path
