"""Detection over a batch: analyze each field, run the tagger once, then resolve each record in order."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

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

_MOST_PEOPLE = 64  # handed on for linking "Anna" to "Anna Lee"

_Found = dict[int, list[Span]]  # by the field's place in its record


class Detection(NamedTuple):
    """Each field that changes, with its ordered spans. A dropped field has none."""

    fields: list[tuple[Field, list[Span]]]
    people: tuple[str, ...] = ()


class Detector:
    """Its results depend on its arguments alone. Not for several threads at once."""

    def __init__(self, policy: Policy, tagger: Tagger, key: Key) -> None:
        self._drops = PathPatterns(policy.fields.drop).covers if policy.fields.drop else None
        self._roles = Roles(policy)
        is_named = self._roles.is_named if policy.fields.force or policy.fields.skip else None
        self._parser = Parser(self._drops, self._roles.is_whole, is_named)
        self._finder = ConversationFinder(policy.conversations, self._roles, key)
        self._secret = memory_secret(key)
        self._analyzer = Analyzer(policy, self._roles)
        self._tagger = tagger
        self._filter = Filter(policy, tagger.is_common_word)

    def parse(self, outermost: list[Field], record_key: str | bytes | None) -> Record:
        fields = self._parser.parse(outermost)
        return Record(fields, self._finder.find(fields, record_key))

    def detect(
        self, records: Sequence[Record], conversations: Mapping[bytes, Conversation], counts: Counter[Series]
    ) -> list[Detection]:
        """Advances `conversations`, which are the caller's to save or to throw away."""
        hits, misses = self._tagger.hits, self._tagger.misses
        # A turn is read after the one before it, scrubbed. So that the tagger can run once for the batch, that
        # one is first taken to be clean, on a copy of the state, and `_spans` reads again where it was not.
        guesses = self._memories({id: Conversation(dict(each.turns)) for id, each in conversations.items()})
        analyzed = [self._analyze(record, guesses.get(record.conversation)) for record in records]
        inputs = list({each.input: None for candidates in analyzed for each in candidates if each.input})
        tagged = dict(zip(inputs, self._tagger.tag(inputs), strict=True))
        memories = self._memories(conversations)
        detections = [
            self._resolve(record.fields, candidates, tagged, memories.get(record.conversation))
            for record, candidates in zip(records, analyzed, strict=True)
        ]
        counts["model_cache", "hit"] += self._tagger.hits - hits
        counts["model_cache", "miss"] += self._tagger.misses - misses
        counts.update(("findings", s.type) for each in detections for _, spans in each.fields for s in spans)
        return detections

    def _memories(self, conversations: Mapping[bytes, Conversation]) -> dict[bytes | None, Memory]:
        return {id: Memory(conversation, self._secret, id) for id, conversation in conversations.items()}

    def _analyze(self, record: Record, memory: Memory | None) -> list[Candidates]:
        analyze, roles = self._analyzer.analyze, [self._roles.of(field.path) for field in record.fields]
        is_chat = bool(memory) or (
            any(role.is_speaker for role in roles) and self._finder.has_speaker(record.fields)
        )
        if not is_chat and not any(role.is_in_chat for role in roles):
            return list(map(analyze, record.fields))
        turns, analyzed = Turns(memory), []
        for field, role in zip(record.fields, roles, strict=True):
            is_turn = (is_chat or role.is_in_chat) and turns.is_turn(field, role)
            analyzed.append(candidates := analyze(field, turns.before(field.path) if is_turn else None))
            if candidates.previous is not None:
                turns.add(field.path, candidates.text, [])
        turns.save()
        return analyzed

    def _resolve(
        self,
        fields: list[Field],
        analyzed: list[Candidates],
        tagged: dict[ModelInput, list[Span]],
        memory: Memory | None,
    ) -> Detection:
        found = self._spans(fields, analyzed, tagged, memory)
        if found:
            found = self._with_repeats(fields, analyzed, found)
        names = [
            analyzed[at].text[s.start : s.end] for at in found for s in found[at] if s.type == pii.PERSON
        ]
        if memory:
            memory.note_names(names)
            turns = Turns(memory)
            for at, candidates in enumerate(analyzed):
                if candidates.previous is not None:
                    turns.add(fields[at].path, candidates.text, found.get(at, []))
            turns.save()
        changed = [(fields[at], spans) for at, spans in found.items()]
        if self._drops:
            changed += [(field, []) for field in fields if field.is_dropped]
        return Detection(changed, tuple(dict.fromkeys(names))[-_MOST_PEOPLE:])

    def _spans(
        self,
        fields: list[Field],
        analyzed: list[Candidates],
        tagged: dict[ModelInput, list[Span]],
        memory: Memory | None,
    ) -> _Found:
        found: _Found = {}
        turns = Turns(memory)
        for at, (text, spans, input, previous) in enumerate(analyzed):
            if previous is not None and previous != turns.before(fields[at].path):
                text, spans, input, previous = self._analyzer.analyze(
                    fields[at], turns.before(fields[at].path)
                )
                if input and input not in tagged:
                    [tagged[input]] = self._tagger.tag([input])
            if input and tagged[input]:
                spans = [*spans, *tagged[input]]
            if memory and self._may_repeat(fields[at]):
                names = (
                    s for s in memory.names_in(text) if not is_ordinary(text, s, self._tagger.is_common_word)
                )
                spans = [*spans, *names, *(memory.earlier_spans(text) if previous is not None else ())]
            if spans and (spans := self._filter.apply(text, spans, previous)):
                found[at] = spans
            if previous is not None:
                turns.add(fields[at].path, text, resolve(text, found.get(at, [])))
        return found

    def _with_repeats(self, fields: list[Field], analyzed: list[Candidates], found: _Found) -> _Found:
        texts = [
            each.text if self._may_repeat(field) else "" for field, each in zip(fields, analyzed, strict=True)
        ]
        values = [(s.type, analyzed[at].text[s.start : s.end]) for at in found for s in found[at]]
        for at, repeats in find_repeats(texts, values, self._tagger.is_common_word):
            found[at] = found.get(at, []) + self._filter.apply(texts[at], repeats)
        return {at: resolve(analyzed[at].text, spans) for at, spans in sorted(found.items()) if spans}

    @staticmethod
    def _may_repeat(field: Field) -> bool:
        """`Bill` may be someone in this message, but the key `BillTo` or `Bill_Date` is still the schema's."""
        return not field.is_key or " " in field.text or field.text.isalpha() or "@" in field.text
