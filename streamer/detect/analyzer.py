"""Finds what names and rules can in one field, and prepares the tagger's input. No message is a log or a chat."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from streamer import pii
from streamer.caches import LruCache
from streamer.codecs.fields import Field
from streamer.detect.fields.answers import SHORT_ANSWER, answer_spans, asks_for_a_harmless_number
from streamer.detect.fields.labels import labelled_spans, may_have_labels
from streamer.detect.fields.names import Meaning, meaning_of, meanings_in
from streamer.detect.fields.roles import Role, Roles
from streamer.detect.fields.shapes import is_random
from streamer.detect.prose import is_prose
from streamer.detect.repeats import Phrases
from streamer.detect.rules.builtin import built_in_rules
from streamer.detect.rules.engine import RuleSet, Selection
from streamer.detect.tagger import ModelInput
from streamer.policy.schema import Policy
from streamer.spans import Span
from streamer.text import plain_form, shape_of, without_hashes

_is_number_or_hash = re.compile(r"[0-9a-fA-F]{0,64}[0-9][0-9a-fA-F.:TZ+, -]{0,64}").fullmatch
# Too short or too regular for any built-in rule.
_is_inert = re.compile(
    r"(?=\d*+[a-f])(?=[a-f]*+\d)[0-9a-f]{12,}|-?\d{1,6}(?:\.\d+)?|\d{4}-\d\d-\d\dT[\d:.+Z-]+"
).fullmatch
_has_ascii_letters = re.compile("[A-Za-z][A-Za-z]").search
_has_other_letters = re.compile(r"[^\W\d_]{2}|[^\W\x00-\xff]").search
_is_identifier = re.compile(r"[\w$@#:/.\[\]()-]+", re.ASCII).fullmatch
_names_an_id = re.compile(r"\bids?\Z").search
_CACHED, _LONGEST_SHAPE, _LONGEST_TEXT = 15_000, 400, 100
_CONTEXT_WORDS = 12
_KEY = Meaning("plain")


class Candidates(NamedTuple):
    spans: Sequence[Span] = ()
    input: ModelInput | None = None
    is_turn: bool = False  # it was read as a turn of a chat
    is_untouchable: bool = False  # not even if it repeats a value found elsewhere
    is_constant: bool = False  # they are the same for every text of this shape

    def may_hold_something(self, tagged: Mapping[ModelInput, Sequence[Span]]) -> bool:
        """In any text of this shape."""
        return bool(self.spans or not self.is_constant or (self.input and tagged[self.input]))


class _Plan(NamedTuple):
    """What has to be done for any text of one shape in one place."""

    role: Role
    meaning: Meaning
    context: str
    rules: Selection
    has_labels: bool


_NOTHING, _UNTOUCHABLE = Candidates(is_constant=True), Candidates(is_untouchable=True, is_constant=True)


class Analyzer:
    def __init__(self, policy: Policy, roles: Roles, tagger_reads_values: bool) -> None:
        rules = [*policy.rules, *built_in_rules()]
        self._rules = RuleSet(rules)
        self._prose_only = {rule.id for rule in rules if rule.prose_only}
        denied = {plain_form(value): type for type, values in policy.deny.items() for value in values}
        self._denied = Phrases(denied, "deny") if denied else None
        self._has_own_patterns = bool(policy.rules or denied)
        self._has_forced = bool(policy.fields.force)
        self._digits_always_matter = tagger_reads_values or bool(denied)
        # A policy's own pattern may look for a hash.
        self._without_hashes = str if self._has_own_patterns or tagger_reads_values else without_hashes
        self._roles = roles
        self._by_shape: LruCache[tuple[object, ...], _Plan | Candidates] = LruCache(_CACHED)
        self._by_text: LruCache[tuple[object, ...], Candidates] = LruCache(_CACHED)

    def warm_up(self) -> None:
        self._rules.warm_up()
        meaning_of("unknown")  # which indexes the packs' field names
        for question in ("How many?", "Date of birth?", "Phone number?"):
            self.analyze_turn(Field("4155550132", "4155550132", 0, (), "plain", None), question)

    def analyze(self, field: Field) -> Candidates:
        """Most fields of a log have a shape that is known to hold nothing, and cost one lookup."""
        text = field.text
        if (
            len(text) > _LONGEST_SHAPE
            or field.is_dropped
            or field.is_secret
            or field.tagged
            or field.is_symbol
        ):
            return self.analyze_turn(field, None)
        key = (text if field.is_key else shape_of(text), field.path, field.is_key, field.coding == "number")
        if (plan := self._by_shape.get(key)) is None:
            shape = shape_of(text) if field.is_key else key[0]
            if not field.is_key and (plain := self._without_hashes(text)) is not text:
                key = (shape := shape_of(plain), *key[1:])
                plan = self._by_shape.get(key)
            if plan is None:
                plan = self._by_shape[key] = self._plan(field, shape, None)
        if isinstance(plan, Candidates):
            return plan
        if len(text) > _LONGEST_TEXT:
            return self._follow(plan, field, None)
        if (candidates := self._by_text.get(exact := (text, key))) is None:
            candidates = self._by_text[exact] = self._follow(plan, field, None)
        return candidates

    def analyze_turn(self, field: Field, previous: str | None) -> Candidates:
        """`previous` is empty for the first turn of a chat, and None for a field that is not a turn."""
        if field.is_dropped:
            return _UNTOUCHABLE
        if (field.tagged or field.is_symbol) and not self._roles.of(field.path).forced:
            return (
                Candidates([Span(0, len(field.text), field.tagged, "tag")]) if field.tagged else _UNTOUCHABLE
            )
        plan = self._plan(field, shape_of(self._without_hashes(field.text)), previous)
        return plan if isinstance(plan, Candidates) else self._follow(plan, field, previous)

    def _plan(self, field: Field, shape: str, previous: str | None) -> _Plan | Candidates:
        """The candidates themselves, if they are the same whatever the field's digits."""
        role = self._roles.of(field.path)
        if role.is_skipped:
            return _UNTOUCHABLE
        text = plain_form(field.text)
        meaning = _KEY if field.is_key else role.meaning
        if role.forced and not field.is_key:
            return Candidates([Span(0, len(text), role.forced, "force")])
        if field.is_secret:
            return Candidates([Span(0, len(text), pii.SECRET, "field", detail="secret")])
        is_inert = _is_number_or_hash if meaning.kind == "machine" else _is_inert
        if previous is None and not meaning.readings and not self._has_own_patterns and is_inert(text):
            return _NOTHING
        context = previous or meaning.words
        if text is not field.text:  # other scripts' digits are digits too
            shape = shape_of(plain_form(shape))
        if previous and text.isalnum() and asks_for_a_harmless_number(previous):
            context = ""  # whatever else that turn spoke of
        rules = self._rules.select(shape, context)
        plan = _Plan(role, meaning, context, rules, self._has_forced or may_have_labels(shape))
        may_differ = rules or plan.has_labels or meaning.readings or self._digits_always_matter
        return plan if may_differ else self._follow(plan, field, previous, is_constant=True)

    def _follow(
        self, plan: _Plan, field: Field, previous: str | None, is_constant: bool = False
    ) -> Candidates:
        role, meaning, context, rules, _ = plan
        text, spans = plain_form(field.text), []
        for span in self._rules.find(text, context, rules) if rules else ():
            if span.detail not in role.disabled and (
                span.detail not in self._prose_only or previous is not None or is_prose(text, span)
            ):
                spans.append(span)
        if meaning.readings and (
            whole := meaning.span(text, len(text) - len(text.lstrip()), len(text.rstrip()))
        ):
            spans.append(whole)
        else:
            if previous:
                spans += answer_spans(text, previous)
            if plan.has_labels:
                spans += labelled_spans(text, partial(self._forced, field) if self._has_forced else None)
        if self._denied:
            spans += self._denied.find(text)
        shared = self._without_hashes(text) if is_constant else text  # the answer must hold for any hash
        is_read = "model" not in role.disabled and _needs_tagger(field, shared, meaning, spans, previous)
        input = _input(text, meaning, spans, previous) if is_read else None
        return Candidates(spans, input, previous is not None, False, is_constant)

    def _forced(self, field: Field, label: str) -> pii.Type | None:
        return self._roles.forced_type((*field.path, label))


