"""What one record holds: its fields' candidates and the tagger's spans, filtered, repeated and merged."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

from streamer import pii
from streamer.codecs.fields import Field
from streamer.detect.analyzer import Analyzer, Candidates
from streamer.detect.conversations import Memory
from streamer.detect.fields.roles import Roles
from streamer.detect.filters import Filter
from streamer.detect.repeats import find_repeats, is_ordinary, repeatable
from streamer.detect.resolve import resolve
from streamer.detect.tagger import ModelInput
from streamer.detect.turns import Turns
from streamer.policy.schema import Policy
from streamer.spans import Span
from streamer.text import lower, plain_form

_MOST_PEOPLE = 64  # handed on for linking "Anna" to "Anna Lee"

_Found = dict[int, list[Span]]  # by the field's place in its record
Tagged = dict[ModelInput, list[Span]]
_Result = TypeVar("_Result")
# It stops at each point where it needs the tagger, and says for what.
Reading = Generator[list[ModelInput], None, _Result]


class Detection(NamedTuple):
    """Each field that changes, with its ordered spans. A dropped field has none."""

    fields: list[tuple[Field, list[Span]]]
    people: tuple[str, ...] = ()


CLEAN = Detection([])


class Reader:
    def __init__(
        self, policy: Policy, roles: Roles, analyzer: Analyzer, is_common_word: Callable[[str], bool]
    ) -> None:
        self._drops = bool(policy.fields.drop)
        self._roles, self._analyzer, self._is_common_word = roles, analyzer, is_common_word
        self._filter = Filter(policy, is_common_word)

    def warm_up(self) -> None:
        self._filter.apply("on 1 May", [Span(3, 8, type, "model") for type in (pii.DATE, pii.PHONE)], "")

    def read(self, fields: list[Field], analyzed: list[Candidates], tagged: Tagged) -> Detection:
        if not ((found := self._found(fields, analyzed, tagged)) or self._drops):
            return CLEAN
        return self._detection(fields, self._with_repeats(fields, analyzed, found, _values(fields, found)))

    def read_part(
        self, message: Field, fields: list[Field], analyzed: list[Candidates], tagged: Tagged
    ) -> Detection | None:
        """The message's other fields hold nothing of their own. None if they are needed all the same."""
        if not (found := self._found(fields, analyzed, tagged)):
            return CLEAN
        if any(span.type == pii.DATE for spans in found.values() for span in spans):
            return None  # its shift is drawn from all of them
        values = _values(fields, found)
        if values and fields[0] is not message:  # they may repeat one
            whole = lower(plain_form(message.text))
            own = lower(plain_form("\0".join([field.text for field in fields if field.text == field.raw])))
            if any(whole.count(value) > own.count(value) for value in map(lower, values)):
                return None
        return self._detection(fields, self._with_repeats(fields, analyzed, found, values))

    def read_chat(
        self, fields: list[Field], memory: Memory | None, is_chat: bool, tagged: Tagged
    ) -> Reading[Detection]:
        """Unless `is_chat`, only what stands under `messages` or the like is a turn."""
        turns, analyzed, in_turns = Turns(memory), [], {}
        for at, field in enumerate(fields):
            role = self._roles.of(field.path)
            if not ((is_chat or role.is_in_chat) and turns.is_turn(field, role)):
                analyzed.append(self._analyzer.analyze(field))
                continue
            previous = turns.before(field.path)
            analyzed.append(candidates := self._analyzer.analyze_turn(field, previous))
            if candidates.input and candidates.input not in tagged:
                yield [candidates.input]
            if candidates.is_turn:
                text = plain_form(field.text)
                in_turns[at] = self._spans(field, candidates, tagged, memory, previous)
                turns.add(field.path, text, resolve(text, in_turns[at]))
        if wanted := [each.input for each in analyzed if each.input and each.input not in tagged]:
            yield wanted
        found = {
            at: spans
            for at, field in enumerate(fields)
            if (spans := in_turns[at] if at in in_turns else self._spans(field, analyzed[at], tagged, memory))
        }
        if found:
            found = self._with_repeats(fields, analyzed, found, _values(fields, found))
        if memory and found:
            memory.note_names(_names(fields, found))
            turns = Turns(memory)  # again, with what only the whole record showed
            for at in in_turns:
                turns.add(fields[at].path, plain_form(fields[at].text), found.get(at, []))
        turns.save()
        return self._detection(fields, found) if found or self._drops else CLEAN

    def _found(self, fields: list[Field], analyzed: list[Candidates], tagged: Tagged) -> _Found:
        return {
            at: spans
            for at, each in enumerate(analyzed)
            if (each.spans or (each.input and tagged[each.input]))
            and (spans := self._spans(fields[at], each, tagged))
        }

    def _spans(
        self,
        field: Field,
        candidates: Candidates,
        tagged: Tagged,
        memory: Memory | None = None,
        previous: str | None = None,
    ) -> list[Span]:
        text, spans = plain_form(field.text), [*candidates.spans]
        if candidates.input:
            spans += tagged[candidates.input]
        if memory and _may_repeat(field, candidates):
            spans += [s for s in memory.names_in(text) if not is_ordinary(text, s, self._is_common_word)]
            if previous is not None:
                spans += memory.earlier_spans(text)
        return self._filter.apply(text, spans, previous) if spans else spans

    def _with_repeats(
        self, fields: list[Field], analyzed: list[Candidates], found: _Found, values: dict[str, pii.Type]
    ) -> _Found:
        if repeats := values and find_repeats([field.text for field in fields], values, self._is_common_word):
            for at, spans in repeats.items():
                if _may_repeat(fields[at], analyzed[at]):
                    found[at] = found.get(at, []) + self._filter.apply(plain_form(fields[at].text), spans)
            found = {at: found[at] for at in sorted(found) if found[at]}
        return {at: resolve(plain_form(fields[at].text), spans) for at, spans in found.items()}

    def _detection(self, fields: list[Field], found: _Found) -> Detection:
        changed = [(fields[at], spans) for at, spans in found.items()]
        if self._drops:
            changed += [(field, []) for field in fields if field.is_dropped]
        names = _names(fields, found)
        return Detection(changed, tuple(dict.fromkeys(names))[-_MOST_PEOPLE:] if names else ())


def _values(fields: list[Field], found: _Found) -> dict[str, pii.Type]:
    return repeatable(
        [(s.type, plain_form(fields[at].text[s.start : s.end])) for at, spans in found.items() for s in spans]
    )


def _names(fields: list[Field], found: _Found) -> list[str]:
    return [
        plain_form(fields[at].text[s.start : s.end])
        for at, spans in found.items()
        for s in spans
        if s.type == pii.PERSON
    ]


def _may_repeat(field: Field, candidates: Candidates) -> bool:
    """`Bill` may be someone in this message, but the key `BillTo` or `Bill_Date` is still the schema's."""
    is_data = not field.is_key or " " in field.text or field.text.isalpha() or "@" in field.text
    return is_data and not candidates.is_untouchable
