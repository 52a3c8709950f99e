"""One language-model process. llama.cpp aborts on its errors, which must not take the stream down with it."""

import json
import os
import selectors
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from streamer.surrogates.llm.prompts import Prompt

_HUNG_AFTER_SECONDS = 300
_PROGRAM = Path(__file__).with_name("generate.py")


class ModelDied(Exception):
    """The process did not start, has ended, or has hung."""


class Answer(NamedTuple):
    text: str
    confidence: float  # the mean log-probability of its tokens


class ModelProcess:
    """Serves one thread. It ends when its input closes, so it cannot outlive a killed parent."""

    def __init__(self, path: Path, threads: int, niceness: int = 0) -> None:
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", _PROGRAM, path, str(threads), str(niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                bufsize=0,
                env={name: value for name, value in os.environ.items() if not name.startswith("STREAMER_")},
                # Ctrl-C is for the parent, which may still need answers. Not a new session: Linux
                # gives each session an equal share of the CPU, whatever its niceness.
                process_group=0,
            )
        except OSError as error:
            raise ModelDied(error.strerror) from None

    def wait_until_loaded(self) -> None:
        if error := self._receive().get("error"):
            raise ModelDied(error)

    def ask(self, prompt: Prompt, grammar: str, seed: int, temperature: float) -> Answer:
        assert self._process.stdin
        request = {"instruction": prompt.instruction, "text": prompt.text(), "grammar": grammar}
        line = json.dumps(request | {"seed": seed, "temperature": temperature}) + "\n"
        with suppress(OSError):  # a dead process shows as the end of its answers
            self._process.stdin.write(line.encode())
        return Answer(**self._receive())

    def kill(self) -> None:
        """From any thread; the serving thread then gets `ModelDied`."""
        self._process.kill()

    def close(self) -> None:
        with self._process:
            self._process.kill()

    def _receive(self) -> dict[str, Any]:
        assert self._process.stdout
        with selectors.DefaultSelector() as selector:
            selector.register(self._process.stdout, selectors.EVENT_READ)
            if not selector.select(_HUNG_AFTER_SECONDS):
                raise ModelDied("its process hung")
        if not (line := self._process.stdout.readline()).endswith(b"\n"):
            raise ModelDied(f"its process ended with status {self._process.wait()}")
        return dict(json.loads(line))
