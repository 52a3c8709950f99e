"""Installs the programs that the tests run, unless the machine has them."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from testbed.programs import CONDA_PREFIX, DEBIAN_PREFIX, KAFKA_JARS, find_program, program

POM = Path(__file__).with_name("kafka.pom.xml")


class Package(NamedTuple):
    conda: str
    debian: str


PACKAGES = {
    "redis-server": Package("redis-server", "redis-server"),
    "java": Package("openjdk>=17", "default-jre-headless"),
    "mvn": Package("maven", "maven"),
    "docker-compose": Package("docker-compose", "docker-compose"),
}
SERVERS = ("redis-server", "java", "mvn")


def install_servers() -> None:
    if missing := [name for name in SERVERS if not _provide(name)]:
        sys.exit(f"Install these, then try again (Java must be 17 or later): {', '.join(missing)}")
    _fetch_kafka()


def install_all() -> None:
    """The servers, and the validators of deploy/. A test whose validator cannot be had here is skipped."""
    install_servers()
    _provide("docker-compose")
    if not _usable("promtool") and shutil.which("apt-get"):
        _unpack_promtool()
    if not shutil.which("chromium"):  # for the preview's page; conda-forge has none
        _from_debian(Package("", "chromium"))


def _usable(name: str) -> bool:
    path = find_program(name)
    if path and name == "java":
        banner = subprocess.run([path, "-version"], capture_output=True, text=True).stderr
        version = re.search(r'version "(\d+)', banner)
        return version is not None and int(version[1]) >= 17
    return path is not None


def _from_conda(package: Package) -> None:
    if conda := next(filter(shutil.which, ("micromamba", "mamba", "conda")), None):
        action = "install" if (CONDA_PREFIX / "conda-meta").exists() else "create"
        options = ["--yes", "--quiet", f"--prefix={CONDA_PREFIX}", "--override-channels", "-c", "conda-forge"]
        subprocess.call([conda, action, *options, package.conda])


def _from_debian(package: Package) -> None:
    if shutil.which("apt-get") and (os.geteuid() == 0 or shutil.which("sudo")):
        apt = [*([] if os.geteuid() == 0 else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
        subprocess.call([*apt, "update", "-qq"])
        subprocess.call([*apt, "install", "-qq", "--no-install-recommends", package.debian])


def _provide(name: str) -> bool:
    # conda-forge needs no root and changes nothing outside the checkout. But its Java ignores the
    # certificates that the system trusts, which breaks Maven behind many proxies.
    for source in (_from_debian, _from_conda) if name in ("java", "mvn") else (_from_conda, _from_debian):
        if not _usable(name):
            source(PACKAGES[name])
    return _usable(name)


def _unpack_promtool() -> None:
    """conda-forge's Prometheus lacks it, and installing Debian's would start a server."""
    if os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
    with tempfile.TemporaryDirectory() as folder:
        download = ["apt-get", "download", "-qq", "-o", "APT::Sandbox::User=root", "prometheus"]
        subprocess.call(download, cwd=folder)
        for package in Path(folder).glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", str(package), str(DEBIAN_PREFIX)], check=True)


def _fetch_kafka() -> None:
    receipt = KAFKA_JARS / POM.name  # written last, so an interrupted download starts again
    if receipt.exists() and receipt.read_bytes() == POM.read_bytes():
        return
    print("Fetching Apache Kafka", file=sys.stderr)
    shutil.rmtree(KAFKA_JARS, ignore_errors=True)
    java_home = Path(program("java")).resolve().parents[1]
    goal = ["dependency:copy-dependencies", f"-DoutputDirectory={KAFKA_JARS}"]
    subprocess.run(
        [program("mvn"), "--quiet", "--batch-mode", "--file", str(POM), *goal],
        env={**os.environ, "JAVA_HOME": str(java_home)},
        check=True,
    )
    shutil.copy(POM, receipt)
