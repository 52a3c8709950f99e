"""Lists of `name=value` that are joined by `|`, `;` or tabs, whose values may hold spaces."""

import re
from collections.abc import Iterator
from itertools import pairwise

from streamer.codecs.fields import Field, Scope
from streamer.codecs.names import is_personal
from streamer.codecs.splitters.piece import NAME, Paths, Piece, pair, path_by_label

_NAME = rf"(?:[A-Z][a-z]{{1,20}}+ )?{NAME}"  # `User Id`
_FIRST = re.compile(rf"(?<![\w.&?-])(?:([A-Za-z]{{1,20}}+) )?({NAME})=(?!=)")
_NEXT = {delimiter: re.compile(rf"{re.escape(delimiter)}(?<!&amp;) ?({_NAME})=(?!=)") for delimiter in "|;\t"}
# A value has no line break, no pair of another list and no half of a quotation in it.
_is_value = re.compile(rf'(?:[^\n" ]| (?!{NAME}=)|"[^"\n]*+")*+').fullmatch
_LAST_VALUE = re.compile(r"""[^\s"']*+(?=[ \r]*+(?:\n|\Z))""")
_LONGEST_FIRST = 300


def split(field: Field, paths: Paths) -> Iterator[Piece]:
    text = field.text
    for delimiter, following in _NEXT.items():
        if delimiter not in text or "=" not in text:
            continue
        run: list[
            tuple[str, int, int, int]
        ] = []  # name, start of the pair, start of its value, start of its joint
        floor = 0
        for match in following.finditer(text):
            if run and not _is_value(text, run[-1][2], match.start()):
                yield from _piece(field, paths, run, delimiter)
                run = []
            run = run or _first(text, floor, match.start())
            run.append((match[1], match.start(1), match.end(), match.start()))
            floor = match.end()
        yield from _piece(field, paths, run, delimiter)


def _first(text: str, floor: int, end: int) -> list[tuple[str, int, int, int]]:
    for match in reversed(list(_FIRST.finditer(text, max(floor, end - _LONGEST_FIRST), end))):
        if match.start() == 0 or text[match.start() - 1] in " \t\n\"'([;|:":
            both = match[0][:-1]
            is_title = both.istitle() and (not match.start() or text[match.start() - 1] in "\"'")
            has_two_words = is_title or (is_personal(both) and not is_personal(match[2]))
            start = match.start() if has_two_words else match.start(2)
            return [(text[start : match.end(2)], start, match.end(), start)] * bool(
                _is_value(text, match.end(), end)
            )
    return []


def _piece(
    field: Field, paths: Paths, run: list[tuple[str, int, int, int]], delimiter: str
) -> Iterator[Piece]:
    if len({name for name, *_ in run}) < 2:  # `en;q=0.9,de;q=0.8` is no list of pairs
        return
    text = field.text
    # Each value with where its pair ends. Nothing but the line's end shows where the last one stops.
    ends = [
        (start + len(text[start:joint].rstrip()), after)
        for (_, _, start, _), (_, after, _, joint) in pairwise(run)
    ]
    if last := _LAST_VALUE.match(text, run[-1][2]):
        ends.append((last.end() - last[0].endswith(delimiter), last.end()))
    label = path_by_label(field, run[0][1])
    if "=" in text[run[0][2] : ends[0][0]].rstrip("="):
        label = (*field.path, run[0][0])
    is_sentence = len(run) == 2 and delimiter == ";" and " " in text[run[0][2] : ends[0][0]]
    if len(ends) < 2 or is_sentence or (label and paths.is_whole(label)):  # `Cookie: a=b; c=d` is one secret
        return
    scope = Scope(field.scope, field.path)
    fields = []
    for (name, start, value, _), (end, after) in zip(run, ends, strict=False):
        is_quoted = (
            end - value > 1 and text[value] == text[end - 1] == '"' and text.count('"', value, end) == 2
        )
        extent = value + is_quoted, end - is_quoted
        fields += pair(field, paths, scope, name, (start, after), extent, "quoted" if is_quoted else "plain")
    yield Piece(run[0][1], ends[-1][1], fields)
