"""The turns of a chat within one record, which go on from those that its conversation remembers."""

from streamer.codecs.fields import Field, Path, splice
from streamer.detect.conversations import Memory
from streamer.detect.fields.roles import Role
from streamer.spans import Span

_CONTEXT_LENGTH = 120


class Turns:
    def __init__(self, memory: Memory | None) -> None:
        self._memory = memory
        self._contexts: dict[Path, str] = {}
        self._answers: list[tuple[str, list[Span]]] = []
        self._latest = ""

    def is_turn(self, field: Field, role: Role) -> bool:
        """Of a field in a chat. Under an unknown name it is one if it, or that field before, has been a sentence."""
        if field.is_key or field.coding == "number" or role.is_speaker:
            return False
        if role.meaning.kind != "plain":
            return role.meaning.kind == "message"
        return " " in field.text or not field.text.isascii() or bool(self._in_same_field(field.path))

    def before(self, path: Path) -> str:
        """What a turn in this field is read after: the last one there, or else the record's last."""
        return self._in_same_field(path) or self._latest

    def add(self, path: Path, turn: str, spans: list[Span]) -> None:
        context = turn
        if spans:
            context = splice(turn, [(span.start, span.end, f"[{span.type}]") for span in spans])
            self._answers.append((turn, spans))
            if len(turn) - sum(span.end - span.start for span in spans) <= 2:
                context = f"{self.before(path)} {context}"  # an answer may go on, so it keeps its question
        self._contexts[path] = self._latest = context[-_CONTEXT_LENGTH:]

    def save(self) -> None:
        if self._memory:
            for path, context in self._contexts.items():
                self._memory.note_turn(path, context)
            for turn, spans in self._answers:
                self._memory.note_spans(turn, spans)

    def _in_same_field(self, path: Path) -> str:
        return self._contexts.get(path) or (self._memory.previous_turn(path) if self._memory else "")
