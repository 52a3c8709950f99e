"""Keeps the proposed spans that are plausible where they stand, and that the policy does not spare."""

import re
from collections.abc import Callable, Iterable
from ipaddress import ip_address
from itertools import pairwise

from streamer import lang, pii
from streamer.detect.fields.answers import asks_for_a_harmless_number
from streamer.detect.fields.names import is_role
from streamer.detect.fields.shapes import is_no_value
from streamer.detect.prose import LOG_LEVELS, is_prose, is_timestamp
from streamer.detect.repeats import Phrases
from streamer.detect.rules.builtin import has_cue
from streamer.detect.rules.checks import is_login
from streamer.policy.schema import Policy, compile_pattern
from streamer.spans import Span
from streamer.text import plain_form

_NEAR = 56
_NUMBERS = (pii.PHONE, pii.ACCOUNT, pii.DATE)
_BETWEEN_DELIMITERS = re.compile(r"""[^\s<>()\[\]{}|=;:"]+(?:[ \r\n]+[^\s<>()\[\]{}|=;:"]+)*""")
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W_]+")
_ENGLISH_ENDING = re.compile(r"(?i)(?<=\w{4})(?:ations?|ed|ing|ments?|ly|ity|able)\Z")
_JOINED_BEFORE = re.compile(r"(?<![^\W_])[A-Z][a-z]+_\Z").search
_JOINED_AFTER = re.compile(r"_[A-Z][a-z]+(?![^\W_])").match
_is_mask = re.compile(r"[Xx*• -]+").fullmatch  # what someone else has hidden already
# As payment and language-model services name their objects.
_is_object_id = re.compile(
    r"(?:evt|ch|pi|sub|txn|ord|req|msg|run|job|call|toolu|thread)_[A-Za-z0-9]{12,}"
).fullmatch
_is_year = re.compile(r"(?:19|20)\d\d").fullmatch
_AFTER_A_REFERENCE = r"{{reference}}(?: ?(?:{{number}}|id))?{{gap}}$"
_BIRTH = r"{{birth}}(?:$|[^a-z])"


