"""Detection over a batch: analyze each field, run the tagger once, then resolve each record in order."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from streamer import pii
from streamer.codecs.envelope import LOG_FIELDS, header_length
from streamer.codecs.fields import Field, Path
from streamer.codecs.parser import Parser
from streamer.codecs.record import Record
from streamer.detect.conversations import ConversationFinder, Memory, scrubbed_end
from streamer.detect.evidence import Evidence, Examiner, Setting
from streamer.detect.repeats import find_repeats, is_ordinary
from streamer.detect.tagger.question import Question
from streamer.detect.tagger.tagger import Tagger
from streamer.detect.tagger.template import spans_in_text
from streamer.detect.verdict import Verdict, merge
from streamer.metrics import Series
from streamer.policy.paths import PathPatterns
from streamer.policy.schema import Policy
from streamer.spans import Span
from streamer.store.conversations import Conversation
from streamer.store.keys import Key

_MOST_PEOPLE = 64  # handed on for linking "Anna" to "Anna Lee"


class Detection(NamedTuple):
    """Each field that changes, with its ordered spans. A dropped field has none."""

    fields: list[tuple[Field, list[Span]]]
    people: tuple[str, ...] = ()


_NOTHING = Detection([])


class Detector:
    """Its results depend on its arguments alone. Not for several threads at once."""

    def __init__(self, policy: Policy, tagger: Tagger, key: Key) -> None:
        self._drops = PathPatterns(policy.fields.drop).covers if policy.fields.drop else None
        self._examiner = Examiner(policy)
        self._parser = Parser(self._drops, self._examiner.is_whole)
        self._finder = ConversationFinder(policy.conversations, key)
        self._secret = key.digest("conversation memory", b"")
        self._verdict = Verdict(policy)
        self._tagger = tagger

    def parse(self, outermost: list[Field], record_key: str | bytes | None) -> Record:
        fields = self._parser.parse(outermost)
        return Record(fields, self._finder.find(fields, record_key))

    def detect(
        self, records: Sequence[Record], conversations: Mapping[bytes, Conversation], counts: Counter[Series]
    ) -> list[Detection]:
        """Advances `conversations`, which are the caller's to save or to throw away."""
        memories = {id: Memory(each, self._secret, id) for id, each in conversations.items()}
        # A turn is read after the one before it, scrubbed. So that the tagger can run once for the batch,
        # that one is first taken to be clean, and `_resolve` reads the turn again where it was not.
        guessed: dict[bytes | None, dict[Path, str]] = defaultdict(dict)
        examined = []
        for record in records:
            memory = memories.get(record.conversation or b"")
            turns = guessed[record.conversation] if memory else {}
            if memory:
                turns |= {f.path: memory.previous_turn(f.path) for f in record.fields if f.path not in turns}
            examined.append(self._examiner.examine(record.fields, _setting(record), turns))
        questions = [found.question for evidence in examined for found in evidence if found.question]
        answers, misses = self._tagger.answer(questions)
        detections = [
            self._resolve(record, evidence, memories.get(record.conversation or b""), answers)
            for record, evidence in zip(records, examined, strict=True)
        ]
        counts.update({("model_cache", "hit"): len(questions) - misses, ("model_cache", "miss"): misses})
        counts.update(("findings", s.type) for each in detections for _, spans in each.fields for s in spans)
        return detections

    def _resolve(
        self,
        record: Record,
        evidence: list[Evidence],
        memory: Memory | None,
        answers: dict[Question, list[Span]],
    ) -> Detection:
        fields = record.fields
        found: dict[int, list[Span]] = {}
        turns: dict[Path, str] = {}
        for index, each in enumerate(evidence):
            if each.previous is not None:
                path = fields[index].path
                previous = turns.get(path) or (memory.previous_turn(path) if memory else "")
                if previous != each.previous:
                    [each] = self._examiner.examine([fields[index]], _setting(record), {path: previous})
                    answers |= self._tagger.answer([each.question] if each.question else [])[0]
            text, spans, question, shown, offset, _ = each
            if question and (answer := answers[question]):
                spans = [*spans, *spans_in_text(shown, question.prose, answer, offset)]
            if memory:
                named = [
                    s for s in memory.names_in(text) if not is_ordinary(text, s, self._tagger.is_common_word)
                ]
                spans = [*spans, *named, *memory.earlier_spans(text)]
            if spans:
                found[index] = self._verdict.admit(text, list(spans))
            if each.previous is not None:
                turns[path] = scrubbed_end(text, merge(text, found.get(index, [])))
        if not (found or memory or self._drops):
            return _NOTHING
        texts = [each.text for each in evidence]
        values = [
            (s.type, texts[index][s.start : s.end])
            for index, spans in found.items()
            for s in spans
            if s.source != "repeat"
        ]
        for index, repeats in find_repeats(texts, values, self._tagger.is_common_word):
            found[index] = found.get(index, []) + self._verdict.admit(texts[index], repeats)
        found = {index: merge(texts[index], spans) for index, spans in found.items() if spans}
        names = [
            texts[at][s.start : s.end] for at in sorted(found) for s in found[at] if s.type == pii.PERSON
        ]
        if memory:
            memory.note_names(names)
            for index, each in enumerate(evidence):
                if each.previous is not None:
                    memory.note_turn(fields[index].path, each.text, found.get(index, []))
        changed = [(fields[index], spans) for index, spans in found.items()]
        if self._drops:
            changed += [(field, []) for field in fields if field.is_dropped]
        return Detection(changed, tuple(dict.fromkeys(names))[-_MOST_PEOPLE:])


def _setting(record: Record) -> Setting:
    if record.conversation:
        return "chat"
    for field in record.fields:
        if field.path and field.path[-1].lower() in LOG_FIELDS:
            return "log"
    if len(record.fields) < 2:
        return "other"
    root = record.fields[0]
    while root.parent:
        root = root.parent
    return "log" if root.text[0] != "{" and header_length(root.text) is not None else "other"
