"""A real server in a child process, on loopback."""

import random
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

T = TypeVar("T")

_PORTS = range(20_000, 32_000)  # below those that the system hands out to whoever asks for any
_claims: list[socket.socket] = []


def free_port() -> int:
    """A TCP port that no other test is given while this process lives, though its server may be down.

    The claim is the UDP port of the same number.
    """
    claim = socket.socket(type=socket.SOCK_DGRAM)
    for port in random.SystemRandom().sample(_PORTS, 100):
        with suppress(OSError), socket.socket() as trial:
            trial.bind(("127.0.0.1", port))
            claim.bind(("127.0.0.1", port))
            _claims.append(claim)
            return port
    raise RuntimeError("no port is free")


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(condition: Callable[[], T], what: str, seconds: float = 120) -> T:
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return value


class Server:
    """Keeps its port and folder from `stop` to `start`, so a test can restart it."""

    ready_line: str

    def __init__(self, port: int | None, folder: Path | None) -> None:
        self.port = port or free_port()
        self._temporary = folder is None
        self.folder = folder or Path(tempfile.mkdtemp(prefix="streamer-server-"))
        self.folder.mkdir(parents=True, exist_ok=True)
        self.process: subprocess.Popen[bytes] | None = None

    def command(self) -> list[str]:
        raise NotImplementedError

    def start(self, *, detached: bool = False) -> None:
        """Returns once it serves. A detached server outlives the terminal that started it."""
        log = self.folder / "server.log"
        with log.open("wb") as output:
            process = self.process = subprocess.Popen(
                self.command(),
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=detached,
            )

        def serving() -> bool:
            text = log.read_text(errors="replace")
            if process.poll() is not None:
                raise RuntimeError(f"{type(self).__name__} exited:\n{text[-3000:]}")
            return self.ready_line in text

        try:
            wait_for(serving, type(self).__name__)
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(60)
            finally:
                self.kill()

    def kill(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._temporary:
            self.kill()
            shutil.rmtree(self.folder)
        else:
            self.stop()
