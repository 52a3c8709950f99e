"""Container logs in the CRI format, where a long line is cut into parts: `P` for each but the last, then `F`."""

import re

from streamer.codecs.fields import Field, Joined

PREFIX_PATTERN = r"\d{4}-\d\d-\d\dT[\d:.]{8,18}(?:Z|[+-]\d\d:\d\d) (?P<stream>stdout|stderr) (?P<tag>[PF]) "
_LINE = re.compile(rf"{PREFIX_PATTERN}(?P<part>[^\n]*)\n?")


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
    if position < len(message):
        return []
    return [Joined([("", _part(message, *extent)) for extent in parts]) for parts in lines]


def _part(message: str, start: int, end: int) -> Field:
    return Field(message[start:end], message[start:end], start, (), "plain", None)
