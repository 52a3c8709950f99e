"""Detection over a batch: its records are read side by side, so that the tagger gets many texts at once."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from streamer.codecs.fields import Field
from streamer.codecs.parser import Parser
from streamer.detect.analyzer import Analyzer
from streamer.detect.conversations import ConversationFinder, Memory, memory_secret
from streamer.detect.fields.roles import Roles
from streamer.detect.known_shapes import KnownShapes, Shape
from streamer.detect.reader import CLEAN, Detection, Reader, Reading, Tagged
from streamer.detect.tagger import ModelInput, Tagger
from streamer.metrics import Series
from streamer.policy.paths import PathPatterns
from streamer.policy.schema import Policy
from streamer.store.conversations import Conversation
from streamer.store.keys import Key


@dataclass(slots=True, repr=False)
class Record:
    """A decoded message."""

    outermost: list[Field]
    fields: list[Field] | None = None  # the innermost ones, once it is parsed
    conversation: bytes | None = None  # a keyed fingerprint of its conversation's name
    may_be_chat: bool = False
    shape: Shape | None = None
    detection: Detection = CLEAN


class Detector:
    """Its results depend on its arguments alone. Not for several threads at once."""

    def __init__(self, policy: Policy, tagger: Tagger, key: Key) -> None:
        drops = PathPatterns(policy.fields.drop).covers if policy.fields.drop else None
        roles = Roles(policy)
        is_named = roles.is_named if policy.fields.force or policy.fields.skip else None
        self._parser = Parser(drops, roles.is_whole, is_named)
        self._finder = ConversationFinder(policy.conversations, roles, key)
        self._secret = memory_secret(key)
        self._analyzer = Analyzer(policy, roles, tagger.reads_values)
        self._shapes = KnownShapes(policy, tagger.reads_values)
        self._reader = Reader(policy, roles, self._analyzer, tagger.is_common_word)
        self._tagger = tagger

    def warm_up(self) -> None:
        """Compiles now what would otherwise hold up the first messages that need it."""
        self._analyzer.warm_up()
        self._reader.warm_up()

    def parse(self, outermost: list[Field], record_key: str | bytes | None) -> Record:
        """A message of a known shape is left for `detect`, which may need only some of its fields."""
        shape = None if self._finder.is_keyed(record_key) else self._shapes.of(outermost)
        if shape and shape.is_open:
            return Record(outermost, None, None, False, shape)
        fields = self._parser.parse(outermost)
        conversation, may_be_chat = self._finder.find(fields, record_key)
        if shape and not may_be_chat:
            shape.is_open = True
        return Record(outermost, fields, conversation, may_be_chat, shape)

    def detect(
        self, records: Sequence[Record], conversations: Mapping[bytes, Conversation], counts: Counter[Series]
    ) -> list[Detection]:
        """Advances `conversations`, which are the caller's to save or to throw away."""
        hits, misses = self._tagger.hits, self._tagger.misses
        tagged: Tagged = {}
        self._read_chats([record for record in records if record.may_be_chat], conversations, tagged)
        waiting = [record for record in records if record.fields is None]
        self._read_whole(
            [each for each in records if each.fields is not None and not each.may_be_chat], tagged
        )
        self._read_whole(self._read_by_shape(waiting, tagged), tagged)
        counts["model_cache", "hit"] += self._tagger.hits - hits
        counts["model_cache", "miss"] += self._tagger.misses - misses
        detections = [record.detection for record in records]
        types = Counter([span.type for each in detections for _, spans in each.fields for span in spans])
        for type, count in types.items():
            counts["findings", type] += count
        return detections

    def _read_whole(self, records: list[Record], tagged: Tagged) -> None:
        analyze = self._analyzer.analyze
        fields = [
            self._parser.parse(each.outermost) if each.fields is None else each.fields for each in records
        ]
        analyses = [list(map(analyze, own)) for own in fields]
        self._tag([each.input for analyzed in analyses for each in analyzed if each.input], tagged)
        for record, own, analyzed in zip(records, fields, analyses, strict=True):
            record.fields, record.detection = own, self._reader.read(own, analyzed, tagged)
            if record.shape and record.shape.is_new:
                record.shape.keep(own, [each.may_hold_something(tagged) for each in analyzed])

    def _read_by_shape(self, records: list[Record], tagged: Tagged) -> list[Record]:
        """Reads only the fields that matter. Returns the records for which that does not do."""
        rest, partial = [], []
        for record in records:
            if (fields := record.shape and record.shape.fields_in(record.outermost[0])) is None:
                rest.append(record)
            elif fields:
                partial.append((record, fields, list(map(self._analyzer.analyze, fields))))
        self._tag([each.input for _, _, analyzed in partial for each in analyzed if each.input], tagged)
        for record, fields, analyzed in partial:
            if detection := self._reader.read_part(record.outermost[0], fields, analyzed, tagged):
                record.detection = detection
            else:
                rest.append(record)
        return rest

    def _read_chats(
        self, records: list[Record], states: Mapping[bytes, Conversation], tagged: Tagged
    ) -> None:
        """A turn is read after the one before it, scrubbed, so the records of one conversation wait for each other."""
        threads: dict[bytes | int, list[Record]] = {}
        for place, record in enumerate(records):
            threads.setdefault(record.conversation or place, []).append(record)

        def read(id: bytes | int, own: list[Record]) -> Reading[None]:
            memory = Memory(states[id], self._secret, id) if isinstance(id, bytes) else None
            for record in own:
                fields = record.fields or []
                is_chat = bool(memory) or self._finder.has_speaker(fields)
                record.detection = yield from self._reader.read_chat(fields, memory, is_chat, tagged)

        readings = list(map(read, threads, threads.values()))
        while waiting := {reading: inputs for reading in readings if (inputs := next(reading, None))}:
            self._tag(chain.from_iterable(waiting.values()), tagged)
            readings = list(waiting)

    def _tag(self, inputs: Iterable[ModelInput], tagged: Tagged) -> None:
        if wanted := [each for each in dict.fromkeys(inputs) if each not in tagged]:
            tagged.update(zip(wanted, self._tagger.tag(wanted), strict=True))
