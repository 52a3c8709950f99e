"""Which lines make one message."""

import re

from streamer.codecs.binary import is_binary
from streamer.codecs.cri import PREFIX_PATTERN
from streamer.codecs.splitters import sql_parameters
from streamer.codecs.table import Table
from streamer.files.encoding import is_utf8

_TEXT_BYTES = 16_000
_MOST_LINES = 1000
_QUESTION, _DOLLAR, _PERCENT = map(ord, "?$%")  # `in` finds a number many times sooner than it does bytes


class Group:
    """A message that more lines may belong to. Of this plain kind, all of them do."""

    # What is held may be written before its end has come, as it must be under `tail -f`.
    shows_early = False

    def __init__(self, line: bytes) -> None:
        self.first = self.last = line
        self.data = bytearray(line)
        self.lines = 1

    def takes(self, line: bytes) -> bool:
        return True

    def is_complete(self) -> bool:
        return False


class IndentedJson(Group):
    shows_early = True

    def takes(self, line: bytes) -> bool:
        return self._is_inside(line) or line.lstrip().startswith(b"}")

    def is_complete(self) -> bool:
        return self.lines > 1 and not self._is_inside(self.last)

    def _is_inside(self, line: bytes) -> bool:
        return _indent(line) > _indent(self.first) or not line.strip()


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())


class Pem(Group):
    """A key or a certificate, whose lines cannot be told apart alone. A log may mention the first, and go on."""

    shows_early = True
    OPENS = re.compile(rb"-----BEGIN [A-Z0-9 ]{1,60}-----\s*\Z")
    _HEADER = re.compile(rb"(?:Proc-Type|DEK-Info|Version|Comment|Hash|Charset): .*")
    _BASE64 = re.compile(rb"[A-Za-z0-9+/]+={0,2}|=[A-Za-z0-9+/]{4}")  # the latter is OpenPGP's checksum
    _WORD = re.compile(rb"[A-Z]?[a-z]+|[A-Z]+|[0-9]+")

    def takes(self, line: bytes) -> bool:
        text, last = line.strip(), self.last.strip()
        if self._BASE64.fullmatch(text):
            # A body's last line is of any length, and may happen to look like a word.
            return not self._WORD.fullmatch(text) or (len(last) >= 60 and b" " not in last)
        if not text:
            return bool(last)
        return text.startswith(b"-----END ") or self._HEADER.fullmatch(text) is not None

    def is_complete(self) -> bool:
        return self.lines > 1 and b"-----END " in self.last


class ContainerParts(Group):
    """A long line that a container runtime cut into parts. Lines of the other stream may fall between them."""

    shows_early = True
    PREFIX = re.compile(PREFIX_PATTERN.encode())

    def __init__(self, line: bytes) -> None:
        super().__init__(line)
        self._open: set[bytes] = set()

    def takes(self, line: bytes) -> bool:
        return self.PREFIX.match(line) is not None

    def is_complete(self) -> bool:
        if prefix := self.PREFIX.match(self.last):
            (self._open.add if prefix["tag"] == b"P" else self._open.discard)(prefix["stream"])
        return not self._open or self.lines >= _MOST_LINES


class Statement(Group):
    """SQL with placeholders. Only it says what the values on the next line are."""

    shows_early = True
    OPENS = re.compile(rb"[(=] ?(?:\?|\$1|%s)(?![^\s,)\]:\x1b])")
    _VALUES = re.compile(sql_parameters.LABEL.encode())

    def takes(self, line: bytes) -> bool:
        return bool(self._VALUES.search(line)) and not self.OPENS.search(line) and _is_readable(line)

    def is_complete(self) -> bool:
        return self.lines > 1


def log_group(line: bytes) -> Group | None:
    """One message a line, but for the groups above, which are read whole."""
    if line.find(b" P ", 0, 50) >= 0 and ContainerParts.PREFIX.match(line):
        return ContainerParts(line)
    if (stripped := line.rstrip()).endswith((b"{", b"-----")):
        return (
            IndentedJson(line) if stripped.endswith(b"{") else Pem(line) if Pem.OPENS.search(line) else None
        )
    has_placeholder = (_QUESTION in line or _DOLLAR in line or _PERCENT in line) and Statement.OPENS.search(
        line
    )
    return Statement(line) if has_placeholder and not line.startswith(b"{") and _is_readable(line) else None


class Paragraphs(Group):
    """Running text, cut where no value can be broken: at a blank line, or failing that after a sentence."""

    def takes(self, line: bytes) -> bool:
        return _is_readable(line)

    def is_complete(self) -> bool:
        if len(self.data) < _TEXT_BYTES:
            return False
        last = self.last.rstrip()
        ends_sentence = re.search(rb"[a-z]{5}[.!?]\Z", last[-6:]) is not None
        return len(self.data) >= _TEXT_BYTES * (1 if not last else 4 if ends_sentence else 16)


def text_group(line: bytes) -> Group | None:
    """A line that will be rejected stands alone, and takes no other with it."""
    return Paragraphs(line) if line.strip() and _is_readable(line) else None


def _is_readable(line: bytes) -> bool:
    return is_utf8(line) and not is_binary(line.decode())


class Row(Group):
    """A row with line breaks inside a quoted cell."""

    def __init__(self, line: bytes, table: Table) -> None:
        super().__init__(line)
        self._table = table

    def is_complete(self) -> bool:
        # A later line of a row starts inside a quoted cell.
        line = (b'"' * (self.lines > 1) + self.last).decode("latin-1")
        return self.lines >= _MOST_LINES or not self._table.is_open(line)
