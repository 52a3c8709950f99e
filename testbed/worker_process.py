"""`streamer worker` in a child process, watched as an operator would: through its log and its HTTP pages."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from testbed.server import wait_for

STREAMER = (sys.executable, "-m", "streamer")


def environment_with(variables: Mapping[str, str]) -> dict[str, str]:
    """The developer's own STREAMER_ settings must not reach a test, apart from where the models are."""
    inherited = {
        k: v for k, v in os.environ.items() if not k.startswith("STREAMER_") or k == "STREAMER_MODELS"
    }
    return inherited | dict(variables)


class WorkerProcess:
    def __init__(self, command: Sequence[str], variables: Mapping[str, str], folder: Path) -> None:
        folder.mkdir(parents=True)
        self.folder = folder
        self._log = folder / "output.log"
        with self._log.open("wb") as output:
            self.process = subprocess.Popen(
                command,
                env=environment_with({"TMPDIR": str(folder), **variables}),
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                process_group=0,
                preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # tests may run under nohup
            )

    @property
    def output(self) -> str:
        return self._log.read_text()

    def events(self, message: str) -> list[dict]:
        lines = [
            line for line in self.output.splitlines(keepends=True) if line[0] == "{" and line[-1] == "\n"
        ]
        return [event for event in map(json.loads, lines) if event["message"].startswith(message)]

    def wait_until(self, condition, what: str, seconds: float = 180):
        """Fails at once, with the log, if the worker exits meanwhile."""

        def met():
            alive = self.process.poll() is None
            value = condition()
            assert value or alive, f"the worker exited with {self.process.returncode}:\n{self.output[-4000:]}"
            return value

        try:
            return wait_for(met, what, seconds)
        except TimeoutError as error:
            raise TimeoutError(f"{error}:\n{self.output[-4000:]}") from None

    def wait_event(self, message: str) -> dict:
        return self.wait_until(lambda: self.events(message), f"the log line {message!r}")[-1]

    def wait_ready(self) -> None:
        self.wait_until(lambda: self.get("/ready")[0] == 200, "readiness")

    def wait_exit(self) -> int:
        self.wait_until(lambda: self.process.poll() is not None, "the worker's exit")
        return self.process.returncode

    def get(self, path: str) -> tuple[int, str]:
        connection = HTTPConnection("127.0.0.1", self.wait_event("serving")["port"], timeout=60)
        try:
            connection.request("GET", path)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def samples(self) -> list:
        return [
            s for family in text_string_to_metric_families(self.get("/metrics")[1]) for s in family.samples
        ]

    def metric(self, name: str, **labels: str) -> float:
        return sum(s.value for s in self.samples() if s.name == name and labels.items() <= s.labels.items())

    def terminate(self) -> int:
        self.process.terminate()
        return self.wait_exit()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        """Ends it and whatever it started."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
