"""Works out a file's format from its name and first lines."""

import re
from pathlib import PurePath
from statistics import median_high

from streamer import lang
from streamer.codecs.table import DELIMITERS, Table
from streamer.detect.fields.names import meaning_of
from streamer.files.log_lines import is_log_line
from streamer.policy.paths import PathPatterns
from streamer.policy.schema import Fields
from streamer.spans import Format
from streamer.text import name_words

COMPRESSIONS = ("gz", "zst", "xz", "bz2")
_ROTATED = re.compile(rf"(?:\.(?:{'|'.join(COMPRESSIONS)})|[.-][0-9]+){{1,8}}\Z")  # as in `.csv.1.gz`
_LOOKS_LIKE_DATA = re.compile(r"@|\d.*\d.*\d|^\W*\d+\W*$|.{60}").search
_HEADER_TRIES = 3
_BY_SUFFIX: dict[str, Format] = {".csv": "csv", ".tsv": "tsv", ".txt": "text", ".md": "text", ".eml": "text"}


def guess_format(name: str, head: list[str]) -> Format:
    suffix = PurePath(_ROTATED.sub("", name.lower())).suffix
    format = _BY_SUFFIX.get(suffix, "lines")
    if format in ("csv", "tsv"):
        return format
    lines = [line for line in head if line.strip()] or [""]
    first = lines[0].strip()
    if first.startswith(("{", "[")) and not is_log_line(first):
        return "json" if suffix == ".json" and first[-1] not in "}]" else "lines"
    if any(map(is_log_line, lines)):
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


def find_table(head: list[str], format: Format, fields: Fields) -> list[Table]:
    """How to read each line down to the header, if there is one, and last how to read the rows."""
    delimiter = "\t" if format == "tsv" and "\t" in "".join(head) else _delimiter(head)
    rows = [[cell.text.strip() for cell in Table(delimiter).cells(line)] for line in head]
    filled = [sum(map(bool, row)) for row in rows]
    in_policy = PathPatterns([*fields.force, *fields.skip, *fields.drop]).covers

    def is_known(name: str) -> bool:
        key = "".join(name_words(name))
        is_word = meaning_of(name).kind != "plain" or key == "id" or key in lang.field_names("hints")
        return in_policy((name,)) or (is_word and not _LOOKS_LIKE_DATA(name))

    # A title has few cells. A row as wide as the table may still stand above the header, as in a two-row one.
    wide = [index for index, count in enumerate(filled) if 2 * count > max(filled)][:_HEADER_TRIES] or [0]
    header = max(wide, key=lambda index: sum(map(is_known, rows[index])))
    names = rows[header]
    known = list(filter(is_known, names))
    nameless = Table(delimiter, ("",), is_sure=False)
    if not known:
        return [nameless]
    is_likely = len(known) >= min(2, len(names) / 2) or any(in_policy((name,)) for name in known)
    if is_likely and header == wide[0] and not any(map(_LOOKS_LIKE_DATA, {*names} - {*known})):
        return [*[nameless] * header, Table(delimiter), Table(delimiter, tuple(names))]
    # It may be a row that happens to hold a word such as "mobile", so its other cells name nothing.
    columns = tuple(name if name in known else "" for name in names)
    return [*[nameless] * (header + 1), Table(delimiter, columns, is_sure=False)]
