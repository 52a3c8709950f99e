"""The cells of a CSV or TSV row, named by the header."""

import re
from dataclasses import dataclass
from functools import cache

from streamer.codecs.codings import decode
from streamer.codecs.fields import Field

DELIMITERS = ",;\t|"


class Line(Field):
    """A row as one text. It is never edited: what is found in it is moved to the cells."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Table:
    """With no columns, it reads the header itself, whose cells are names like a JSON object's keys."""

    delimiter: str
    columns: tuple[str, ...] = ()
    is_sure: bool = True  # that the columns come from a header

    def cells(self, row: str) -> list[Field]:
        # The csv module gives neither offsets nor the original quoting.
        cells = []
        is_name = not self.columns
        for column, match in enumerate(_cell_pattern(self.delimiter).finditer(row)):
            path = self.columns[column : column + 1] or ("",) * (not is_name)
            if match[1] is not None:
                text = decode("quoted cell", match[1])
                cells.append(Field(text, match[1], match.start(1), path, "quoted cell", None, is_name))
            else:
                cells.append(Field(match[2], match[2], match.start(2), path, "cell", None, is_name))
        return cells

    def fields(self, row: str) -> list[Field]:
        """The cells. Where the columns may not say what those hold, the row is read as a line too."""
        cells = self.cells(row)
        if not self.columns or (self.is_sure and len(cells) == len(self.columns)):
            return cells
        return [Line(row, row, 0, (), "plain", None), *cells]

    def is_open(self, row: str) -> bool:
        """Whether the row stops inside a quoted cell, and so goes on in the next line."""
        return '"' in row and re.fullmatch(_open_row(self.delimiter), row) is not None


_INSIDE_QUOTES = '(?:[^"]++|"")*+'


@cache
def _cell_pattern(delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    return re.compile(rf'(?:^|(?<={mark}))(?: *+"({_INSIDE_QUOTES})" *+|([^{mark}]*+))(?:{mark}|\Z)')


@cache
def _open_row(delimiter: str) -> re.Pattern[str]:
    mark = re.escape(delimiter)
    return re.compile(rf'(?:(?: *+"{_INSIDE_QUOTES}"|(?! *+"))[^{mark}]*+{mark})*+ *+"{_INSIDE_QUOTES}')
