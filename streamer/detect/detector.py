"""Runs detection over a batch: parse, examine, ask the model once, then settle each message in order."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from streamer.detect.conversations import Conversation, Memory
from streamer.detect.evidence import Evidence, Examiner, Setting
from streamer.detect.model.question import Question
from streamer.detect.model.tagger import Tagger
from streamer.detect.repeats import Repeats
from streamer.detect.verdict import Verdict, merge
from streamer.detect.view import spans_in_text
from streamer.errors import Rejected
from streamer.formats.envelope import LOG_FIELDS, header_length
from streamer.formats.fields import Field
from streamer.formats.parser import Parser
from streamer.formats.table import Table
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


class Report(NamedTuple):
    outcomes: list[Detection | Rejected | None]  # None where nothing was found
    cache_hits: int
    cache_misses: int


class Detector:
    """Not for several threads at once."""

    def __init__(self, policy: Policy, tagger: Tagger) -> None:
        drops = PathPatterns(policy.fields.drop)
        self._examiner = Examiner(policy)
        self._parser = Parser(drops.covers if policy.fields.drop else None, self._examiner.is_whole)
        self._verdict = Verdict(policy)
        self._memory = Memory(policy.conversations)
        self._tagger = tagger

    def detect(self, job: Job) -> Report:
        self._memory.expire()
        conversations = [self._memory.recall(name) if name else None for name in job.conversations]
        examined = [self._examine(*each, job) for each in zip(job.messages, conversations, strict=True)]
        questions = [
            found.question
            for message in examined
            if isinstance(message, list)
            for found in message
            if found.question
        ]
        answers, misses = self._tagger.answer(questions)
        outcomes = [
            self._settle(message, conversation, answers) if isinstance(message, list) else message
            for message, conversation in zip(examined, conversations, strict=True)
        ]
        return Report(outcomes, len(questions) - misses, misses)

    def _examine(
        self, message: str, conversation: Conversation | None, job: Job
    ) -> list[Evidence] | Rejected:
        try:
            fields = self._parser.parse(message, (job.field,) if job.field else (), job.table)
        except Rejected as rejection:
            return rejection.bare()
        setting = Setting.CHAT if conversation else Setting.LOG if _is_log(message, fields) else Setting.OTHER
        turns = conversation or Conversation()  # one message may hold a whole chat
        examine = self._examiner.examine
        found = (Evidence(f, f.text, []) if f.is_dropped else examine(f, setting, turns) for f in fields)
        return [evidence for evidence in found if evidence]

    def _settle(
        self, message: list[Evidence], conversation: Conversation | None, answers: dict[Question, list[Span]]
    ) -> Detection | None:
        values: list[tuple[str, str]] = []
        for found in message:
            if found.question and (answer := answers[found.question]):
                found.spans += _shifted(
                    spans_in_text(found.shown, found.question.prose, answer), found.offset
                )
            if found.spans:
                found.spans = self._verdict.admit(found.text, found.spans)
                values += [(span.type, found.text[span.start : span.end]) for span in found.spans]
        people = dict.fromkeys(conversation.people if conversation else ())
        if values or people:
            self._find_repeats(message, [*values, *(("PERSON", name) for name in people)])
        named = [value for type, value in values if type == "PERSON"]
        if conversation:
            conversation.meet(named)
        changed = [(f.field, merge(f.text, f.spans)) for f in message if f.spans or f.field.is_dropped]
        return Detection(changed, tuple(people | dict.fromkeys(named))[-_MOST_PEOPLE:]) if changed else None

    def _find_repeats(self, message: list[Evidence], values: list[tuple[str, str]]) -> None:
        repeats = Repeats(values, self._tagger.is_common_word)
        for found in message:
            if not found.field.is_dropped and (spans := list(repeats.find(found.text))):
                found.spans += self._verdict.admit(found.text, spans)


def _shifted(spans: Iterable[Span], offset: int) -> Iterable[Span]:
    return (
        (span._replace(start=span.start + offset, end=span.end + offset) for span in spans)
        if offset
        else spans
    )


def _is_log(message: str, fields: list[Field]) -> bool:
    if any(field.path and field.path[-1].lower() in LOG_FIELDS for field in fields):
        return True
    return len(fields) > 1 and message[0] != "{" and header_length(message) is not None
