"""A file or pipe as batches of messages."""

import sys
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from streamer.codecs.table import Table
from streamer.errors import ConfigError
from streamer.files.grouping import Document, Grouping, Lines, Paragraphs, Rows
from streamer.files.layout import find_table, guess_format
from streamer.files.lines import read_lines
from streamer.spans import Format

STDIN = Path("-")
_HEAD_LINES = 20
_TRICKLE_BYTES = 4096


class Record(NamedTuple):
    line: int  # of its first line, from 1
    lines: int
    body: bytes
    ending: bytes


class Batch(NamedTuple):
    records: list[Record]
    table: Table | None


def open_input(path: Path) -> BufferedReader:
    try:
        return open(sys.stdin.fileno(), "rb", closefd=False) if path == STDIN else path.open("rb")
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from None


def check_readable(paths: list[Path]) -> None:
    """So that a mistyped name stops the run before it has begun."""
    for path in paths:
        if not path.is_fifo():  # opening a pipe would use it up
            open_input(path).close()


def read_batches(file: BufferedReader, name: str, format: Format, max_bytes: int) -> Iterator[Batch]:
    """Raises `Rejected` if the file as a whole cannot be read on."""
    chunks = read_lines(file, max_bytes)
    if not (first := next(chunks, None)):
        return
    head = [line[:20_000].decode("utf-8", "replace").rstrip("\r\n") for line in first[:_HEAD_LINES]]
    format = guess_format(name, head) if format == "auto" else format
    table, start = None, 0
    if format in ("csv", "tsv"):
        table, start = find_table(head, format)
        yield Batch(
            [_record(number, 1, [line]) for number, line in enumerate(first[:start], 1)],
            Table(table.delimiter),
        )
    groupings: dict[str, Grouping] = {"json": Document(), "text": Paragraphs()}
    grouping = Rows(table) if table else groupings.get(format, Lines())
    for records in _group(chain([first[start:]], chunks), grouping, start + 1, max_bytes):
        if records:
            yield Batch(records, table)


def _group(
    chunks: Iterator[list[bytes]], grouping: Grouping, number: int, max_bytes: int
) -> Iterator[list[Record]]:
    group: list[bytes] = []
    count = size = 0
    records: list[Record] = []

    def close() -> None:
        nonlocal number, count, size
        records.append(_record(number, count, group))
        number, count, size = number + count, 0, 0
        group.clear()

    for lines in chunks:
        for line in lines:
            if group and not grouping.continues(group, line):
                close()
            if group and size - len(group[-1]) > max_bytes + 2:
                size -= len(group.pop())  # enough is held to reject it
            group.append(line)
            count, size = count + 1, size + len(line)
            if not grouping.stays_open(group):
                close()
        # Text that trickles in is not held back for the rest of its paragraph.
        if group and isinstance(grouping, Paragraphs) and sum(map(len, lines)) < _TRICKLE_BYTES:
            close()
        yield records
        records = []
    if group:
        close()
    yield records


def _record(number: int, count: int, lines: list[bytes]) -> Record:
    whole = b"".join(lines)
    body = whole.removesuffix(b"\n").removesuffix(b"\r")
    return Record(number, count, body, whole[len(body) :])
