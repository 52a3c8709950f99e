"""What the fields of one record say about each other, whatever format they came in."""

from functools import lru_cache

from streamer.codecs.fields import Field, Path, Scope
from streamer.codecs.siblings import arguments, audit, declared, pairs, rows, words
from streamer.codecs.splitters.piece import Paths

# In order. A pass reads a record only if it `applies` to one of its fields, which is rare.
_PASSES = (declared, rows, pairs, arguments, audit, words)


def read(fields: list[Field], outer: Scope | None, paths: Paths) -> list[Field]:
    """`outer` is the scope of the text that `fields` were split from."""
    wanted = 0
    for field in fields:
        if (scope := field.scope) is not outer and scope:
            wanted |= _passes_for(field.path, scope.is_list)
    if wanted:
        for n, each in enumerate(_PASSES):
            if wanted >> n & 1:
                fields = each.read(fields, outer, paths)
    return fields


@lru_cache(maxsize=8192)
def _passes_for(path: Path, is_in_list: bool) -> int:
    return sum(each.applies(path, is_in_list) << n for n, each in enumerate(_PASSES))