class Filter:
    def __init__(self, policy: Policy, is_common_word: Callable[[str], bool]) -> None:
        self._is_common_word = is_common_word
        self._spared = {type for type in (*pii.TYPES, *policy.types) if policy.treatment(type).spares}
        self._allowed = (
            Phrases(dict.fromkeys(map(plain_form, policy.allow), pii.ID), "deny") if policy.allow else None
        )
        self._allowed_patterns = [compile_pattern(pattern) for pattern in policy.allow_patterns]
        self._allowed_networks = policy.allow_networks
        self._allows_some = bool(policy.allow_patterns or policy.allow_networks)

    def apply(self, text: str, spans: Iterable[Span], previous: str | None = None) -> list[Span]:
        """`previous` is as for the analyzer."""
        kept = []
        for whole in spans:
            for span in _parts(text, whole) if whole.source == "model" else (whole,):
                if span.type == pii.PERSON and span.source == "model":
                    span = self._with_joined_names(text, span)
                elif span.type == pii.DATE:
                    span = _with_birth_dates(text, span, previous)
                if (
                    (span.type not in self._spared or span.source == "force")
                    and self._is_plausible(text, span, previous)
                    and not (self._allows_some and self._is_allowed(text[span.start : span.end], span.type))
                ):
                    kept.append(span)
        if len(kept) > 1 and pii.DATE not in self._spared:
            kept = _with_one_birth_a_cue(text, kept)
        if self._allowed and kept:
            # Only if all of a span is allowed, so that an allowed value shields nothing else.
            covered = bytearray(len(text))
            for start, end, *_ in self._allowed.find(text):
                covered[start:end] = b"\1" * (end - start)
            kept = [span for span in kept if 0 in covered[span.start : span.end]]
        return kept

    def _is_plausible(self, text: str, span: Span, previous: str | None) -> bool:
        value = text[span.start : span.end]
        if span.uncommon:
            return not self._is_ordinary(value)
        if span.type == pii.DATE and (span.source == "model" or span.detail == "numeric-date"):
            return not is_timestamp(text, span) and (previous is not None or is_prose(text, span))
        if span.source != "model":
            return True
        if len(value) == 1 and (value.islower() or text.endswith(" -", 0, span.start)):
            return False  # an abbreviation, what a scanner split off, or a command's option
        if value in LOG_LEVELS and text.endswith("\n", 0, span.start):
            return False  # the log's next line, and no answer to the one before
        if span.type == pii.SECRET and (is_no_value(value) or _is_object_id(value)):
            return False
        if span.type == pii.ADDRESS and ((_is_year(value) and span.score < 0.5) or _names_no_place(value)):
            return False
        if span.type in _NUMBERS:
            if _is_mask(value):
                return False
            is_asked_for = previous and len(text) <= len(value) + 12 and asks_for_a_harmless_number(previous)
            return not is_asked_for and not has_cue(
                _AFTER_A_REFERENCE, text[max(0, span.start - _NEAR) : span.start]
            )
        if span.type == pii.USERNAME:
            # Alone in its field, a word is mostly a tag or a state, so there it must be likelier a login than not.
            return is_login(value) and (previous is not None or value != text or span.score >= 0.5)
        return span.type != pii.PERSON or not (is_role(value) or _is_label_of_an_id(value))

    def _with_joined_names(self, text: str, span: Span) -> Span:
        """In `Odile_Roth_CV.pdf`, the tagger may know only half of the name."""
        start, end = span.start, span.end
        before = text.endswith("_", 0, start) and _JOINED_BEFORE(text, max(0, start - 30), start)
        if before and not self._is_ordinary(before[0]):
            start = before.start()
        if (after := _JOINED_AFTER(text, end)) and not self._is_ordinary(after[0]):
            end = after.end()
        return span.at(start, end)

    def _is_ordinary(self, value: str) -> bool:
        """Made of everyday words alone, as `input` and `release-team` are."""
        words = _WORDS.findall(value)
        return all(
            word.isalpha() and (self._is_common_word(word) or _ENGLISH_ENDING.search(word)) for word in words
        )

    def _is_allowed(self, value: str, type: pii.Type) -> bool:
        if any(pattern.fullmatch(value.encode()) for pattern in self._allowed_patterns):
            return True
        if type != pii.IP or not self._allowed_networks:
            return False
        try:
            address = ip_address(value.replace("-", "."))
        except ValueError:
            return False
        address = getattr(address, "ipv4_mapped", None) or address
        return any(address in network for network in self._allowed_networks)


def _names_no_place(value: str) -> bool:
    """Such as a form's "apt. no."; with capitals, Court Street is a street."""
    return value.islower() and lang.street_words().issuperset(_WORDS.findall(value)) and value.isascii()


def _is_label_of_an_id(value: str) -> bool:
    """TIN or VIN, which are names in any other case."""
    return value.isupper() and len(value) <= 4 and value.lower() in lang.field_names("ID")


def _parts(text: str, span: Span) -> list[Span]:
    """The tagger may run two names together across a delimiter, which must stay."""
    if span.type not in (pii.PERSON, pii.USERNAME) or text[span.start : span.end].isalnum():
        return [span]
    parts = _BETWEEN_DELIMITERS.finditer(text, span.start, span.end)
    return [span.at(part.start(), part.end()) for part in parts]


def _with_birth_dates(text: str, span: Span, previous: str | None) -> Span:
    if span.source not in ("model", "rule"):
        return span
    before = f"{previous or ''} {text[max(0, span.start - _NEAR) : span.start]}"[-2 * _NEAR :]
    return span._replace(type=pii.BIRTH_DATE) if has_cue(_BIRTH, before) else span


def _with_one_birth_a_cue(text: str, spans: list[Span]) -> list[Span]:
    """In "born 3 April 1985, admitted 14 March 2019", the second is a date like any other."""
    births = sorted(s for s in spans if s.type == pii.BIRTH_DATE and s.source in ("model", "rule"))
    later: set[Span] = set()
    for before, span in pairwise(births):
        gap = span.start - before.end
        between = text[before.end : span.start] if gap < _NEAR else ""
        # With no more than an "and" between them, they are a list of birth dates.
        has_no_cue = sum(map(str.isalpha, between)) > 3 and not has_cue(_BIRTH, between)
        if (before in later) if gap < 0 else has_no_cue:  # two that overlap are one date
            later.add(span)
    return [span._replace(type=pii.DATE) if span in later else span for span in spans] if later else spans
