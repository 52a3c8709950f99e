"""Gives a value its real name, where that is a sibling's text or stands outside a wrapper.

`{"key": "ssn", "value": {"stringValue": …}}` and `{"ssn": {"S": …}}` both put the value under `ssn`.
"""

import re
from collections import defaultdict
from itertools import pairwise

from streamer.codecs.fields import Field, Path, Scope
from streamer.codecs.names import LONGEST_NAME, is_known, is_personal
from streamer.codecs.siblings.members import by_scope, plain
from streamer.codecs.splitters.piece import Paths

_TYPES = "string|str|int|integer|long|double|float|number|bytes|array|kvlist|map|multi|attribute"
_STATES = "old|new|previous|current|original|rejected|attempted|invalid|interpreted|resolved"
_VALUE = re.compile(rf"(?:{_TYPES}|{_STATES}|(.*?))(?:values?|val)|v").fullmatch
_is_state = re.compile(rf"(?:{_STATES})values?").fullmatch
_FIELD = "field|column|header|attribute|property|param|parameter|loc"
_NAME = re.compile(
    rf"(.*?)(?:(name|key)|type|kind|label|title|id|system|question|path|entity|slot)|(k|{_FIELD})"
).fullmatch
_is_about_a_field = re.compile(rf"(?:{_FIELD})(?:name|key|path)?").fullmatch
# What a query compares a field with, or what a change or a request put in it.
_is_operand = re.compile(
    rf"[$_]?(?:eq|neq?|n?in|all|i?like|regex|equals|contains|[gl]te?|(?:from|to)(?:string)?|before|after|input|{_STATES})"
    r"|\$date"
).fullmatch
_OF_ANY_VALUE = (
    "",
    "field",
    "attribute",
    "attr",
    "property",
    "param",
    "parameter",
    "column",
    "header",
    "display",
)
# Avro's unions, DynamoDB's and MongoDB's types, and OTLP's and Firestore's.
_is_wrapper = re.compile(
    rf"(?i:(?:{_TYPES})?_?values?|string|int|long|double|float|array|map|\$number(?:long|int))|[SNML]|SS|NS"
).fullmatch
_is_identifier = re.compile(r"(?=.*?(?:[_.:-]|[a-z][A-Z]))[\w.:/-]++|[A-Z0-9]++").fullmatch
_could_be_name = re.compile(rf"(?=.*?[^\W\d])[^\n{{}}<>=@]{{1,{LONGEST_NAME}}}").fullmatch


def applies(path: Path, _: bool) -> bool:
    return (
        any(_VALUE(plain(name)) or _is_wrapper(name) for name in path[-4:])
        or any(_is_operand(name) and is_personal(outer) for outer, name in pairwise(path[-4:]))
        or bool(path and _is_about_a_field(plain(path[-1])))
    )


def read(fields: list[Field], outer: Scope | None, paths: Paths) -> list[Field]:
    keys = _keys(fields, outer)
    members = by_scope(fields, outer)
    for scope, items in list(members.items()):
        if scope.is_list and scope.outer and scope.path[-1:] == ("loc",):  # pydantic's way to a field
            members[scope.outer].append(items[-1])
    renamed: dict[Scope, tuple[Path, dict[str, Path]]] = {}

    def logical(path: Path, scope: Scope | None) -> Path:
        if scope is outer or not scope:
            return path
        if scope not in renamed:
            base = logical(scope.path, scope.outer)
            renamed[scope] = base, _real_names(base, keys[scope], members.get(scope, []), paths)
        base, names = renamed[scope]
        own = path[len(scope.path) :]
        return (*base, *names.get(own[0], own[:1]), *own[1:]) if own else base

    changed = [(field, logical(field.path, field.scope)) for field in fields]
    for field, path in changed:
        if path != field.path and not paths.covers(field.path):
            field.path, field.written = path, field.written or field.path
    return fields


def _keys(fields: list[Field], outer: Scope | None) -> dict[Scope, set[str]]:
    """The keys of each object, be their values plain or nested."""
    keys: dict[Scope, set[str]] = defaultdict(set)
    for field in fields:
        path, scope = field.path, field.scope
        while scope and scope is not outer:
            is_seen = scope in keys
            keys[scope].update(
                path[len(scope.path) :][:1] if not field.is_key or path is not field.path else ()
            )
            if is_seen:
                break
            path, scope = scope.path, scope.outer
    return keys


def _real_names(base: Path, keys: set[str], members: list[Field], paths: Paths) -> dict[str, Path]:
    """What stands in the path for each key of one object that is not its value's real name."""
    operands = [key for key in keys if _is_operand(plain(key))]
    if any(map(is_personal, base[-2:] if base[-1:] == ("value",) else base[-1:])):
        if all(key in operands or _is_state(plain(key)) for key in keys):
            return dict.fromkeys(keys, ())
        if operators := [key for key in operands if key[0] == "$"]:
            return dict.fromkeys(operators, ())
    if len(keys) == 1:
        return {key: () for key in keys if base and _is_wrapper(key)}
    values: dict[str, list[str]] = defaultdict(list)
    for key in keys:
        if match := _VALUE(plain(key)):
            values[match[1] or ""].append(key)
    names: dict[str, Path] = {}
    # A name that says most comes first: `{"type": "string", "label": "Phone", "key": "f1", "value": …}`.
    for member in sorted(members, key=lambda each: not is_personal(each.text)) if values or operands else ():
        if not (match := _NAME(plain(member.path[-1]))) or not _names_a_field(member, match, base, paths):
            continue
        if member.text[0] == "/" and match[0] == "path" and "op" not in keys:
            continue  # a URL's, and not a JSON patch's
        prefix = match[1] or ""
        own = values.pop(prefix, []) or (values.pop("", []) if prefix in _OF_ANY_VALUE else [])
        if _is_about_a_field(match[0]) and is_personal(member.text):
            own, operands = own + operands, []
        if own:
            names |= dict.fromkeys(own, (member.text,))
            member.is_key = not paths.covers(member.path)
    return names


def _names_a_field(member: Field, key: re.Match[str], base: Path, paths: Paths) -> bool:
    name = member.text
    if not _could_be_name(name):
        return False
    if is_personal(name) or (paths.covers((*base, name)) and not paths.covers(base)):
        return True
    if not (key[2] or key[3]) or (base and is_personal(base[-1])):  # `phones: [{"name": "home", …}]`
        return False
    # `{"name": "Anna", "value": 12}` is someone's score.
    return key[0] != "name" or is_known(name) or bool(_is_identifier(name))
