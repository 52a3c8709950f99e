"""Writes a file whole or not at all, and never over one that the run reads."""

import gzip
import os
import secrets
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, cast

from streamer.errors import ConfigError
from streamer.files.reader import STDIN


@contextmanager
def open_output(path: Path | None, inputs: Iterable[Path]) -> Iterator[IO[bytes]]:
    if path is None or path == STDIN:
        _refuse_inputs(os.fstat(sys.stdout.fileno()), inputs)
        yield sys.stdout.buffer
        return
    with ExitStack() as opened:
        try:
            if path.exists():
                _refuse_inputs(path.stat(), inputs)
            is_device = path.exists() and not path.is_file()
            file = opened.enter_context(path.open("wb") if is_device else _replacing(path.resolve()))
        except OSError as error:
            raise ConfigError(f"cannot write {path}: {error.strerror}") from None
        if path.suffix == ".gz":
            file = cast(IO[bytes], opened.enter_context(gzip.GzipFile("", "wb", 6, file)))
        yield file


def _refuse_inputs(output: os.stat_result, inputs: Iterable[Path]) -> None:
    for path in inputs:
        if path == STDIN or path.exists():
            read = os.fstat(sys.stdin.fileno()) if path == STDIN else path.stat()
            if stat.S_ISREG(output.st_mode) and os.path.samestat(read, output):
                raise ConfigError("the output is also an input of this run; name another file")


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
