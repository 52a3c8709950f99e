"""Container logs in the CRI format, where a long line is cut into parts: `P` for each but the last, then `F`."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from streamer.codecs.fields import Field
from streamer.edits import Edit

PREFIX_PATTERN = r"\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:\d\d) (?P<stream>stdout|stderr) (?P<tag>[PF]) "
_LINE = re.compile(rf"{PREFIX_PATTERN}(?P<part>[^\n]*)\n?")


class _Joined(Field):
    """The line as the container wrote it. A replacement goes whole into the part where it begins."""

    __slots__ = ("_places", "_starts")

    def __init__(self, message: str, parts: list[tuple[int, int]]) -> None:
        text = "".join(message[start:end] for start, end in parts)
        super().__init__(text, text, 0, (), "plain", None)
        self._places = [start for start, _ in parts]
        self._starts = [0, *accumulate(end - start for start, end in parts)]

    def lift(self, edits: list[Edit]) -> list[Edit]:
        return [piece for edit in edits for piece in self._pieces(*edit)]

    def locate(self, edits: list[Edit]) -> list[Edit]:
        return [(pieces[0][0], pieces[-1][1], edit[2]) for edit in edits for pieces in [self._pieces(*edit)]]

    def _pieces(self, start: int, end: int, text: str) -> list[Edit]:
        starts = self._starts
        first = min(bisect_right(starts, start), len(self._places)) - 1
        return [
            (max(start, starts[n]) + shift, min(end, starts[n + 1]) + shift, text if n == first else "")
            for n in range(first, max(bisect_left(starts, end), first + 1))
            for shift in [self._places[n] - starts[n]]
        ]


def joined_parts(message: str) -> list[Field]:
    """A field for each whole line, or none if the message is not made of such lines alone."""
    lines: list[list[tuple[int, int]]] = []
    unfinished: dict[str, list[tuple[int, int]]] = {}
    position = 0
    while match := _LINE.match(message, position):
        if not (parts := unfinished.pop(match["stream"], [])):
            lines.append(parts)
        parts.append(match.span("part"))
        if match["tag"] == "P":
            if match["part"].endswith("\r"):  # the file's line ending, since the line itself goes on
                parts[-1] = parts[-1][0], parts[-1][1] - 1
            unfinished[match["stream"]] = parts
        position = match.end()
    return [_Joined(message, parts) for parts in lines] if position == len(message) else []
