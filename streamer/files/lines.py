"""A file or pipe as UTF-8 lines, handed on as soon as they are there."""

import codecs
import gzip
import select
from collections.abc import Iterator
from io import BufferedReader
from itertools import chain
from typing import cast

from xopen import xopen

from streamer.errors import Rejected
from streamer.files.encoding import declared_encoding, guessed_to_utf8, to_utf8

CHUNK_BYTES = 2 << 20
QUIET_SECONDS = 1.0


def read_lines(
    file: BufferedReader, name: str, encoding: str | None, max_bytes: int
) -> Iterator[list[bytes]]:
    """Lines with their endings, and an empty list when a pipe goes quiet at the end of a line."""
    chunks = _chunks(file)
    first = next(chunks, b"")
    chunks = chain([first], chunks)
    if encoding := declared_encoding(first, encoding):
        blocks = _whole_lines(to_utf8(chunks, encoding), max_bytes)
    else:
        blocks = guessed_to_utf8(_whole_lines(chunks, max_bytes), name)
    for block in chain([next(blocks, b"").removeprefix(codecs.BOM_UTF8)], blocks):
        yield block.splitlines(keepends=True)


def _whole_lines(chunks: Iterator[bytes], max_bytes: int) -> Iterator[bytes]:
    """Of a line past `max_bytes`, only enough is kept to reject it."""
    held = bytearray()
    for chunk in chunks:
        # A final carriage return waits, since a line feed may follow it.
        cut = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1
        if cut or not (chunk or held):
            yield bytes(held) + chunk[:cut]
            held.clear()
        if len(held) <= max_bytes:
            held += chunk[cut:]
    if held:
        yield bytes(held)


def _chunks(file: BufferedReader) -> Iterator[bytes]:
    """Unpacked. An empty one marks a pause."""

    def is_ready(seconds: float) -> bool:
        return bool(select.select([file], [], [], seconds)[0])

    # xopen's own gzip reader would drop the good lines before a cut.
    is_gzip = file.peek(2).startswith(b"\x1f\x8b")
    stream = cast(BufferedReader, gzip.GzipFile(fileobj=file) if is_gzip else xopen(file, "rb", threads=0))
    data = bytearray()
    try:
        while piece := stream.read1(CHUNK_BYTES):
            data += piece
            # Large batches are quicker, but never worth waiting for.
            if len(data) >= CHUNK_BYTES or not is_ready(0):
                yield bytes(data)
                data.clear()
                if stream is file and not is_ready(QUIET_SECONDS):
                    yield b""
    except Exception as error:  # each format's library has errors of its own
        if stream is file or isinstance(error, MemoryError) or getattr(error, "errno", None):
            raise
        if whole := data[: data.rfind(b"\n") + 1]:
            yield bytes(whole)
        raise Rejected("damaged", "the compressed data is damaged or cut short") from None
    if data:
        yield bytes(data)
