"""Gathers what can be known of one field without the model, and words the question for the model."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from streamer.codecs.envelope import header_length
from streamer.codecs.fields import Field, Path
from streamer.detect.field_names import Kind, Meaning, meaning_of
from streamer.detect.labels import labelled_spans
from streamer.detect.repeats import Phrases
from streamer.detect.tagger.question import Question
from streamer.detect.tagger.template import blank, view
from streamer.policy.loader import built_in_rules
from streamer.policy.paths import PathPatterns
from streamer.policy.rules import RuleSet, plain_form
from streamer.policy.schema import Policy
from streamer.spans import Span

_NUMBER_OR_HASH = re.compile(r"[0-9a-fA-F]{0,64}[0-9][0-9a-fA-F.:TZ+, -]{0,64}").fullmatch
# Too short or too regular for any built-in rule.
_INERT = re.compile(
    r"(?=\d*+[a-f])(?=[a-f]*+\d)[0-9a-f]{12,}|-?\d{1,6}(?:\.\d+)?|\d{4}-\d\d-\d\dT[\d:.+Z-]+"
).fullmatch
_ASKS_QUANTITY = re.compile(r"(?i)\b(?:how (?:many|much)|wie ?viele?|cu[aá]nt[oa]s?)\b[^.?!]*\??$").search
_HAS_LETTERS = re.compile(r"[^\W\d_]{2}|[^\W\x00-\xff]").search
_MOST_KNOWN, _LONGEST_KNOWN = 30_000, 100
_SHORT_ANSWER, _CONTEXT_WORDS = 48, 12


Setting = Literal["log", "chat", "other"]  # what kind of message a field is in


class Evidence(NamedTuple):
    """`question` asks about `shown`, which stands at `offset` in `text`."""

    text: str  # empty for a field that is not to be touched at all
    spans: Sequence[Span] = ()
    question: Question | None = None
    shown: str = ""
    offset: int = 0
    previous: str | None = None  # the turn that it was read after, if it is a turn


_UNTOUCHED = Evidence("")


class _Role(NamedTuple):
    meaning: Meaning
    forced: str | None
    skipped: bool


_KEY_ROLE = _Role(Meaning("plain", ""), None, False)
_NAMELESS = Meaning("message", "")


class Examiner:
    def __init__(self, policy: Policy) -> None:
        self._rules = RuleSet([*policy.rules, *built_in_rules()])
        denied = {plain_form(value): type for type, values in policy.deny.items() for value in values}
        self._denied = Phrases(denied, "policy:deny") if denied else None
        self._has_own_patterns = bool(policy.rules or denied)
        self._forced_types = policy.fields.force
        self._force, self._skip = PathPatterns(policy.fields.force), PathPatterns(policy.fields.skip)
        self._known: dict[tuple[object, ...], Evidence] = {}
        self._role = lru_cache(maxsize=8192)(self._role_of)

    def _role_of(self, path: Path) -> _Role:
        meaning = meaning_of(path[-1], path[-2] if len(path) > 1 else "") if path else _NAMELESS
        forced = self._forced_type(path)
        return _Role(meaning, forced, not forced and self._skip.covers(path))

    def _forced_type(self, path: Path) -> str | None:
        return self._forced_types.get(self._force.first(path) or "")

    def is_whole(self, path: Path) -> bool:
        meaning, forced, _ = self._role(path)
        return bool(forced) or meaning.type == "SECRET"

    def examine(self, fields: list[Field], setting: Setting, turns: dict[Path, str]) -> list[Evidence]:
        if setting == "chat":
            return [self._examine(field, setting, turns) for field in fields]
        # Logs repeat most of their fields letter for letter. Prose may depend on the turn before it.
        known, found = self._known, []
        for field in fields:
            key = (field.text, field.path, field.coding, field.is_key, setting)
            if (evidence := known.get(key)) is None or field.is_dropped or field.path in turns:
                evidence = self._examine(field, setting, turns)
                if field.path not in turns and len(field.text) <= _LONGEST_KNOWN and not field.is_dropped:
                    if len(known) >= _MOST_KNOWN:
                        known.clear()
                    known[key] = evidence
            found.append(evidence)
        return found

    def _examine(self, field: Field, setting: Setting, turns: dict[Path, str]) -> Evidence:
        meaning, forced, skipped = self._role(field.path)
        if skipped or field.is_dropped:
            return _UNTOUCHED
        if field.is_key:
            meaning, forced, _ = _KEY_ROLE
        text, kind = plain_form(field.text), meaning.kind
        if forced:
            return Evidence(text, [Span(0, len(text), forced, "policy:force")])
        has_turns = bool(turns.get(field.path))
        is_inert = _NUMBER_OR_HASH if kind == "machine" else _INERT if kind in ("plain", "hint") else None
        if is_inert and not has_turns and not self._has_own_patterns and is_inert(text):
            return Evidence(text)

        header = header_length(text) if kind == "message" and setting != "chat" and len(text) > 12 else None
        prose = header is None and _is_prose(field, text, kind, setting, has_turns)
        is_turn = prose and (kind == "message" or (kind != "typed" and (has_turns or " " in text)))
        previous = turns.get(field.path, "") if is_turn else ""
        if is_turn:
            turns[field.path] = text[-120:]
        spans = self._spans(field, text, meaning, previous, prose)
        is_quantity = previous and _INERT(text) and _ASKS_QUANTITY(previous)
        if (
            kind == "machine"
            or field.coding == "number"
            or is_quantity
            or (spans and meaning.type == "SECRET")
        ):
            evidence = Evidence(text, spans)
        else:
            name = "" if kind == "message" else meaning.words
            evidence = _with_question(text, spans, header or 0, name, previous, prose)
        return evidence._replace(previous=previous) if is_turn else evidence

    def _spans(self, field: Field, text: str, meaning: Meaning, previous: str, prose: bool) -> list[Span]:
        spans = self._rules.find(text, previous or meaning.words, prose)
        if meaning.kind == "typed" and (type := meaning.type_of(value := text.strip())):
            start = text.index(value)
            spans.append(Span(start, start + len(value), type, f"field:{meaning.words}"))
        elif ":" in text or "=" in text or "</" in text:
            forced = (lambda label: self._forced_type((*field.path, label))) if self._forced_types else None
            spans += labelled_spans(text, forced)
        if self._denied:
            spans += self._denied.find(text)
        return spans


def _is_prose(field: Field, text: str, kind: Kind, setting: Setting, has_turns: bool) -> bool:
    """In prose the model sees numbers and is quicker to act than in a log."""
    if kind == "machine" or field.is_key or field.coding == "number":
        return False
    if kind == "message":
        return setting != "log"
    is_token = " " not in text and text.isascii() and not has_turns  # such as an id, a host or a state
    if kind == "plain":
        return setting != "log" and not is_token
    return not is_token or (text.isdigit() and len(text) > 6) or (text.isalpha() and setting != "log")


def _with_question(
    text: str, spans: list[Span], header: int, name: str, previous: str, prose: bool
) -> Evidence:
    # Part of a name or an address is left in sight, since the model finds the rest by it.
    settled = spans and [
        s for s in spans if s.type not in ("PERSON", "ADDRESS") or s.end - s.start == len(text)
    ]
    shown = (blank(text, settled) if settled else text)[header:]
    words = view(shown, prose)
    if not _HAS_LETTERS(words) and not (prose and any(map(str.isdigit, words))):
        return Evidence(text, spans)
    question = Question(lead_in(name, previous if len(words) <= _SHORT_ANSWER else ""), words, prose)
    return Evidence(text, spans, question, shown, header)


def lead_in(name: str, previous_turn: str) -> str:
    """What the model reads before the field: the turn that a short answer answers, or the field's name."""
    if previous_turn:
        return " ".join(view(previous_turn, True).split()[-_CONTEXT_WORDS:]) + "\n"
    return f"{name}:" if name else ""
