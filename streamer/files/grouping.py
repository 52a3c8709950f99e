"""Which lines make one message."""

import re
from typing import Protocol

from streamer.codecs.table import Table

_TEXT_BYTES = 16_000
_MOST_ROW_LINES = 1000


class Grouping(Protocol):
    def continues(self, group: list[bytes], line: bytes) -> bool:
        """Whether `line` belongs to the open `group`."""

    def stays_open(self, group: list[bytes]) -> bool:
        """Whether more lines may belong to `group`, now that its last was added."""


class Lines:
    """One message a line, but an indented JSON object or a private key is read whole."""

    _KEY_LINE = re.compile(rb"\s*(?:[A-Za-z0-9+/=]*|[\w-]+: .*|-----END .*)\s*")

    def continues(self, group: list[bytes], line: bytes) -> bool:
        if b"PRIVATE KEY" in group[0]:
            return self._KEY_LINE.fullmatch(line) is not None
        return _indent(line) > _indent(group[0]) or line.lstrip()[:1] in (b"}", b"")

    def stays_open(self, group: list[bytes]) -> bool:
        last = group[-1]
        if len(group) == 1:
            return last.rstrip().endswith(b"{") or (
                b"-----BEGIN" in last and b"PRIVATE KEY" in last and b"-----END" not in last
            )
        if b"PRIVATE KEY" in group[0]:
            return b"-----END" not in last
        return _indent(last) > _indent(group[0]) or not last.strip()


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())


class Document:
    def continues(self, group: list[bytes], line: bytes) -> bool:
        return True

    def stays_open(self, group: list[bytes]) -> bool:
        return True


class Paragraphs(Document):
    """Running text, cut where no value can be broken: at a blank line, or failing that after a sentence."""

    def __init__(self) -> None:
        self._size = 0

    def stays_open(self, group: list[bytes]) -> bool:
        self._size = len(group[-1]) + (self._size if len(group) > 1 else 0)
        last = group[-1].rstrip()
        ends_sentence = re.search(rb"[a-z]{5}[.!?]\Z", last[-6:]) is not None
        return self._size < _TEXT_BYTES * (1 if not last else 4 if ends_sentence else 16)


class Rows(Document):
    def __init__(self, table: Table) -> None:
        self._table = table

    def stays_open(self, group: list[bytes]) -> bool:
        # A later line of a row starts inside a quoted cell.
        line = (b'"' * (len(group) > 1) + group[-1]).decode("latin-1")
        return len(group) < _MOST_ROW_LINES and self._table.is_open(line)
