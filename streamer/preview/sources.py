"""Scans files, and says where each message stands."""

from collections.abc import Iterator
from pathlib import Path

from streamer.codecs.text import TextCodec
from streamer.errors import Rejected
from streamer.files.reader import open_input, read_batches
from streamer.scrubber import Scrubber
from streamer.spans import Explanation, Format

Scanned = tuple[str, Explanation | Rejected]


def scan_file(scrubber: Scrubber, path: Path, format: Format, encoding: str | None) -> Iterator[Scanned]:
    with open_input(path) as file:
        try:
            for messages, table in read_batches(file, path.name, scrubber.policy, format, encoding):
                results = scrubber.explain_batch(
                    [message.body for message in messages], codec=TextCodec(table=table)
                )
                yield from zip((f"{path}:{message.line}" for message in messages), results, strict=True)
        except Rejected as rejection:
            yield str(path), rejection
