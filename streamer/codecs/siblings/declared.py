"""Base64 that its record declares. Text that merely looks like base64 is left as it is."""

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


def applies(path: Path, _: bool) -> bool:
    name = plain(path[-1]) if path else ""
    return name in (*_ENCODINGS, "body", "data", "kind") or name.endswith(("base64", "b64"))


def read(fields: list[Field], outer: Scope | None, paths: Paths) -> list[Field]:
    changes: dict[Field, Field | None] = {}
    members = by_scope(fields, outer)
    named = {
        scope: {plain(each.path[-1]): each.text for each in own if each.path}
        for scope, own in members.items()
    }
    for scope, own in members.items():
        names = named[scope]
        is_secret = _is_secret_data(scope, named)
        is_declared = any(names.get(name, "").lower() == "base64" for name in _ENCODINGS) or any(
            plain(key) in _FLAGS for key in scope.flags
        )
        for field in own:
            name = plain(field.path[-1]) if field.path else ""
            is_data = name == "data" and (
                scope.path[-1:] == ("message",) or not names.keys().isdisjoint(_BESIDE_DATA)
            )
            is_encoded = is_data or (is_declared and name in _CONTENTS) or name.endswith(("base64", "b64"))
            if is_secret:
                is_encoded = scope.path[-1] == "data"
            if is_encoded and field.coding != "number":
                changes[field] = _decoded(field, is_secret) or field
            (changes.get(field) or field).is_secret = is_secret
    return replaced(fields, changes)


def _decoded(field: Field, is_secret: bool) -> Field | None:
    if value := from_base64(field.child(0, len(field.text)), is_text=not is_secret):
        value.written = field.written
    return value


def _is_secret_data(scope: Scope, named: dict[Scope, dict[str, str]]) -> bool:
    """Whether it is the `data` of a Kubernetes Secret, alone or in a list."""
    if scope.path[-1:] not in (("data",), ("stringData",)) or not (owner := scope.outer):
        return False
    listing = owner.outer.outer if owner.outer and owner.outer.is_list else None
    return named.get(owner, {}).get("kind") == "Secret" or bool(
        listing and named.get(listing, {}).get("kind") == "SecretList"
    )
