"""Runs detection over a batch: parse, examine, ask the model once, then settle each message in order."""

from collections.abc import Sequence
from typing import NamedTuple

from streamer.codecs.envelope import LOG_FIELDS, header_length
from streamer.codecs.fields import Field
from streamer.codecs.parser import Parser
from streamer.codecs.table import Table
from streamer.detect.conversations import Conversation, Memory
from streamer.detect.evidence import Evidence, Examiner, Setting
from streamer.detect.repeats import find_repeats
from streamer.detect.tagger.question import Question
from streamer.detect.tagger.tagger import Tagger
from streamer.detect.tagger.template import spans_in_text
from streamer.detect.verdict import Verdict, merge
from streamer.errors import Rejected
from streamer.policy.paths import PathPatterns
from streamer.policy.schema import Policy
from streamer.spans import Span

_MOST_PEOPLE = 64  # handed on for linking "Anna" to "Anna Lee"


class Job(NamedTuple):
    messages: Sequence[str]
    conversations: Sequence[str | bytes | None]
    field: str = ""
    table: Table | None = None


class Detection(NamedTuple):
    """Each field that changes, with its ordered spans. A dropped field has none."""

    fields: list[tuple[Field, list[Span]]]
    people: tuple[str, ...]


Outcome = Detection | Rejected | None  # None where nothing was found


class Report(NamedTuple):
    outcomes: list[Outcome]
    cache_hits: int
    cache_misses: int


_Examined = tuple[list[Field], list[Evidence], Conversation | None]


class Detector:
    """Not for several threads at once."""

    def __init__(self, policy: Policy, tagger: Tagger) -> None:
        self._drops = PathPatterns(policy.fields.drop).covers if policy.fields.drop else None
        self._examiner = Examiner(policy)
        self._parser = Parser(self._drops, self._examiner.is_whole)
        self._verdict = Verdict(policy)
        self._memory = Memory(policy.conversations)
        self._tagger = tagger
        self.warm_up = tagger.warm_up

    def detect(self, job: Job) -> Report:
        self._memory.expire()
        examined = [self._examine(*each, job) for each in zip(job.messages, job.conversations, strict=True)]
        readable = (message for message in examined if isinstance(message, tuple))
        questions = [found.question for _, evidence, _ in readable for found in evidence if found.question]
        answers, misses = self._tagger.answer(questions)
        outcomes = [self._settle(*each, answers) if isinstance(each, tuple) else each for each in examined]
        return Report(outcomes, len(questions) - misses, misses)

    def _examine(self, message: str, name: str | bytes | None, job: Job) -> _Examined | Rejected:
        try:
            fields = self._parser.parse(message, (job.field,) if job.field else (), job.table)
        except Rejected as rejection:
            return rejection.bare()
        if name:
            conversation = self._memory.recall(name)
            return fields, self._examiner.examine(fields, "chat", conversation), conversation
        setting: Setting = "log" if _is_log(message, fields) else "other"
        return (
            fields,
            self._examiner.examine(fields, setting, Conversation()),
            None,
        )  # it may hold a whole chat

    def _settle(
        self,
        fields: list[Field],
        evidence: list[Evidence],
        conversation: Conversation | None,
        answers: dict[Question, list[Span]],
    ) -> Detection | None:
        found: dict[int, list[Span]] = {}
        for index, (text, spans, question, shown, offset) in enumerate(evidence):
            if question and (answer := answers[question]):
                spans = [*spans, *spans_in_text(shown, question.prose, answer, offset)]
            if spans:
                found[index] = self._verdict.admit(text, list(spans))
        known = list(conversation.people) if conversation else []
        if not (found or known or self._drops):
            return None
        values = [
            (s.type, evidence[index].text[s.start : s.end]) for index, spans in found.items() for s in spans
        ]
        texts = [each.text for each in evidence]
        for index, repeats in find_repeats(texts, values, known, self._tagger.is_common_word):
            found[index] = found.get(index, []) + self._verdict.admit(texts[index], repeats)
        named = [value for type, value in values if type == "PERSON"]
        if conversation:
            conversation.meet(named)
        changed = [(fields[index], merge(texts[index], spans)) for index, spans in found.items() if spans]
        if self._drops:
            changed += [(field, []) for field in fields if field.is_dropped]
        return Detection(changed, tuple(dict.fromkeys(known + named))[-_MOST_PEOPLE:]) if changed else None


def _is_log(message: str, fields: list[Field]) -> bool:
    for field in fields:
        if field.path and field.path[-1].lower() in LOG_FIELDS:
            return True
    return len(fields) > 1 and message[0] != "{" and header_length(message) is not None
