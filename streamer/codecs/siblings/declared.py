"""Base64 that its record declares. Text that merely looks like base64 is left as it is."""

import re
from collections.abc import Callable
from functools import cache

from streamer.codecs.fields import Field, Path, Scope
from streamer.codecs.siblings.members import by_scope, plain, replaced
from streamer.codecs.splitters.mime import from_base64
from streamer.codecs.splitters.piece import Paths

_CONTENTS = ("body", "content", "data", "message", "payload", "text", "value")
_ENCODINGS = (
    "encoding",
    "bodyencoding",
    "contentencoding",
    "contenttransferencoding",
    "datacontentencoding",
    "payloadencoding",
)
_FLAGS = ("isbase64encoded", "base64encoded", "isbase64")
# Beside `data`, these show a message of Pub/Sub or a record of Kinesis or Firehose.
_BESIDE_DATA = ("messageid", "publishtime", "partitionkey", "recordid")
_SUFFIXES = ("base64", "b64")
_SECRET_DATA = (("data",), ("stringData",))
_is_base64 = re.compile(r"[\w+/\r\n-]++[=\r\n]*+", re.ASCII).fullmatch


def applies(path: Path, _: bool) -> bool:
    name = plain(path[-1]) if path else ""
    return name in (*_ENCODINGS, "body", "data") or name.endswith(_SUFFIXES) or path[-2:-1] in _SECRET_DATA


def read(fields: list[Field], outer: Scope | None, paths: Paths) -> list[Field]:
    changes: dict[Field, Field | None] = {}
    members = by_scope(fields, outer)

    @cache
    def named(scope: Scope | None) -> dict[str, str]:
        return (
            {plain(each.path[-1]): each.text for each in members.get(scope, ()) if each.path} if scope else {}
        )

    for scope, own in members.items():
        is_secret = _is_secret_data(scope, named)
        for field in own:
            field.is_secret = is_secret
            if not _is_base64(field.text) or field.coding == "number" or not field.path:
                continue
            is_encoded = scope.path[-1] == "data" if is_secret else _is_declared(field, scope, named(scope))
            if is_encoded and not paths.covers(field.path):
                value = from_base64(field.child(0, len(field.text)), is_text=not is_secret) or field
                value.is_secret, changes[field] = is_secret, value
    return replaced(fields, changes)


def _is_declared(field: Field, scope: Scope, siblings: dict[str, str]) -> bool:
    name = plain(field.path[-1])
    if name not in _CONTENTS:
        return name.endswith(_SUFFIXES)
    if any(siblings.get(each, "").lower() == "base64" for each in _ENCODINGS):
        return True
    if any(plain(key) in _FLAGS for key in scope.flags):
        return True
    # Others use these shapes for plain text, and a short word can pass for base64.
    is_word = len(field.text) < 16 and field.text.isalnum()
    is_message = scope.path[-1:] == ("message",) or any(each in siblings for each in _BESIDE_DATA)
    return name == "data" and is_message and not is_word


def _is_secret_data(scope: Scope, named: Callable[[Scope | None], dict[str, str]]) -> bool:
    """Whether it is the `data` of a Kubernetes Secret, alone or in a list."""
    if scope.path[-1:] not in _SECRET_DATA or not (owner := scope.outer):
        return False
    listing = owner.outer.outer if owner.outer and owner.outer.is_list else None
    return named(owner).get("kind") == "Secret" or named(listing).get("kind") == "SecretList"
