"""Scrubs files into one output, or a folder into another, a line out for each line in."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from itertools import repeat
from pathlib import Path
from typing import IO

from streamer.codecs.text import TextCodec
from streamer.errors import ConfigError, Rejected
from streamer.files.encoding import is_utf8
from streamer.files.output import open_output
from streamer.files.reader import Batch, Message, open_input, read_batches
from streamer.scrubber import Scrubber
from streamer.spans import Format


class _Refused(ConfigError):
    """Nothing of this file can be read."""


@dataclass
class FileScrubber:
    """Says on standard error what it rejects, and counts it."""

    scrubber: Scrubber
    format: Format = "auto"
    encoding: str | None = None
    rejected: int = 0
    skipped: int = 0

    def join(self, paths: list[Path], out: IO[bytes]) -> None:
        for path in paths:
            if not self._scrub(path, out) and len(paths) > 1:
                out.write(b"\n")  # or it would run into the next file's first line

    def mirror(self, targets: dict[Path, Path]) -> None:
        for path, target in targets.items():
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                with open_output(target, like=path if path.exists() else None) as out:
                    self._scrub(path, out)
            except _Refused as refusal:
                self.skipped += 1
                print(f"streamer: {refusal}", file=sys.stderr)

    def _scrub(self, path: Path, out: IO[bytes]) -> bool:
        """Returns whether the output ends with a line ending."""
        try:
            file = open_input(path)
        except ConfigError as error:
            raise _Refused(str(error)) from None
        last = Message(1, 0, b"", b"\n")
        with file, _progress(file, path, out) as advance:
            try:
                batches = read_batches(file, path.name, self.scrubber.policy, self.format, self.encoding)
                for messages, table in _read_ahead(batches) if file.seekable() else batches:
                    results = self.scrubber.scrub_batch(
                        [message.body for message in messages], codec=TextCodec(table=table)
                    )
                    out.write(b"".join(map(self._lines, repeat(path), messages, results)))
                    out.flush()
                    last = messages[-1]
                    advance(last.line + last.lines - 1)
            except Rejected as rejection:
                if not last.lines:
                    raise _Refused(f"{path}: {rejection}") from None
                out.write(self._lines(path, Message(last.line + last.lines, 1, b"", b"\n"), rejection))
        return bool(last.ending)

    def _lines(self, path: Path, message: Message, result: bytes | Rejected) -> bytes:
        if isinstance(result, Rejected):
            self.rejected += 1
            print(f"streamer: {path}: {_cause(message, result)}", file=sys.stderr)
            return _placeholder(message, result) + message.ending
        if message.shown:
            result = result.split(b"\n", message.shown)[-1]
        return result + message.ending


def _read_ahead(batches: Iterator[Batch]) -> Iterator[Batch]:
    """The next batch is read while the workers have this one. Not for a pipe, whose read may never return."""
    with ThreadPoolExecutor(1) as thread:
        ahead = thread.submit(next, batches, None)
        while batch := ahead.result():
            ahead = thread.submit(next, batches, None)
            yield batch


def _cause(message: Message, rejection: Rejected) -> str:
    if rejection.reason != "encoding":
        return f"line {message.line}: {rejection}"
    lines = enumerate(message.body.splitlines(), message.line)
    number = next((number for number, line in lines if not is_utf8(line)), message.line)
    return f"line {number}: cannot be decoded; if the whole file is in another encoding, pass --encoding"


def _placeholder(message: Message, rejection: Rejected) -> bytes:
    is_json = message.body[:100].lstrip().startswith((b"{", b"[{", b"[["))
    line = f'{{"rejected":"{rejection.reason}"}}' if is_json else f"[REJECTED: {rejection.reason}]"
    return line.encode() + (message.ending or b"\n") * (message.lines - message.shown - 1)


@contextmanager
def _progress(file: BufferedReader, path: Path, out: IO[bytes]) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty() or out.isatty():
        yield lambda lines: None
        return
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    size = path.stat().st_size if path.is_file() else None
    columns = (TextColumn("{task.description}", markup=False), *Progress.get_default_columns()[1:])
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(path.name, total=size)
        yield lambda lines: progress.update(
            task, completed=file.tell() if size else None, description=f"{path.name}: {lines:,} lines"
        )
