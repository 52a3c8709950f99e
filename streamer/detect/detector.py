"""Detection over a batch: its records are read side by side, so that the tagger gets many texts at once."""

from collections import Counter
from collections.abc import Collection, Generator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

from streamer import pii
from streamer.codecs.fields import Field
from streamer.codecs.parser import Parser
from streamer.codecs.record import Record
from streamer.detect.analyzer import Analyzer, Candidates
from streamer.detect.conversations import ConversationFinder, Memory, memory_secret
from streamer.detect.fields.roles import Roles
from streamer.detect.filters import Filter
from streamer.detect.repeats import find_repeats, is_ordinary
from streamer.detect.resolve import resolve
from streamer.detect.tagger import ModelInput, Tagger
from streamer.detect.turns import Turns
from streamer.metrics import Series
from streamer.policy.paths import PathPatterns
from streamer.policy.schema import Policy
from streamer.spans import Span
from streamer.store.conversations import Conversation
from streamer.store.keys import Key
from streamer.text import plain_form

_MOST_PEOPLE = 64  # handed on for linking "Anna" to "Anna Lee"

_Found = dict[int, list[Span]]  # by the field's place in its record
_Tagged = dict[ModelInput, list[Span]]
_Result = TypeVar("_Result")
# It stops at each point where it needs the tagger, and says for what.
_Reading = Generator[list[ModelInput], None, _Result]


class Detection(NamedTuple):
    """Each field that changes, with its ordered spans. A dropped field has none."""

    fields: list[tuple[Field, list[Span]]]
    people: tuple[str, ...] = ()


_CLEAN = Detection([])


class Detector:
    """Its results depend on its arguments alone. Not for several threads at once."""

    def __init__(self, policy: Policy, tagger: Tagger, key: Key) -> None:
        self._drops = PathPatterns(policy.fields.drop).covers if policy.fields.drop else None
        self._roles = Roles(policy)
        is_named = self._roles.is_named if policy.fields.force or policy.fields.skip else None
        self._parser = Parser(self._drops, self._roles.is_whole, is_named)
        self._finder = ConversationFinder(policy.conversations, self._roles, key)
        self._secret = memory_secret(key)
        self._analyzer = Analyzer(policy, self._roles, tagger.reads_values)
        self._tagger = tagger
        self._filter = Filter(policy, tagger.is_common_word)

    def warm_up(self) -> None:
        """Compiles now what would otherwise hold up the first messages that need it."""
        self._analyzer.warm_up()

    def parse(self, outermost: list[Field], record_key: str | bytes | None) -> Record:
        fields = self._parser.parse(outermost)
        return Record(fields, self._finder.find(fields, record_key))

    def detect(
        self, records: Sequence[Record], conversations: Mapping[bytes, Conversation], counts: Counter[Series]
    ) -> list[Detection]:
        """Advances `conversations`, which are the caller's to save or to throw away."""
        hits, misses = self._tagger.hits, self._tagger.misses
        # A turn is read after the one before it, scrubbed, so the records of one conversation wait for each other.
        threads: dict[bytes | int, list[int]] = {}
        for place, record in enumerate(records):
            threads.setdefault(record.conversation or place, []).append(place)
        tagged: _Tagged = {}
        detections = [_CLEAN] * len(records)

        def read(id: object, places: "list[int]") -> "_Reading[None]":
            memory = Memory(conversations[id], self._secret, id) if isinstance(id, bytes) else None
            for place in places:
                detections[place] = yield from self._read(records[place].fields, memory, tagged)

        readings = list(map(read, threads, threads.values()))
        while waiting := {reading: inputs for reading in readings if (inputs := next(reading, None))}:
            wanted = list(dict.fromkeys(chain.from_iterable(waiting.values())))
            tagged.update(zip(wanted, self._tagger.tag(wanted), strict=True))
            readings = list(waiting)
        counts["model_cache", "hit"] += self._tagger.hits - hits
        counts["model_cache", "miss"] += self._tagger.misses - misses
        for detection in detections:
            for _, spans in detection.fields:
                for span in spans:
                    counts["findings", span.type] += 1
        return detections

    def _read(self, fields: list[Field], memory: Memory | None, tagged: _Tagged) -> _Reading[Detection]:
        found: _Found = {}
        turn_places: Collection[int] = ()
        if memory or self._finder.may_be_chat(fields):
            analyzed, turn_places = yield from self._read_turns(fields, memory, tagged, found)
        else:
            analyzed = list(map(self._analyzer.analyze, fields))
        if wanted := [input for _, input, _, _ in analyzed if input and input not in tagged]:
            yield wanted
        for at, (spans, input, _, _) in enumerate(analyzed):
            if (spans or memory or (input and tagged[input])) and at not in turn_places:
                found[at] = self._spans(fields[at], analyzed[at], tagged, memory)
        if not (found or self._drops):
            return _CLEAN
        found = self._with_repeats(fields, analyzed, found)
        names = [
            plain_form(fields[at].text[s.start : s.end])
            for at in found
            for s in found[at]
            if s.type == pii.PERSON
        ]
        if memory:
            memory.note_names(names)
            turns = Turns(memory)
            for at in turn_places:
                turns.add(fields[at].path, plain_form(fields[at].text), found.get(at, []))
            turns.save()
        changed = [(fields[at], spans) for at, spans in found.items()]
        if self._drops:
            changed += [(field, []) for field in fields if field.is_dropped]
        return Detection(changed, tuple(dict.fromkeys(names))[-_MOST_PEOPLE:])

    def _read_turns(
        self, fields: list[Field], memory: Memory | None, tagged: _Tagged, found: _Found
    ) -> _Reading[tuple[list[Candidates], Collection[int]]]:
        """Analyzes every field, and adds to `found` what is in those that are turns. Also gives their places."""
        is_chat = bool(memory) or self._finder.has_speaker(fields)
        turns, analyzed = Turns(memory), []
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
                found[at] = self._spans(field, candidates, tagged, memory, previous)
                turns.add(field.path, text, resolve(text, found[at]))
        return analyzed, dict.fromkeys(found)

    def _spans(
        self,
        field: Field,
        candidates: Candidates,
        tagged: _Tagged,
        memory: Memory | None,
        previous: str | None = None,
    ) -> list[Span]:
        text, spans = plain_form(field.text), [*candidates.spans]
        if candidates.input:
            spans += tagged[candidates.input]
        if memory and self._may_repeat(field, candidates):
            spans += [
                s for s in memory.names_in(text) if not is_ordinary(text, s, self._tagger.is_common_word)
            ]
            if previous is not None:
                spans += memory.earlier_spans(text)
        return self._filter.apply(text, spans, previous) if spans else spans

    def _with_repeats(self, fields: list[Field], analyzed: list[Candidates], found: _Found) -> _Found:
        values = [(s.type, plain_form(fields[at].text[s.start : s.end])) for at in found for s in found[at]]
        if not values:
            return {}
        texts = [plain_form(field.text) for field in fields]
        for at, repeats in find_repeats(texts, values, self._tagger.is_common_word):
            if self._may_repeat(fields[at], analyzed[at]):
                found[at] = found.get(at, []) + self._filter.apply(texts[at], repeats)
        return {at: resolve(texts[at], found[at]) for at in sorted(found) if found[at]}

    @staticmethod
    def _may_repeat(field: Field, candidates: Candidates) -> bool:
        """`Bill` may be someone in this message, but the key `BillTo` or `Bill_Date` is still the schema's."""
        is_data = not field.is_key or " " in field.text or field.text.isalpha() or "@" in field.text
        return is_data and not candidates.is_untouchable
