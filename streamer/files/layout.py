"""Works out a file's format from its name and first lines."""

from pathlib import PurePath
from statistics import median_high

from streamer.codecs.envelope import header_length
from streamer.codecs.table import DELIMITERS, Table
from streamer.detect.field_names import meaning_of
from streamer.spans import Format

_BY_SUFFIX: dict[str, Format] = {".csv": "csv", ".tsv": "tsv", ".txt": "text", ".md": "text", ".eml": "text"}


def guess_format(name: str, head: list[str]) -> Format:
    suffix = PurePath(name.lower().removesuffix(".gz")).suffix
    format = _BY_SUFFIX.get(suffix, "lines")
    if format in ("csv", "tsv"):
        return format
    lines = [line for line in head if line.strip()] or [""]
    first = lines[0].strip()
    if first.startswith(("{", "[")) and header_length(first) is None:
        return "json" if suffix == ".json" and first[-1] not in "}]" else "lines"
    if any(header_length(line) is not None for line in lines):
        return "lines"
    return "csv" if _is_header(lines) else format


def _is_header(lines: list[str]) -> bool:
    table = Table(_delimiter(lines))
    names = [cell.text for cell in table.cells(lines[0])]
    return (
        len(names) > 1
        and all(len(name) < 40 and name.count(" ") < 4 and not set(name) & set("=:@?") for name in names)
        and any(meaning_of(name).kind == "typed" or name.strip().lower() == "name" for name in names)
        and all(len(table.cells(line)) == len(names) or table.is_open(line) for line in lines[1:2])
    )


def _delimiter(lines: list[str]) -> str:
    filled = [line for line in lines if line.strip()] or [""]

    def regularity(mark: str) -> tuple[int, int]:
        widths = [len(Table(mark).cells(line)) for line in filled]
        usual = median_high(widths)
        return (widths.count(usual) if usual > 1 else 0), usual

    return max(DELIMITERS, key=regularity)


def find_table(head: list[str], format: Format) -> tuple[Table, int]:
    """The table, and how many lines its header and any title above it take."""
    bare = Table("\t" if format == "tsv" else _delimiter(head))
    rows = [[cell.text.strip() for cell in bare.cells(line)] for line in head]
    filled = [sum(map(bool, row)) for row in rows]
    header = next((index for index, count in enumerate(filled) if 2 * count > max(filled)), 0)
    return Table(bare.delimiter, tuple(rows[header])), header + 1
