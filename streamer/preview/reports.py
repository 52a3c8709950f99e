"""The three forms of the preview. Each takes entries as they come, and the totals at the end."""

import json
import secrets
from collections.abc import Callable
from dataclasses import asdict
from io import TextIOWrapper
from typing import IO, Protocol

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich.console import Console
from rich.table import Table
from rich.text import Text

from streamer.preview.entries import Entry, Piece, Totals, printable

_PAGE_ENTRIES = 2000  # a browser gets slow beyond this; the counts still cover everything


class Report(Protocol):
    def add(self, entry: Entry) -> None: ...

    def finish(self, totals: Totals) -> None: ...


class TerminalReport:
    def __init__(self, out: IO[bytes]) -> None:
        self._stream = TextIOWrapper(out, "utf-8")
        self._console = Console(file=self._stream, soft_wrap=True, markup=False, highlight=False, emoji=False)

    def add(self, entry: Entry) -> None:
        lines = [Text(printable(entry.place), "bold")]
        if entry.rejection:
            lines.append(Text(f"  rejected: {entry.rejection}", "yellow"))
        else:
            lines += [_line("- ", entry.before, "bold red"), _line("+ ", entry.after, "bold green")]
        for found, _ in entry.changes:
            where = f" in {printable(found.field)}" if found.field else ""
            score = f" {found.score:.2f}" if found.source == "model" else ""
            lines.append(Text(f"  {found.type}{where}: {printable(found.source)}{score}", "dim"))
        self._console.print(Text("\n").join(lines), end="\n\n")

    def finish(self, totals: Totals) -> None:
        for title, counts in (("Type", totals.by_type), ("Field", totals.by_field)):
            table = Table(title, "Findings", box=None)
            for name, count in counts.most_common(25):
                table.add_row(printable(name) or "(plain text)", f"{count:,}")
            if counts:
                self._console.print(table, "")
        self._console.print(
            f"{totals.changed:,} of {totals.messages:,} messages would change; {totals.rejected:,} rejected."
        )
        self._stream.detach()


def _line(sign: str, pieces: list[Piece], style: str) -> Text:
    return Text.assemble((sign, style), *((text, style if changed else "") for text, changed in pieces))


class JsonReport:
    def __init__(self, out: IO[bytes]) -> None:
        self._out = out

    def add(self, entry: Entry) -> None:
        rows = [asdict(found) | ({} if value is None else {"value": value}) for found, value in entry.changes]
        for row in [{"rejected": entry.rejection.reason}] if entry.rejection else rows:
            self._out.write(json.dumps({"place": entry.place, **row}).encode() + b"\n")

    def finish(self, totals: Totals) -> None:
        self._out.flush()


class PageReport:
    def __init__(self, out: IO[bytes]) -> None:
        self._out = out
        self._entries: list[Entry] = []

    def add(self, entry: Entry) -> None:
        if len(self._entries) < _PAGE_ENTRIES:
            self._entries.append(entry)

    def finish(self, totals: Totals) -> None:
        templates = Environment(
            loader=PackageLoader("streamer.preview", "page"), autoescape=True, undefined=StrictUndefined
        )
        templates.filters["printable"] = printable
        page = templates.get_template("page.html").render(
            entries=self._entries, totals=totals, nonce=secrets.token_hex(12)
        )
        self._out.write(page.encode())


REPORTS: dict[str, Callable[[IO[bytes]], Report]] = {
    "text": TerminalReport,
    "json": JsonReport,
    "html": PageReport,
}
