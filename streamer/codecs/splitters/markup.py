"""XML and HTML, whole or in fragments. XML's elements name their text; HTML's only dress it up.

A parser of either would refuse a fragment or mend it, and would not say where each value stands.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from dataclasses import field as default

from streamer.codecs.codings import Coding
from streamer.codecs.fields import MAX_DEPTH, Field, Joined, Path, Scope, too_deep
from streamer.codecs.names import LONGEST_NAME, is_known, is_personal
from streamer.codecs.splitters.piece import Paths, Piece

_NAME = r"[^\W\d][\w:.-]{0,80}+"
_FLAGS = "allowfullscreen|async|checked|controls|defer|disabled|hidden|nowrap|open|readonly|required|selected"
_ATTRIBUTE = re.compile(rf"""({_NAME})\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'<>=]+?)(?=\s|/?>|\Z))""")
_TOKEN = re.compile(
    rf"<(?:/(?P<close>{_NAME})\s*+>"
    rf"|(?P<open>{_NAME})(?P<attributes>"
    rf"""(?:\s++(?:{_NAME}\s*+=\s*+(?:"[^"]*+"|'[^']*+'|(?:[^\s"'<>=/]|/(?!>))++)|(?:{_FLAGS})\b))*+)\s*+(?P<empty>/)?>"""
    r"|(?<![^\n>]<)v(?:\.[\w.-]++)? (?P<voice>[^<>\n]{1,80}+)>"  # WebVTT
    r"|!\[CDATA\[(?P<cdata>(?:[^\]]|\](?!\]>))*+)(?:\]\]>|\Z)"
    r"|!--(?P<comment>(?:[^-]|-(?!->))*+)(?:-->|\Z)"
    r"""|\?xml(?: (?:version|encoding|standalone)=["'][\w.-]{1,20}["'])++ ?\?>|!(?i:doctype html)>)"""
)
_OPENS_WITH_TAG = re.compile(r"\s*+<").match
_is_namespace = re.compile(r"(?:https?://|urn:)[\w./:#-]*+").fullmatch


def _read_as(joint: str, tags: str) -> dict[str, str]:
    return {spelling: joint for tag in tags.split() for spelling in (tag, tag.upper())}


# HTML's tags, each with the white space that it reads as. These, and Teams' `at`, are HTML's anywhere,
_FORMATTING = _read_as("", "a at b big em font i mark s small span strike strong sub sup u v wbr") | _read_as(
    "\n", "blockquote br div h1 h2 h3 h4 h5 h6 hr li ol p pre ul"
)
# and these unless they stand in an element of XML.
_HTML = (
    _FORMATTING
    | _read_as("", "abbr cite code del ins kbd label q tt")
    | _read_as("\t", "button dd img input td th")
    | _read_as(
        "\n", "article body center dl dt footer form head html link meta option section table tbody thead tr"
    )
)
_VOID = frozenset(_read_as("", "br hr img input link meta wbr"))
_OFTEN_UNCLOSED = frozenset(_read_as("", "body dd div dt html li option p td th tr"))
_NOT_PROSE = ("script", "style")
_IN_PROPERTY_LISTS = ("string", "integer", "real", "date", "data", "array", "dict")
# Elements that say nothing themselves, and go by their `name`.
_GENERIC = frozenset(
    [
        "attribute",
        "column",
        "data",
        "entry",
        "field",
        "header",
        "item",
        "param",
        "parameter",
        "property",
        "string",
    ]
)


@dataclass(slots=True, repr=False)
class _Element:
    """An element of XML, or the text around all elements."""

    scope: Scope
    tag: str = ""
    text: list[tuple[str, Field]] = default(default_factory=list)  # since its last child
    joint: str = ""
    html_depth: int = 0
    has_children: bool = False


def split(field: Field, _: Paths) -> Iterator[Piece]:
    if ">" in field.text and (tags := _tags(field.text)):
        yield Piece(0, len(field.text), _Reader(field).read(tags), tags[0][0].start())


def _tags(text: str) -> list[tuple[re.Match[str], bool]]:
    """What is surely markup, unlike `from=<anna>` or `List<String>`, each with whether it has a partner."""
    tokens = list(_TOKEN.finditer(text))
    paired: set[int] = set()
    stack: list[tuple[str, int]] = []
    open_tags = Counter[str]()
    for n, token in enumerate(tokens):
        name = "v" if token["voice"] else token["open"]
        if name and not token["empty"]:
            stack.append((name, n))
            open_tags[name] += 1
        elif open_tags[token["close"]]:
            while name != token["close"]:
                name, start = stack.pop()
                open_tags[name] -= 1
            paired |= {start, n}
    if paired:  # a document that was cut short
        paired |= {n for name, n in stack if name[0].isupper() and _OPENS_WITH_TAG(text, tokens[n].end())}
    return [
        (token, n in paired)
        for n, token in enumerate(tokens)
        if n in paired
        or not (name := token["open"])
        or token["empty"]
        or name in _VOID
        or token["attributes"].endswith(("'", '"'))
        or (paired and name in _OFTEN_UNCLOSED)
    ]


