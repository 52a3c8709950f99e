"""The words of a transcript, which speech recognisers list one by one, read as the text that they make."""

from collections import defaultdict
from functools import lru_cache
from itertools import pairwise

from streamer.codecs.fields import Field, Joined, Path, Scope
from streamer.codecs.siblings.members import plain, replaced
from streamer.codecs.splitters.piece import Paths
from streamer.text import is_unspaced

_LISTS = ("words", "tokens", "items", "elements", "chunks", "wordtimestamps")
_KEYS = ("text", "content", "value", "token", "displaytext")


@lru_cache(maxsize=8192)
def applies(path: Path, is_in_list: bool) -> bool:
    *outer, name = map(plain, ("", *path[-3:]))
    if is_in_list:
        return name == "words"
    return name in ("word", "w", "punctuatedword") or (
        name in _KEYS and any(each in _LISTS for each in outer)
    )


def read(fields: list[Field], outer: Scope | None, paths: Paths) -> list[Field]:
    lists: dict[tuple[Scope, Path], list[Field]] = defaultdict(list)
    for field in fields:
        scope = field.scope
        if (
            not (scope and field.text.strip() and applies(field.path, scope.is_list))
            or field.is_key
            or field.is_dropped
        ):
            continue
        # Amazon Transcribe has each word in a list of its own, `alternatives`.
        while scope and scope is not outer and not (scope.is_list and scope.path[-1:] != ("alternatives",)):
            scope = scope.outer
        if scope and scope is not outer:
            lists[scope, field.path].append(field)
    changes: dict[Field, Field | None] = {}
    for (_, path), words in lists.items():
        is_speech = sum(len(each.text.split(maxsplit=1)) > 1 for each in words) * 4 <= len(words)
        is_alike = all(each.parent is words[0].parent for each in words)
        if len(words) > 1 and is_speech and is_alike and not (paths.is_whole(path) or paths.covers(path)):
            changes |= dict.fromkeys(words)
            changes[words[0]] = _joined(words)
    return replaced(fields, changes)


def _joined(words: list[Field]) -> Field:
    # Whisper's words bring their own spaces, and one without is the rest of the word before it.
    has_spaces = sum(each.text[0] == " " for each in words) * 2 >= len(words)
    members = [("", words[0])]
    for before, word in pairwise(words):
        touches = (
            has_spaces or word.text in ".,?!" or (is_unspaced(before.text[-1]) and is_unspaced(word.text[0]))
        )
        members.append(("" if touches else " ", word))
    return Joined(members)
