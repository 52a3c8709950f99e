"""Turns a batch's detections into edits, by the operator that the policy gives each type."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from streamer.codecs.codings import Edit
from streamer.codecs.fields import Field, message_edits
from streamer.detect.detector import Detection
from streamer.policy.schema import Policy
from streamer.spans import Finding, Mention, Span
from streamer.store.keys import Key
from streamer.surrogates import Surrogates, canonical
from streamer.surrogates.identity.words import TITLES_BEFORE

_CONTEXT = 60
_WORD_BEFORE = re.compile(r"\b([^\W\d_]+)\.? \Z")
_MASKED = re.compile(r"[^\s\-./:@,+()]")


class Operators:
    """Without `surrogates`, as in `redact` mode, what would get a surrogate gets a placeholder."""

    def __init__(self, policy: Policy, key: Key, surrogates: Surrogates | None) -> None:
        self._policy = policy
        self._key = key
        self._surrogates = surrogates
        self.name = cache(self._name)

    def _name(self, type: str) -> str:
        operator = self._policy.treatment(type).operator
        if operator in ("surrogate", "keep", "off"):  # a forced field goes even if its type is spared
            return "surrogate" if self._surrogates else "redact"
        return operator

    def edits(self, detections: Sequence[Detection]) -> Iterator[list[Edit]]:
        """For each detection, the ordered edits of its message. The batch makes one visit to the vault."""
        if self.name("PERSON") == "surrogate":
            detections = [_with_titles(each) if each.people else each for each in detections]
        mentions = [
            _mention(field, span, detection.people)
            for detection in detections
            for field, spans in detection.fields
            for span in spans
            if self.name(span.type) == "surrogate"
        ]
        surrogates = iter(self._surrogates.assign(mentions) if self._surrogates and mentions else ())
        for detection in detections:
            changes = [
                (field, self._field_edits(field, spans, surrogates)) for field, spans in detection.fields
            ]
            _tell_keys_apart(changes)
            yield message_edits(changes)

    def _field_edits(self, field: Field, spans: list[Span], surrogates: Iterator[str]) -> list[Edit]:
        if field.is_dropped:
            return [(0, len(field.text), "")]
        return [
            (s.start, s.end, self._replacement(field.text[s.start : s.end], s.type, surrogates))
            for s in spans
        ]

    def _replacement(self, value: str, type: str, surrogates: Iterator[str]) -> str:
        operator = self.name(type)
        if operator == "surrogate":
            return next(surrogates)
        if operator == "hash":
            digest = self._key.digest("hash", f"{type}:{canonical(type, value)}".encode(errors="replace"))
            return f"[{type}_{digest[:10].hex().upper()}]"
        if operator == "mask":
            # Never more than half is left, however short the value.
            maskable = len(_MASKED.findall(value))
            hidden = maskable - min(self._policy.treatment(type).keep_last, maskable // 2)
            return "*" * len(value) if type == "SECRET" else _MASKED.sub("*", value, hidden)
        return f"[{type}]"

    def findings(self, detection: Detection) -> list[Finding]:
        personal_keys = {field.text for field, _ in detection.fields if field.is_key}
        findings = []
        for field, spans in detection.fields:
            path = ".".join("*" if name in personal_keys else name for name in field.path)
            for span in spans or [Span(0, len(field.text), "FIELD", "policy:drop")]:
                [(start, end, _)] = message_edits(
                    [(field, [(span.start, span.end, "0")])]
                )  # 0 needs no quotes
                operator = "drop" if field.is_dropped else self.name(span.type)
                findings.append(
                    Finding(start, end, span.type, path, span.source, round(span.score, 3), operator)
                )
        return sorted(findings, key=lambda finding: finding.start)


def _with_titles(detection: Detection) -> Detection:
    """A surrogate keeps a title, but must see it: after "Ms." stands a woman's family name."""

    def widen(text: str, span: Span, floor: int) -> Span:
        word = span.type == "PERSON" and _WORD_BEFORE.search(text, max(floor, span.start - 12), span.start)
        if not word or word[1].lower() not in TITLES_BEFORE:
            return span
        is_verb = word[1].islower() and text[span.start].isupper()  # "I miss Anna"
        return span if is_verb else span._replace(start=word.start())

    fields = [
        (field, [widen(field.text, span, spans[n - 1].end if n else 0) for n, span in enumerate(spans)])
        for field, spans in detection.fields
    ]
    return detection._replace(fields=fields)


def _mention(field: Field, span: Span, people: tuple[str, ...]) -> Mention:
    text = field.text
    context = f"{text[max(0, span.start - _CONTEXT) : span.start]} {text[span.end : span.end + _CONTEXT]}"
    return Mention(
        span.type, text[span.start : span.end], context, people, field.coding == "number", span.source
    )


def _tell_keys_apart(changes: list[tuple[Field, list[Edit]]]) -> None:
    """Two JSON keys that both became `[EMAIL]` would lose a member when parsed, so later ones are numbered."""
    originals: dict[tuple[str, ...], dict[str, int]] = {}
    for field, edits in changes:
        if field.is_key:
            alike = originals.setdefault((*field.path, *(text for _, _, text in edits)), {})
            if (number := alike.setdefault(field.text, len(alike) + 1)) > 1:
                start, end, text = edits[-1]
                edits[-1] = start, end, f"{text[:-1]}_{number}]" if text.endswith("]") else f"{text}_{number}"
