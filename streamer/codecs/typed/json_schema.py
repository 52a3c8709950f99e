"""JSON under a JSON Schema. A record is not validated: whatever held for a value holds for its replacement."""

import ipaddress
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import ceil, floor, inf
from typing import Any
from urllib.parse import unquote, urljoin

import orjson

from streamer.codecs.typed import json, scalars
from streamer.codecs.typed.connect import logical_type
from streamer.codecs.typed.document import Document
from streamer.codecs.typed.nodes import FieldRules, Member, Node
from streamer.codecs.typed.scalars import BY_TYPE, Base64, Formatted, Integer, Number, Scalar
from streamer.errors import Rejected

_Located = tuple[Any, str]  # a schema, and the name of the file that holds it
_FORMATS = {
    "date": scalars.DATE_TEXT,
    "date-time": scalars.TIMESTAMP_TEXT,
    "uuid": scalars.UUID_TEXT,
    "email": Formatted(re.compile(r"[^@\s]+@[^@\s]+").fullmatch, "redacted@example.invalid"),
    "ipv4": Formatted(ipaddress.IPv4Address, "0.0.0.0"),
    "ipv6": Formatted(ipaddress.IPv6Address, "::"),
    "uri": Formatted(re.compile(r"[A-Za-z][\w+.-]*:\S*").fullmatch, "about:blank"),
}
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")
_LIMITS = {"enum", "const", "pattern", "minLength", "maxLength", *_BOUNDS}


class JsonSchema:
    def __init__(self, text: str, references: Sequence[tuple[str, str]]) -> None:
        self._files = {name: orjson.loads(each) for name, each in (*references, ("", text))}
        self._ids = {name: name for name in self._files} | {
            each["$id"]: name
            for name, each in self._files.items()
            if isinstance(each, dict) and "$id" in each
        }
        self._node = _Node(self, [(self._files[""], "")])

    def read(self, data: bytes, rules: FieldRules, is_framed: bool) -> Document:
        return Document(json.load(data), self._node, rules, json.dump)

    def expand(self, schema: Any, file: str, seen: set[int]) -> Iterator[_Located]:
        """It, and all the schemas that may apply along with it."""
        if not isinstance(schema, dict) or id(schema) in seen:
            return
        seen.add(id(schema))
        yield schema, file
        if "$ref" in schema:
            yield from self.expand(*self._resolve(schema["$ref"], file), seen)
        branches = [each for word in ("allOf", "anyOf", "oneOf") for each in schema.get(word, ())]
        for each in (*branches, schema.get("then"), schema.get("else")):
            yield from self.expand(each, file, seen)

    def _resolve(self, reference: str, file: str) -> _Located:
        name, _, pointer = reference.partition("#")
        try:
            if name:
                whole = urljoin(self._files[file].get("$id", file), name)
                file = self._ids[name if name in self._ids else whole]
            schema = self._files[file]
            if pointer[:1] not in ("", "/"):
                defined = (*schema.get("$defs", {}).values(), *schema.get("definitions", {}).values())
                [schema] = [
                    each for each in defined if pointer in (each.get("$anchor"), each.get("$id", "")[1:])
                ]
            for step in unquote(pointer).split("/")[1:]:
                schema = schema[
                    int(step) if isinstance(schema, list) else step.replace("~1", "/").replace("~0", "~")
                ]
        except (LookupError, ValueError):
            raise Rejected("bad_schema", "its schema has a $ref that leads nowhere") from None
        return schema, file


