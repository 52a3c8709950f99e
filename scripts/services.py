"""Real Kafka and Redis on loopback, without Docker.

install          fetch what is missing
start, stop      keep both running on 127.0.0.1:9092 and :6379, with their data in .services/
run -- COMMAND   run a command with STREAMER_TEST_BROKERS and STREAMER_TEST_REDIS set; a service whose
                 variable is not set already is started for the command and stopped after it
"""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from scripts.install import install_all, install_servers
from testbed.kafka_server import KafkaServer
from testbed.programs import SERVICES
from testbed.redis_server import RedisServer
from testbed.server import is_listening, wait_for

KEPT = {"redis": (RedisServer, 6379), "kafka": (KafkaServer, 9092)}


def start() -> None:
    install_servers()
    for name, (kind, port) in KEPT.items():
        if is_listening(port):
            print(f"{name}: 127.0.0.1:{port} is in use already")
            continue
        server = kind(port=port, folder=SERVICES / name)
        server.start(detached=True)
        assert server.process
        _pid_file(name).write_text(f"{server.process.pid} {_start_time(server.process.pid)}")
        print(f"{name}: 127.0.0.1:{port}")


def stop() -> None:
    for name in KEPT:
        _stop(name)


def _stop(name: str) -> None:
    if not _pid_file(name).exists():
        return
    number, _, started = _pid_file(name).read_text().partition(" ")
    pid = int(number)
    if _start_time(pid) == started:  # else the id has passed to another process
        os.kill(pid, signal.SIGTERM)
        wait_for(lambda: _start_time(pid) != started, f"{name} to stop")
        print(f"{name}: stopped")
    _pid_file(name).unlink()


def _pid_file(name: str) -> Path:
    return SERVICES / name / "pid"


def _start_time(pid: int) -> str:
    """Empty once the process has ended, even if nobody has reaped it."""
    status = subprocess.run(["ps", "-o", "stat=,lstart=", "-p", str(pid)], capture_output=True, text=True)
    state, _, started = status.stdout.strip().partition(" ")
    return "" if state.startswith("Z") else started.strip()


def run(command: list[str]) -> int:
    install_all()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # unwinds, so the servers stop
    environment = dict(os.environ)
    with ExitStack() as servers:
        if not environment.get("STREAMER_TEST_REDIS"):
            environment["STREAMER_TEST_REDIS"] = servers.enter_context(RedisServer()).url
        if not environment.get("STREAMER_TEST_BROKERS"):
            environment["STREAMER_TEST_BROKERS"] = servers.enter_context(KafkaServer()).brokers
        # `pytest` and the like are found in this environment even if it is not activated.
        environment["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
        return subprocess.call(command, env=environment)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["install"]:
            install_all()
        case ["start"]:
            start()
        case ["stop"]:
            stop()
        case ["run", "--", *command] if command:
            sys.exit(run(command))
        case _:
            sys.exit(__doc__)
