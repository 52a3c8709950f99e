"""Fields by the object or list that holds them."""

from collections import defaultdict

from streamer.codecs.fields import Field, Scope


def by_scope(fields: list[Field], outer: Scope | None) -> dict[Scope, list[Field]]:
    """The values directly in each scope within `outer`."""
    members: dict[Scope, list[Field]] = defaultdict(list)
    for field in fields:
        if (
            field.scope
            and field.scope is not outer
            and not (field.is_key or field.is_dropped or field.is_part)
        ):
            members[field.scope].append(field)
    return members


def replaced(fields: list[Field], changes: dict[Field, Field | None]) -> list[Field]:
    return [new for field in fields if (new := changes.get(field, field))] if changes else fields


def plain(name: str) -> str:
    """One spelling for `string_value` and `stringValue`."""
    return name[:100].replace("_", "").lower()