def _needs_tagger(field: Field, text: str, meaning: Meaning, spans: list[Span], previous: str | None) -> bool:
    if meaning.kind == "machine" or field.coding == "number":
        return False
    if field.is_key:  # a schema's own names are never rewritten
        return not _is_identifier(text) and meaning_of(text).kind == "plain" and _has_letters(text)
    if meaning.kind == "plain" and _is_opaque_id(meaning.words, text):
        return False  # the tagger would take it for a key
    for span in spans:
        if span.end - span.start == len(text) and not span.uncommon:
            return False
    return previous is not None or meaning.kind == "typed" or _has_letters(text)


def _is_opaque_id(name: str, text: str) -> bool:
    """Such as a tool call's, but not a `secret_id`."""
    return bool(_names_an_id(name) and _is_identifier(text) and is_random(text)) and not any(
        meanings_in(name)
    )


def _has_letters(text: str) -> bool:
    return bool(_has_ascii_letters(text) if text.isascii() else _has_other_letters(text))


def _input(text: str, meaning: Meaning, spans: list[Span], previous: str | None) -> ModelInput:
    if previous and len(text) <= SHORT_ANSWER:
        context = " ".join(previous.split()[-_CONTEXT_WORDS:]) + "\n"
    else:
        context = f"{meaning.words}:" if meaning.words and meaning.kind != "message" else ""
    # Part of a name or an address is left in sight, since the tagger finds the rest by it.
    masked = [s[:2] for s in spans if s.type not in (pii.PERSON, pii.ADDRESS) and not s.uncommon]
    return ModelInput(context, text, tuple(masked))