class _Reader:
    def __init__(self, field: Field) -> None:
        self._field = field
        self._fields: list[Field] = []
        self._elements = [_Element(Scope(field.scope, field.path))]
        self._is_element: list[bool] = []  # of each tag that is still to be closed

    def read(self, tags: list[tuple[re.Match[str], bool]]) -> list[Field]:
        position = 0
        for tag, is_paired in tags:
            self._add_text(position, tag.start(), "entities")
            position = tag.end()
            if tag["cdata"]:
                self._add_text(*tag.span("cdata"), "cdata")
            elif tag["comment"]:
                self._fields.append(self._field.child(*tag.span("comment")))
            elif tag["close"]:
                self._close(tag["close"], is_paired)
            elif tag["open"] or tag["voice"]:
                self._open(tag, is_paired)
        self._add_text(position, len(self._field.text), "entities")
        self._end_text()
        return self._fields

    def _open(self, tag: re.Match[str], is_paired: bool) -> None:
        outer = self._elements[-1]
        name = (tag["open"] or "v").rpartition(":")[2]
        is_html = name in (_FORMATTING if outer.tag and not outer.html_depth else _HTML)
        if tag["voice"]:
            path = (*outer.scope.path, "speaker")
            self._fields.append(self._field.child(*tag.span("voice"), "entities", path))
        # An unknown tag within a sentence, such as SSML's, does not cut it in two.
        is_in_text = outer.html_depth or (outer.tag and any(each.text.strip() for _, each in outer.text[-1:]))
        is_element = is_paired and not is_html and (not is_in_text or is_personal(name) or name in _NOT_PROSE)
        scope = Scope(outer.scope, outer.scope.path if is_html else (*outer.scope.path, self._name(name)))
        self._add_attributes(tag, name, scope, is_element)
        if is_paired:
            self._is_element.append(is_element)
        if is_element:
            outer.has_children = True
            self._end_text()
            self._elements.append(_Element(scope, name))
            if len(self._elements) > MAX_DEPTH:
                raise too_deep()
        else:
            outer.html_depth += is_paired
            self._join(name)

    def _name(self, tag: str) -> str:
        """In a property list, the `key` before an element names it."""
        key = self._fields[-1] if tag in _IN_PROPERTY_LISTS and self._fields else None
        if not key or key.path[-1:] != ("key",) or key.scope is not self._elements[-1].scope:
            return tag
        key.is_key = True
        return key.text[:LONGEST_NAME]

    def _close(self, name: str, is_paired: bool) -> None:
        if is_paired and self._is_element.pop():
            self._end_text()
            self._elements.pop()
        else:
            self._elements[-1].html_depth -= is_paired
            self._join(name)

    def _join(self, tag: str) -> None:
        element = self._elements[-1]
        element.joint = max(element.joint, _HTML.get(tag, " "), key=["", " ", "\t", "\n"].index)

    def _add_attributes(self, tag: re.Match[str], name: str, scope: Scope, is_element: bool) -> None:
        if not tag["attributes"]:
            return
        found = {}
        for match in _ATTRIBUTE.finditer(self._field.text, *tag.span("attributes")):
            group = match.lastindex or 0
            if not (match[1].startswith("xmlns") and _is_namespace(match[group])):
                path = (*scope.path, match[1].rpartition(":")[2])
                coding: Coding = "bare attribute" if group == 4 else "attribute"
                self._add(value := self._field.child(*match.span(group), coding, path, scope), path[-1])
                found[path[-1].lower()] = value
        label = found.get("name") or found.get("key")
        if not (is_element and label and 0 < len(label.text) <= LONGEST_NAME) or "value" in found:
            return
        if name.lower() in _GENERIC or (is_known(label.text) and not is_known(name)):
            label.is_key = True
            scope.path = (*scope.path[:-1], label.text)
            label.scope = scope.outer

    def _add_text(self, start: int, end: int, coding: Coding) -> None:
        if start < end:
            element = self._elements[-1]
            element.text.append(
                (element.joint if element.text else "", self._field.child(start, end, coding))
            )
            element.joint = ""

    def _end_text(self) -> None:
        element = self._elements[-1]
        members, element.text = element.text, []
        if any(each.text.strip() for _, each in members):
            value = Joined(members) if len(members) > 1 else members[0][1]
            value.is_part = element.has_children or (not element.tag and self._field.is_part)
            value.path, value.scope = element.scope.path, element.scope.outer
            self._add(value, element.tag)

    def _add(self, value: Field, name: str) -> None:
        """Like a label in running text, a value is also known by its own name alone."""
        alone: Path = (*self._field.path, name)
        value.written = alone if name and alone != value.path else None
        self._fields.append(value)
