"""Writes a file whole or not at all, and never over one that the run reads."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from xopen import xopen

from streamer.atomic import replacing
from streamer.errors import ConfigError
from streamer.files.layout import COMPRESSIONS
from streamer.files.reader import STDIN


@contextmanager
def open_output(path: Path | None, like: Path | None = None) -> Iterator[IO[bytes]]:
    """Compressed as its name says. It gets the permissions and the date of `like`."""
    if path is None or path == STDIN:
        # Not `sys.stdout`, which under PYTHONUNBUFFERED writes what fits and reports no error.
        with open(sys.stdout.fileno(), "wb", closefd=False) as file:
            yield file
        return
    with ExitStack() as opened:
        try:
            if path.exists() and not path.is_file():  # such as /dev/null
                file = opened.enter_context(path.open("wb"))
            else:
                draft = opened.enter_context(replacing(path.resolve()))
                file = draft.open("xb")
                if like:
                    date = like.stat().st_mtime_ns
                    opened.callback(os.utime, draft, ns=(date, date))
                opened.enter_context(file)
                if path.exists() or like:
                    shutil.copymode(path if path.exists() or not like else like, draft)
        except OSError as error:
            raise ConfigError(f"cannot write {path}: {error.strerror}") from None
        if (format := path.suffix[1:].lower()) in COMPRESSIONS:
            level = 6 if format == "gz" else None  # gzip's own default
            yield opened.enter_context(xopen(file, "wb", level, threads=0, format=format))
        else:
            yield file


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    read = {_identity(path, sys.stdin) for path in inputs} - {None}
    if any(_identity(path or STDIN, sys.stdout) in read for path in outputs):
        raise ConfigError("the output is also an input of this run; name another")


def _identity(path: Path, standard: IO[str]) -> tuple[int, int] | None:
    """Of a regular file, under whatever name."""
    try:
        found = os.stat(standard.fileno() if path == STDIN else path)  # noqa: PTH116
    except OSError:
        return None
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None
