"""A file or pipe as UTF-8 lines, handed on as soon as they are there."""

import codecs
import gzip
import select
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BufferedReader
from itertools import chain

from streamer.codecs.text import is_binary
from streamer.errors import Rejected

CHUNK_BYTES = 2 << 20
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_lines(file: BufferedReader, max_bytes: int) -> Iterator[list[bytes]]:
    """Lines with their endings. Of a line past `max_bytes`, only enough is kept to reject it."""
    held: list[bytes] = []
    size = 0
    for chunk in _utf8(_chunks(file)):
        # A final carriage return waits, since a line feed may follow it.
        cut = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1
        if cut:
            yield b"".join([*held, chunk[:cut]]).splitlines(keepends=True)
            held, size = [], 0
        if size <= max_bytes:
            held.append(chunk[cut:])
            size += len(held[-1])
    if size:
        yield b"".join(held).splitlines(keepends=True)


def _chunks(file: BufferedReader) -> Iterator[bytes]:
    stream: BufferedIOBase = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
    data = bytearray()
    try:
        while piece := stream.read1(CHUNK_BYTES):
            data += piece
            # Large batches are quicker, but never worth waiting for.
            if len(data) >= CHUNK_BYTES or not select.select([file], [], [], 0)[0]:
                yield bytes(data)
                data.clear()
    except (EOFError, gzip.BadGzipFile, zlib.error):
        yield bytes(data[: data.rfind(b"\n") + 1])
        raise Rejected("damaged", "the gzip data is damaged or cut short") from None
    yield bytes(data)


def _utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(chunks)
    if encoding := next((name for mark, name in _BYTE_ORDER_MARKS.items() if first.startswith(mark)), None):
        yield from map(str.encode, codecs.iterdecode(chain([first], chunks), encoding, "replace"))
        return
    # Cut into lines, an image or archive would partly pass for text. One bad line does not make a file binary.
    lines = first[:65536].decode("latin-1").split("\n")
    if len(lines) > 3 and 2 * sum(map(is_binary, lines)) > len(lines):
        raise Rejected("binary", "binary data, or UTF-16 without a byte order mark")
    yield first.removeprefix(codecs.BOM_UTF8)
    yield from chunks