class _Node(Node):
    def __init__(self, root: JsonSchema, schemas: list[_Located]) -> None:
        seen: set[int] = set()
        self._root = root
        self._schemas = [each for schema, file in schemas for each in root.expand(schema, file, seen)]
        own = self.own = [schema for schema, _ in self._schemas]
        found: dict[type, Scalar] = {}
        for schema in own:
            if (kind := schema.get("connect.type", "")) == "bytes":
                found[str] = Base64(scalars.BYTES)
            elif kind.startswith("int"):
                found[Number] = Integer(int(kind[3:]))
            logical = logical_type(schema.get("title", ""), schema.get("connect.parameters", {}))
            if logical:
                found |= logical.scalars
            if schema.get("format") in _FORMATS:
                found[str] = _FORMATS[schema["format"]]
        if limits := [schema for schema in own if not _LIMITS.isdisjoint(schema)]:
            found |= {kind: _Limited(found.get(kind, BY_TYPE[kind]), limits) for kind in (str, Number, bool)}
        super().__init__(found)
        self.is_map = not any("properties" in schema for schema in own)

    def member(self, name: Any) -> Member:
        declared = [
            (s["properties"][name], file) for s, file in self._schemas if name in s.get("properties", ())
        ]
        matching = [
            (each, file)
            for schema, file in self._schemas
            for pattern, each in schema.get("patternProperties", {}).items()
            if _matches(pattern, name)
        ]
        others = [(schema.get("additionalProperties"), file) for schema, file in self._schemas]
        is_required = any(isinstance(each := s.get("required"), list) and name in each for s in self.own)
        member = self._member(declared + matching or others)
        return member._replace(is_removable=not is_required, is_declared=bool(declared) or is_required)

    def item(self) -> Member:
        found = [
            (s[word], file) for s, file in self._schemas for word in ("items", "prefixItems") if word in s
        ]
        return self._member(
            [(each, file) for s, file in found for each in (s if isinstance(s, list) else [s])]
        )

    def _member(self, schemas: list[_Located]) -> Member:
        node = _Node(self._root, schemas)
        tags = tuple(tag for schema in node.own for tag in schema.get("confluent:tags", ()))
        # Of several schemas, another may forbid what one allows.
        is_sure = len(schemas) == 1 and not any("allOf" in each or "enum" in each for each in node.own)
        return Member(node, tags, is_sure and any("null" in each.get("type", ()) for each in node.own))


class _Limited(Scalar):
    """Keeps to the limits of each schema that the old value met."""

    def __init__(self, inner: Scalar, schemas: list[dict[str, Any]]) -> None:
        self._inner, self._schemas = inner, schemas
        self.coding, self.is_symbol = inner.coding, inner.is_symbol
        self.symbols = inner.symbols | {str(each) for schema in schemas for each in _choices(schema) or ()}

    def show(self, value: Any) -> str | None:
        return self._inner.show(value)

    def write(self, text: str, old: Any) -> Any:
        new = self._inner.write(text, old)
        for schema in self._met_by(old) if type(new) is str else ():
            new = new[: schema.get("maxLength")].ljust(schema.get("minLength", 0), "*")
        if not all(_holds(schema, new) for schema in self._met_by(old)):
            raise ValueError
        return new

    def blank(self, old: Any) -> Any:
        met = self._met_by(old)
        options = [self._inner.blank(old), *(each for schema in met for each in _choices(schema) or ())]
        if type(old) is str:  # its shape, for a pattern
            options += [_shape(old, *each) for each in ("x0", "a1", "a2")]
        else:
            bounds = [s[word] for s in met for word in _BOUNDS if word in s]
            options += [
                each for bound in sorted(bounds) for each in (ceil(bound), floor(bound) + 1, ceil(bound) - 1)
            ]
        for option in options:
            if all(_holds(schema, option) for schema in met):
                return option
        raise Rejected("misfit", "no replacement meets its schema's pattern or limits")

    def _met_by(self, old: Any) -> list[dict[str, Any]]:
        return [schema for schema in self._schemas if _holds(schema, old)]


def _shape(text: str, letter: str, digit: str) -> str:
    return "".join(
        letter.upper() if c.isupper() else letter if c.isalpha() else digit if c.isalnum() else c
        for c in text
    )


def _choices(schema: dict[str, Any]) -> list[Any] | None:
    return [schema["const"]] if "const" in schema else schema.get("enum")


def _holds(schema: dict[str, Any], value: Any) -> bool:
    value = float(value) if type(value) is Number else value
    if (choices := _choices(schema)) is not None:
        return value in choices
    if isinstance(value, str):
        fits = schema.get("minLength", 0) <= len(value) <= schema.get("maxLength", inf)
        return bool(fits) and _matches(schema.get("pattern", ""), value)
    # Draft 4 has flags where later ones have numbers.
    above, below = schema.get("exclusiveMinimum", -inf), schema.get("exclusiveMaximum", inf)
    least, most = schema.get("minimum", -inf), schema.get("maximum", inf)
    above = {"True": least, "False": -inf}.get(str(above), above)
    below = {"True": most, "False": inf}.get(str(below), below)
    return bool(least <= value <= most and above < value < below)


def _matches(pattern: str, text: str) -> bool:
    import regex  # unlike `re`, it knows \p{L}

    with suppress(regex.error):
        return regex.search(pattern, text) is not None
    return False
