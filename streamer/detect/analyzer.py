"""Finds what names and rules can in one field, and prepares the tagger's input. No message is a log or a chat."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from streamer import pii
from streamer.caches import LruCache
from streamer.codecs.fields import Field
from streamer.detect.fields.answers import SHORT_ANSWER, answer_spans, asks_for_a_harmless_number
from streamer.detect.fields.labels import labelled_spans
from streamer.detect.fields.names import Meaning, meaning_of
from streamer.detect.fields.roles import Role, Roles
from streamer.detect.prose import is_prose
from streamer.detect.repeats import Phrases
from streamer.detect.rules.builtin import built_in_rules
from streamer.detect.rules.engine import RuleSet
from streamer.detect.tagger import ModelInput
from streamer.policy.schema import Policy
from streamer.spans import Span
from streamer.text import plain_form

_is_number_or_hash = re.compile(r"[0-9a-fA-F]{0,64}[0-9][0-9a-fA-F.:TZ+, -]{0,64}").fullmatch
# Too short or too regular for any built-in rule.
_is_inert = re.compile(
    r"(?=\d*+[a-f])(?=[a-f]*+\d)[0-9a-f]{12,}|-?\d{1,6}(?:\.\d+)?|\d{4}-\d\d-\d\dT[\d:.+Z-]+"
).fullmatch
_has_letters = re.compile(r"[^\W\d_]{2}|[^\W\x00-\xff]").search
_is_identifier = re.compile(r"[\w$@#:/.\[\]()-]+", re.ASCII).fullmatch
_CACHED, _LONGEST_CACHED = 30_000, 100
_CONTEXT_WORDS = 12
_KEY = Meaning("plain")


class Candidates(NamedTuple):
    text: str  # in plain form; empty for a field that is not to be touched at all
    spans: Sequence[Span] = ()
    input: ModelInput | None = None
    previous: str | None = None  # if the field is a turn, the one that it was read after


_UNTOUCHED = Candidates("")


class Analyzer:
    def __init__(self, policy: Policy, roles: Roles) -> None:
        rules = [*policy.rules, *built_in_rules()]
        self._rules = RuleSet(rules)
        self._prose_only = {rule.id for rule in rules if rule.prose_only}
        denied = {plain_form(value): type for type, values in policy.deny.items() for value in values}
        self._denied = Phrases(denied, "deny") if denied else None
        self._has_own_patterns = bool(policy.rules or denied)
        self._has_forced = bool(policy.fields.force)
        self._roles = roles
        self._cache: LruCache[tuple[object, ...], Candidates] = LruCache(_CACHED)

    def analyze(self, field: Field, previous: str | None = None) -> Candidates:
        """`previous` is None for a field that is not a turn of a chat, and empty for the first turn."""
        if field.is_dropped:
            return _UNTOUCHED
        if (field.tagged or field.is_symbol) and not self._roles.of(field.path).forced:
            if not field.tagged:
                return _UNTOUCHED
            return Candidates(plain_form(field.text), [Span(0, len(field.text), field.tagged, "tag")])
        if previous is not None or len(field.text) > _LONGEST_CACHED:
            return self._analyze(field, previous)
        # Logs repeat most of their fields letter for letter.
        key = (field.text, field.path, field.coding, field.is_key, field.is_secret)
        if (candidates := self._cache.get(key)) is None:
            candidates = self._cache[key] = self._analyze(field, None)
        return candidates

    def _analyze(self, field: Field, previous: str | None) -> Candidates:
        role = self._roles.of(field.path)
        if role.is_skipped:
            return _UNTOUCHED
        text = plain_form(field.text)
        meaning = _KEY if field.is_key else role.meaning
        if role.forced and not field.is_key:
            return Candidates(text, [Span(0, len(text), role.forced, "force")])
        if field.is_secret:
            return Candidates(text, [Span(0, len(text), pii.SECRET, "field", detail="secret")])
        is_inert = _is_number_or_hash if meaning.kind == "machine" else _is_inert
        if previous is None and not meaning.readings and not self._has_own_patterns and is_inert(text):
            return Candidates(text)
        spans = self._rule_spans(text, role, meaning, previous) + self._named_spans(
            field, text, meaning, previous
        )
        if self._denied:
            spans += self._denied.find(text)
        is_read = "model" not in role.disabled and _needs_tagger(field, text, meaning, spans, previous)
        return Candidates(text, spans, _input(text, meaning, spans, previous) if is_read else None, previous)

    def _rule_spans(self, text: str, role: Role, meaning: Meaning, previous: str | None) -> list[Span]:
        context = previous or meaning.words
        if previous and text.isalnum() and asks_for_a_harmless_number(previous):
            context = ""  # whatever else that turn spoke of
        return [
            span
            for span in self._rules.find(text, context)
            if span.detail not in role.disabled
            and (span.detail not in self._prose_only or previous is not None or is_prose(text, span))
        ]

    def _named_spans(self, field: Field, text: str, meaning: Meaning, previous: str | None) -> list[Span]:
        start = len(text) - len(text.lstrip())
        if meaning.readings and (whole := meaning.span(text, start, len(text.rstrip()))):
            return [whole]
        spans = list(answer_spans(text, previous)) if previous else []
        if ":" in text or "=" in text or "</" in text:
            forced = (
                (lambda label: self._roles.forced_type((*field.path, label))) if self._has_forced else None
            )
            spans += labelled_spans(text, forced)
        return spans


def _needs_tagger(field: Field, text: str, meaning: Meaning, spans: list[Span], previous: str | None) -> bool:
    if meaning.kind == "machine" or field.coding == "number":
        return False
    if field.is_key:  # a schema's own names are never rewritten
        return not _is_identifier(text) and meaning_of(text).kind == "plain" and bool(_has_letters(text))
    if any(span.end - span.start == len(text) and not span.uncommon for span in spans):
        return False
    return previous is not None or meaning.kind == "typed" or bool(_has_letters(text))


def _input(text: str, meaning: Meaning, spans: list[Span], previous: str | None) -> ModelInput:
    if previous and len(text) <= SHORT_ANSWER:
        context = " ".join(previous.split()[-_CONTEXT_WORDS:]) + "\n"
    else:
        context = f"{meaning.words}:" if meaning.words and meaning.kind != "message" else ""
    # Part of a name or an address is left in sight, since the tagger finds the rest by it.
    masked = (s[:2] for s in spans if s.type not in (pii.PERSON, pii.ADDRESS) and not s.uncommon)
    return ModelInput(context, text, tuple(masked) if spans else ())
