"""Gathers what can be known of one field without the model, and words the question for the model."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from streamer.detect.conversations import Conversation
from streamer.detect.field_names import Kind, Meaning, meaning_of
from streamer.detect.labels import labelled_spans
from streamer.detect.model.question import Question
from streamer.detect.repeats import Phrases
from streamer.detect.view import blank, view
from streamer.formats.codings import Coding
from streamer.formats.envelope import header_length
from streamer.formats.fields import Field, Path
from streamer.policy.loader import built_in_rules
from streamer.policy.paths import PathPatterns
from streamer.policy.rules import RuleSet, plain_form
from streamer.policy.schema import Policy
from streamer.spans import Span

_NUMBER_OR_HASH = re.compile(r"[0-9a-fA-F]{0,64}[0-9][0-9a-fA-F.:TZ+, -]{0,64}").fullmatch
# Too short or too regular for any built-in rule.
_INERT = re.compile(r"-?\d{1,6}(?:\.\d+)?|\d{4}-\d\d-\d\dT[\d:.+Z-]+").fullmatch
_HAS_LETTERS = re.compile(r"[^\W\d_]{2}|[^\W\x00-\xff]").search
_SHORT_ANSWER, _CONTEXT_WORDS = 48, 12


class Setting(Enum):
    """What kind of message a field is in."""

    LOG = auto()
    CHAT = auto()
    OTHER = auto()


class Evidence:
    """`question` asks about `shown`, which stands at `offset` in the field's text."""

    __slots__ = ("field", "offset", "question", "shown", "spans", "text")

    def __init__(self, field: Field, text: str, spans: list[Span]) -> None:
        self.field = field
        self.text = text
        self.spans = spans
        self.question: Question | None = None
        self.shown = ""
        self.offset = 0


class _Role(NamedTuple):
    meaning: Meaning
    forced: str | None
    skipped: bool


_KEY_ROLE = _Role(Meaning(Kind.PLAIN, ""), None, False)
_NAMELESS = Meaning(Kind.MESSAGE, "")


class Examiner:
    def __init__(self, policy: Policy) -> None:
        self._rules = RuleSet([*policy.rules, *built_in_rules()])
        denied = {plain_form(value): type for type, values in policy.deny.items() for value in values}
        self._denied = Phrases(denied, "policy:deny") if denied else None
        self._has_own_patterns = bool(policy.rules or denied)
        self._forced_types = policy.fields.force
        self._force, self._skip = PathPatterns(policy.fields.force), PathPatterns(policy.fields.skip)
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

    def examine(self, field: Field, setting: Setting, conversation: Conversation) -> Evidence | None:
        """None for a field that is not to be touched at all."""
        meaning, forced, skipped = self._role(field.path)
        if skipped:
            return None
        if field.is_key:
            meaning, forced, _ = _KEY_ROLE
        text = plain_form(field.text)
        if forced:
            return Evidence(field, text, [Span(0, len(text), forced, "policy:force")])
        kind = meaning.kind
        if self._is_inert(text, kind, setting):
            return Evidence(field, text, [])

        header = header_length(text) if kind is Kind.MESSAGE and setting is not Setting.CHAT and len(text) > 12 else None
        prose = header is None and _is_prose(field, text, kind, setting)
        previous = conversation.next_turn(field.path, text) if prose and kind is not Kind.TYPED else ""
        if kind is not Kind.MESSAGE and " " not in previous:
            previous = ""  # the same field's last value, not a turn
        evidence = Evidence(field, text, self._spans(field, text, meaning, previous, prose))
        is_settled_secret = meaning.type == "SECRET" and evidence.spans
        if kind is not Kind.MACHINE and field.coding is not Coding.NUMBER and not is_settled_secret:
            _ask(evidence, header or 0, "" if kind is Kind.MESSAGE else meaning.words, previous, prose)
        return evidence

    def _is_inert(self, text: str, kind: Kind, setting: Setting) -> bool:
        if self._has_own_patterns:
            return False
        if kind is Kind.MACHINE:
            return bool(_NUMBER_OR_HASH(text))
        return (kind is Kind.PLAIN or kind is Kind.HINT) and setting is not Setting.CHAT and bool(_INERT(text))

    def _spans(self, field: Field, text: str, meaning: Meaning, previous: str, prose: bool) -> list[Span]:
        spans = self._rules.find(text, previous or meaning.words, prose)
        if meaning.kind is Kind.TYPED and (type := meaning.type_of(value := text.strip())):
            start = text.index(value)
            spans.append(Span(start, start + len(value), type, f"field:{meaning.words}"))
        elif ":" in text or "=" in text or "</" in text:
            forced = (lambda label: self._forced_type((*field.path, label))) if self._forced_types else None
            spans += labelled_spans(text, forced)
        if self._denied:
            spans += self._denied.find(text)
        return spans


def _is_prose(field: Field, text: str, kind: Kind, setting: Setting) -> bool:
    """In prose the model sees numbers and is quicker to act than in a log."""
    if kind is Kind.MESSAGE:
        return setting is not Setting.LOG
    if kind is Kind.MACHINE or field.is_key or field.coding is Coding.NUMBER:
        return False
    is_token = " " not in text and text.isascii()  # such as an id, a host or a state
    if kind is Kind.PLAIN:
        return setting is Setting.CHAT or (setting is Setting.OTHER and not is_token)
    return not is_token or (text.isdigit() and len(text) > 6) or (text.isalpha() and setting is not Setting.LOG)


def _ask(evidence: Evidence, header: int, name: str, previous: str, prose: bool) -> None:
    # Part of a name or an address is left in sight, since the model finds the rest by it.
    settled = [
        span
        for span in evidence.spans
        if span.type not in ("PERSON", "ADDRESS") or span.end - span.start == len(evidence.text)
    ]
    shown = (blank(evidence.text, settled) if settled else evidence.text)[header:]
    words = view(shown, prose)
    if not _HAS_LETTERS(words) and not (prose and not name and any(map(str.isdigit, words))):
        return
    evidence.shown, evidence.offset = shown, header
    evidence.question = Question(lead_in(name, previous if len(words) <= _SHORT_ANSWER else ""), words, prose)


def lead_in(name: str, previous_turn: str) -> str:
    """What the model reads before the field: the turn that a short answer answers, or the field's name."""
    if previous_turn:
        return " ".join(view(previous_turn, True).split()[-_CONTEXT_WORDS:]) + "\n"
    return f"{name}:" if name else ""
