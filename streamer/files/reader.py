"""A file or pipe as batches of messages."""

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from streamer.codecs.table import Table
from streamer.errors import ConfigError, Rejected
from streamer.files.grouping import Group, Paragraphs, Row, log_group, text_group
from streamer.files.layout import find_table, guess_format
from streamer.files.lines import read_lines
from streamer.policy.schema import Policy
from streamer.spans import Format

STDIN = Path("-")
_HEAD_LINES = 20
_TRICKLE_BYTES = 4096
_BATCH_MESSAGES = 20_000  # short lines cost memory by their number, not their size

Opener = Callable[[bytes], Group | None]  # the group that a line opens, if it does not stand alone


class Message(NamedTuple):
    line: int  # of its first line, from 1
    lines: int
    body: bytes
    ending: bytes
    shown: int = 0  # so many of its lines came in an earlier message too, and are here as context


class Batch(NamedTuple):
    messages: list[Message]
    table: Table | None


def open_input(path: Path) -> BufferedReader:
    try:
        # By descriptor, so that the content says how it is compressed, and not the name.
        with open(sys.stdin.fileno() if path == STDIN else path, "rb", closefd=path != STDIN) as file:
            return os.fdopen(os.dup(file.fileno()), "rb")
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from None


def check_readable(paths: list[Path]) -> None:
    """So that a mistyped name stops the run before it has begun."""
    for path in paths:
        if not (path.is_fifo() or path.is_dir()):  # opening a pipe would use it up
            open_input(path).close()


def read_batches(
    file: BufferedReader, name: str, policy: Policy, format: Format = "auto", encoding: str | None = None
) -> Iterator[Batch]:
    """Raises `Rejected` if the file as a whole cannot be read, or read on."""
    try:
        " ".encode(encoding or "utf-8")
    except LookupError:
        raise ConfigError(
            f"--encoding {encoding} is unknown; try a name such as cp1252 or shift_jis"
        ) from None
    max_bytes = policy.limits.max_message_bytes
    chunks = read_lines(file, name, encoding, max_bytes)
    if not (first := next(filter(None, chunks), None)):
        return
    head = [line[:20_000].decode("utf-8", "replace").rstrip("\r\n") for line in first[:_HEAD_LINES]]
    format = guess_format(name, head) if format == "auto" else format
    openers: dict[str, Opener] = {"json": Group, "text": text_group}
    table, start, opener = None, 0, openers.get(format, log_group)
    if format in ("csv", "tsv"):
        *above, table = find_table(head, format, policy.fields)
        for start, reading in enumerate(above, 1):
            yield Batch([_message(start, 1, first[start - 1])], reading)
        opener = partial(Row, table=table)
    for messages in _Grouper(opener, start + 1, max_bytes).batches(
        chain(filter(None, [first[start:]]), chunks)
    ):
        yield Batch(messages, table)


class _Grouper:
    def __init__(self, opener: Opener, number: int, max_bytes: int) -> None:
        self._opener, self._max_bytes = opener, max_bytes
        self._number = number  # of the open group's first line, or else of the next line
        self._group: Group | None = None
        self._shown = 0
        self._done: list[Message] = []

    def batches(self, chunks: Iterator[list[bytes]]) -> Iterator[list[Message]]:
        try:
            for lines in chunks:
                for line in lines:
                    self._add(line)
                    if len(self._done) >= _BATCH_MESSAGES:
                        yield from self._flush()
                # Text that trickles in is not held back for the rest of its paragraph.
                if isinstance(self._group, Paragraphs) and sum(map(len, lines)) < _TRICKLE_BYTES:
                    self._close()
                elif not lines and self._group and self._group.shows_early:
                    self._show(self._group)
                yield from self._flush()
        except Rejected:  # what was read before the damage is still good
            self._close()
            yield from self._flush()
            raise
        self._close()
        yield from self._flush()

    def _add(self, line: bytes) -> None:
        if (group := self._group) and group.takes(line):
            # Past the limit, enough is held to reject it.
            group.data += line if len(group.data) <= self._max_bytes + 2 else b""
            group.last, group.lines = line, group.lines + 1
        else:
            if group:
                self._close()
            if not (group := self._opener(line)):
                self._done.append(_message(self._number, 1, line))
                self._number += 1
                return
            self._group = group
        if group.is_complete():
            self._close()

    def _show(self, group: Group) -> None:
        if group.lines > self._shown:
            message = _message(self._number, group.lines, bytes(group.data))
            ending = _message(0, 1, group.last).ending  # `data` lacks the last line if it is too large
            self._done.append(message._replace(ending=ending, shown=self._shown))
            self._shown = group.lines

    def _close(self) -> None:
        if self._group:
            self._show(self._group)
            self._number += self._group.lines
            self._group, self._shown = None, 0

    def _flush(self) -> Iterator[list[Message]]:
        if self._done:
            yield self._done
            self._done = []


def _message(number: int, count: int, whole: bytes) -> Message:
    body = whole.removesuffix(b"\n").removesuffix(b"\r")
    return Message(number, count, body, whole[len(body) :])
