"""Lists in which one item names the next: a command's arguments, and headers as pairs."""

import re

from streamer.codecs.fields import Field, Joined, Path, Scope
from streamer.codecs.names import is_known, is_personal
from streamer.codecs.siblings.members import by_scope, replaced
from streamer.codecs.splitters.piece import Paths

_OPTION = re.compile(r"--?(?!no-)([A-Za-z][\w.-]{1,60}+)(=|\Z)").match
_is_short_option = re.compile(r"[-/][A-Za-z]|-[up]\S++").fullmatch
_is_header = re.compile(r"[A-Za-z][\w.-]{0,60}+").fullmatch
_is_word = re.compile(r"\S++").fullmatch


def applies(_: Path, is_in_list: bool) -> bool:
    return is_in_list


def read(fields: list[Field], outer: Scope | None, paths: Paths) -> list[Field]:
    changes: dict[Field, Field | None] = {}
    listed = [field for field in fields if field.scope and field.scope.is_list]
    for scope, items in by_scope(listed, outer).items():
        if paths.is_whole(items[0].path) or paths.covers(items[0].path):
            continue
        is_headers = scope.path and scope.path[-1].lower().endswith("headers")
        is_pair = len(items) == 2 and scope.outer and scope.outer.is_list
        if (
            (is_pair or is_headers)
            and len(items) % 2 == 0
            and all(_is_header(each.text) for each in items[::2])
        ):
            for name, value in zip(items[::2], items[1::2], strict=True):
                # `["name", "email"]` is a table's first row, or a list of headers' names.
                is_named = paths.covers(path := (*value.path, name.text)) or is_known(name.text)
                if (is_named or (is_pair and is_headers)) and (
                    not (_is_header(value.text) and is_known(value.text))
                    or (is_pair and paths.is_whole(path))
                ):
                    _rename(name, value, name.text)
        elif any(each.text.startswith(("-", "/")) for each in items):
            changes |= command(items)
    return replaced(fields, changes)


def _rename(name: Field, value: Field, text: str) -> None:
    name.is_key = True
    value.path, value.written = (*value.path, text), value.written or value.path


def command(items: list[Field]) -> dict[Field, Field | None]:
    changes: dict[Field, Field | None] = {}
    runs: list[list[Field]] = [[]]
    remaining = items[::-1]
    while remaining:
        item = remaining.pop()
        option = _OPTION(item.text)
        if option and option[2]:
            changes[item] = item.child(option.end(), len(item.text), "plain", (*item.path, option[1]))
        elif option and remaining and _is_value_of(option, remaining[-1].text):
            _rename(item, remaining.pop(), option[1])
        elif _is_word(item.text) and item.coding != "number":
            runs[-1].append(item)
            continue
        runs.append([])
    # What `-p` means depends on the command, so these are read as the line that they make.
    for run in runs:
        if len(run) > 1 and any(_is_short_option(each.text) for each in run):
            changes |= dict.fromkeys(run)
            changes[run[0]] = Joined([(" " * bool(n), each) for n, each in enumerate(run)])
    return changes


def _is_value_of(option: re.Match[str], text: str) -> bool:
    if is_personal(option[1]):
        return not text.startswith("--") and not (len(text) == 2 and text[0] == "-")
    return option[0].startswith("--") and not text.startswith("-")
