"""Turns a batch's detections into edits, by the operator that the policy gives each type."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from streamer import pii
from streamer.codecs.fields import Field, Scope, in_order, outermost_edits
from streamer.detect.detector import Record
from streamer.detect.reader import Detection
from streamer.edits import Edit
from streamer.policy.schema import Policy
from streamer.spans import Finding, Mention, Span
from streamer.store.keys import Key
from streamer.surrogates import canonical
from streamer.surrogates.columns import full_names, people_by_scope
from streamer.text import SPACED

_CONTEXT = 60
_WORD_BEFORE = re.compile(rf"(?<![{SPACED}])([{SPACED}]+)\.? \Z")
_MASKED = re.compile(r"[^\s\-./:@,+()]")


class Operators:
    """Without surrogates, as in `redact` mode, what would get one gets a placeholder."""

    def __init__(self, policy: Policy, key: Key, has_surrogates: bool) -> None:
        self._policy = policy
        self._key = key
        self._has_surrogates = has_surrogates
        self.name = cache(self._name)

    def _name(self, type: pii.Type) -> str:
        operator = self._policy.treatment(type).operator
        if operator in ("surrogate", "keep", "off"):  # a forced field goes even if its type is spared
            return "surrogate" if self._has_surrogates else "redact"
        return operator

    def mentions(self, detection: Detection, record: Record, memory: dict[str, str] | None) -> list[Mention]:
        """The values that need a surrogate, in the order in which `edits` takes them."""
        wanted = [(f, s) for f, spans in detection.fields for s in spans if self.name(s.type) == "surrogate"]
        timeline = b""
        if any(span.type == pii.DATE for _, span in wanted):
            text = "\0".join([field.text for field in record.fields or ()])
            timeline = record.conversation or self._key.digest("timeline", text.encode(errors="replace"))
        people, halves = detection.people, {}
        by_scope: dict[Scope | None, tuple[str, ...]] = {}
        if len(people) > 1:
            names = [(f, f.text[s.start : s.end]) for f, s in wanted if s.type == pii.PERSON]
            if halves := full_names(names):
                people, by_scope = people_by_scope(names, halves)
        return [
            self._mention(f, s, by_scope.get(f.scope, people), memory, halves.get(f, ()), timeline)
            for f, s in wanted
        ]

    def _mention(
        self,
        field: Field,
        span: Span,
        people: tuple[str, ...],
        memory: dict[str, str] | None,
        halves: tuple[str, ...],
        timeline: bytes,
    ) -> Mention:
        text, (start, end), treatment = field.text, span[:2], self._policy.treatment(span.type)
        value = text[start:end]
        word = span.type == pii.PERSON and _WORD_BEFORE.search(text, max(0, start - 16), start)
        return Mention(
            span.type,
            value,
            f"{text[max(0, start - _CONTEXT) : start]} {text[end : end + _CONTEXT]}",
            people,
            field.coding == "number",
            memory=memory,
            keep_prefix=treatment.keep_prefix_v6
            if ":" in value and "." not in value
            else treatment.keep_prefix,
            word_before=word[1] if word else "",
            halves=halves if value in halves else (),
            timeline=timeline if span.type == pii.DATE else b"",
        )

    def edits(self, detection: Detection, surrogates: Iterable[str]) -> list[tuple[Field, list[Edit]]]:
        remaining = iter(surrogates)
        changes = [(field, self._field_edits(field, spans, remaining)) for field, spans in detection.fields]
        _tell_keys_apart(changes)
        return changes

    def _field_edits(self, field: Field, spans: list[Span], surrogates: Iterator[str]) -> list[Edit]:
        if field.is_dropped:
            return [(0, len(field.text), "")]
        return [
            (s.start, s.end, self._replacement(field.text[s.start : s.end], s.type, surrogates))
            for s in spans
        ]

    def _replacement(self, value: str, type: pii.Type, surrogates: Iterator[str]) -> str:
        operator = self.name(type)
        if operator == "surrogate":
            return next(surrogates)
        if operator == "hash":
            type = pii.DATE if type == pii.BIRTH_DATE else type  # one date has one hash
            digest = self._key.digest("hash", f"{type}:{canonical(type, value)}".encode(errors="replace"))
            return f"[{type}_{digest[:10].hex().upper()}]"
        if operator == "mask":
            # Never more than half is left, however short the value.
            maskable = len(_MASKED.findall(value))
            hidden = maskable - min(self._policy.treatment(type).keep_last, maskable // 2)
            return "*" * len(value) if type == pii.SECRET else _MASKED.sub("*", value, hidden)
        return f"[{type}]"

    def findings(self, detection: Detection) -> list[Finding]:
        personal_keys = {field.text for field, _ in detection.fields if field.is_key}
        found: list[tuple[Span, str, str]] = []
        places: list[tuple[Field, list[Edit]]] = []
        for field, spans in detection.fields:
            path = ".".join("*" if name in personal_keys else name for name in field.path)
            spans = spans or [Span(0, len(field.text), pii.FIELD, "drop")]
            # Each place carries its span's number out through the encodings.
            places.append((field, [(s.start, s.end, str(n)) for n, s in enumerate(spans, len(found))]))
            found += [(span, path, "drop" if field.is_dropped else self.name(span.type)) for span in spans]
        located = (
            place for f, own in outermost_edits(places, only_locate=True).items() for place in f.locate(own)
        )
        return [
            Finding(start, end, span.type, path, span.reason, round(span.score, 3), operator)
            for start, end, number in in_order(located)
            for span, path, operator in [found[int(number)]]
        ]


def _tell_keys_apart(changes: list[tuple[Field, list[Edit]]]) -> None:
    """Two JSON keys that both became `[EMAIL]` would lose a member when parsed, so later ones are numbered."""
    originals: dict[tuple[str, ...], dict[str, int]] = {}
    for field, edits in changes:
        if field.is_key:
            alike = originals.setdefault((*field.path, *(text for _, _, text in edits)), {})
            if (number := alike.setdefault(field.text, len(alike) + 1)) > 1:
                start, end, text = edits[-1]
                edits[-1] = start, end, f"{text[:-1]}_{number}]" if text.endswith("]") else f"{text}_{number}"
