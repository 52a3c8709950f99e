"""Linux's audit records, which number a command's arguments, and write in hex any value with a space in it."""

import re
from contextlib import suppress
from functools import partial

from streamer.codecs.fields import Field, Path, Recoded, Scope
from streamer.codecs.siblings.arguments import command
from streamer.codecs.siblings.members import by_scope, replaced
from streamer.codecs.splitters.piece import Paths

_is_argument = re.compile(r"a[0-9]{1,4}").fullmatch
_is_hex = re.compile(r"(?:[0-9A-F]{2}){2,}+").fullmatch


def applies(path: Path, _: bool) -> bool:
    return path[-1:] in (("argc",), ("proctitle",), ("cmd",))


def read(fields: list[Field], outer: Scope | None, paths: Paths) -> list[Field]:
    changes: dict[Field, Field | None] = {}
    for members in by_scope(fields, outer).values():
        named = [each for each in members if each.path and not paths.covers(each.path)]
        has_arguments = any(each.path[-1] == "argc" for each in named)
        arguments = [each for each in named if has_arguments and _is_argument(each.path[-1])]
        lines = [each for each in named if each.path[-1] in ("proctitle", "cmd")]
        changes |= {each: text for each in arguments + lines if (text := _from_hex(each))}
        changes |= command([each for each in arguments if each not in changes])
    return replaced(fields, changes)


def _from_hex(field: Field) -> Field | None:
    """The hex is never in quotes. A whole command line has a zero byte between its arguments."""
    if field.coding in ("plain", "bare") and _is_hex(field.text):
        with suppress(UnicodeDecodeError):
            text = bytes.fromhex(field.text).decode()
            if " " in (line := text.replace("\0", " ")):
                return Recoded(field, line, partial(_to_hex, "\0" if "\0" in text else " "))
    return None


def _to_hex(space: str, text: str) -> str:
    return text.replace(" ", space).encode(errors="replace").hex().upper()
