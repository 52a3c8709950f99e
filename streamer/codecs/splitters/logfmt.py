"""Runs of `name=value` with white space between them."""

import re
from collections.abc import Iterator

from streamer.codecs.codings import Coding
from streamer.codecs.fields import Field, Scope
from streamer.codecs.splitters.json import STRING_BODY
from streamer.codecs.splitters.piece import NAME, Paths, Piece, pair

# The padding of base64 does not make a pair: a bare value has no `=` first, and an empty one needs a plain name.
# Nor is the start of a tag with attributes a value.
_BARE = r"""(?!['=]|<[\w:?.-]++\s)[^\s"]++(?<![,;])"""
_PAIR = re.compile(
    rf'(?<!\S)([a-z_.]{{1,20}}+|[A-Z]{{2,8}}+|{NAME}(?==\S))=(?:"({STRING_BODY})"|({_BARE}|))(?:\s++|\Z)',
    re.DOTALL,
)


def split(field: Field, paths: Paths) -> Iterator[Piece]:
    text = field.text
    for run in _runs(text):
        is_last = run[-1].end() == len(text)
        if not is_last and run[-1][2] is None:
            run.pop()  # `name=Anna Lee` is not a pair and a word
        if len(run) > 1 or (is_last and run[0][2] is not None):
            scope = Scope(field.scope, field.path)
            # Within a line, the pairs may stand inside quotes, so a value must not gain any.
            bare: Coding = "bare" if is_last and not run[0][0].endswith("\t") else "plain"
            fields = []
            for match in run:
                is_quoted = match[2] is not None
                start, end = match.span(2 if is_quoted else 3)
                whole = match.start(), end + is_quoted + text.startswith(" ", end + is_quoted)
                fields += pair(
                    field, paths, scope, match[1], whole, (start, end), "quoted" if is_quoted else bare
                )
            yield Piece(run[0].start(), run[-1].end(), fields)


def _runs(text: str) -> list[list[re.Match[str]]]:
    runs: list[list[re.Match[str]]] = []
    end = -1
    for match in _PAIR.finditer(text):
        if match.start() != end:
            runs.append([])
        runs[-1].append(match)
        end = match.end()
    return runs
