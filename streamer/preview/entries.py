"""A scanned message, made fit to show. Original values get no further than this unless they were asked for."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from streamer.errors import Rejected
from streamer.spans import Explanation, Finding

_CONTEXT = 120  # characters kept on each side of a change
_LONGEST_MASK = 12
# Escape codes could repaint a terminal, and direction marks reorder a page.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_NOT_BY_LISTS = {
    "key": "# pass --record-keys keep, if no key is personal",
    "header": "# a binary header, or a name that is no identifier, is never kept",
    "tag": "tags: {<the schema's tag>: off}",
    "policy:private": "# add the field to the topic's `only` list, turn its tag off, or `skip` it if it is binary",
}


class Piece(NamedTuple):
    text: str
    changed: bool


class Change(NamedTuple):
    finding: Finding
    value: str | None

    def policy_to_keep(self) -> str:
        if advice := _NOT_BY_LISTS.get(self.finding.source):
            return advice
        ways = [f"allow: [{_quoted(self.value or '<the value>')}]", f"types: {{{self.finding.type}: keep}}"]
        if self.finding.field:
            ways.insert(1, f"fields: {{skip: [{_quoted(self.finding.field)}]}}")
        if self.finding.source.startswith("policy:"):
            return f"# remove it from the policy's {self.finding.source.removeprefix('policy:')} list"
        return "\n# or\n".join(ways)

    def policy_to_force(self) -> str:
        if self.finding.operator == "token":
            return "# it always becomes a token"
        if self.finding.operator == "drop":
            return f"fields: {{drop: [{_quoted(self.finding.field)}]}}"
        ways = [f"deny: {{{self.finding.type}: [{_quoted(self.value or '<the value>')}]}}"]
        if self.finding.field:
            ways.append(f"fields: {{force: {{{_quoted(self.finding.field)}: {self.finding.type}}}}}")
        return "\n# or\n".join(ways)


class Entry(NamedTuple):
    place: str
    changes: list[Change]
    before: list[Piece]
    after: list[Piece]
    rejection: Rejected | None = None


@dataclass
class Totals:
    messages: int = 0
    changed: int = 0
    rejected: int = 0
    by_type: Counter[str] = field(default_factory=Counter)
    by_field: Counter[str] = field(default_factory=Counter)

    def add(self, entry: Entry) -> None:
        self.messages += 1
        self.changed += bool(entry.changes)
        self.rejected += entry.rejection is not None
        self.by_type.update(change.finding.type for change in entry.changes)
        self.by_field.update(change.finding.field for change in entry.changes)


def make_entry(place: str, result: Explanation | Rejected, show_values: bool) -> Entry:
    if isinstance(result, Rejected):
        return Entry(place, [], [], [], result)
    text = result.text
    changes = [
        Change(found, text[found.start : found.end] if show_values else None) for found in result.findings
    ]
    originals = [(f.start, f.end, value or "•" * min(f.end - f.start, _LONGEST_MASK)) for f, value in changes]
    return Entry(place, changes, _pieces(text, originals), _pieces(text, result.edits))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def _pieces(text: str, edits: Iterable[tuple[int, int, str]]) -> list[Piece]:
    pieces, position = [], 0
    for start, end, new in edits:
        pieces += [_unchanged(text[position:start]), Piece(printable(new), True)]
        position = end
    return [*pieces, _unchanged(text[position:])] if pieces else []


def _unchanged(text: str) -> Piece:
    return Piece(
        printable(text if len(text) < 3 * _CONTEXT else f"{text[:_CONTEXT]} … {text[-_CONTEXT:]}"), False
    )


def _quoted(text: str) -> str:
    return printable(json.dumps(text, ensure_ascii=False))
