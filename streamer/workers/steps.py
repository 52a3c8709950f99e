"""The steps that need no store: decode, detect and encode. Each worker runs them on its parts of a batch."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from streamer.codecs.fields import Field, outermost_edits
from streamer.codecs.record import Codec
from streamer.codecs.text import TextCodec, message_edits, to_text
from streamer.codecs.typed.document import Document
from streamer.detect.detector import Detector, Record
from streamer.detect.reader import Detection
from streamer.detect.rows import onto_cells
from streamer.edits import Edit
from streamer.errors import Rejected
from streamer.metrics import Series
from streamer.operators import Operators
from streamer.spans import Explanation, Mention
from streamer.store.conversations import Conversation

Result = TypeVar("Result")
Surrogates = list[str] | Rejected  # of one message's mentions
# What needs a surrogate in each message, the conversations as they then stand, and metrics.
Detected = tuple[list[list[Mention]], dict[bytes, Conversation], Counter[Series]]
_Edits = dict[Field, list[Edit]]


@dataclass(slots=True, repr=False)
class _Part:
    codec: Codec
    payloads: Sequence[Any]
    documents: dict[int, Document] = field(default_factory=dict)  # by their place, the typed records
    records: list[Record | Rejected] = field(default_factory=list)
    detections: list[Detection | Rejected] = field(default_factory=list)
    detected: Detected | None = None

    def encode(self, place: int, _: Detection, edits: _Edits) -> Any:
        if place in self.documents:
            return self.documents[place].encode(edits)
        return self.codec.encode(self.payloads[place], edits) if edits else None


class Steps:
    """Holds a part from `decode` to its last step, so that fields never cross between processes."""

    def __init__(self, detector: Detector, operators: Operators, max_bytes: int) -> None:
        self._detector, self._operators, self._max_bytes = detector, operators, max_bytes
        self._parts: dict[int, _Part] = {}

    def decode(
        self, number: int, is_first: bool, codec: Codec, payloads: Sequence[Any], keys: Sequence[Any]
    ) -> dict[int, bytes] | Detected:
        """The conversations of its messages, by their places. With none to wait for, it goes on to `detect`."""
        if is_first:  # whatever is still held belongs to a batch that was given up
            self._parts.clear()
        part = self._parts[number] = _Part(codec, payloads)
        for place, (payload, key) in enumerate(zip(payloads, keys, strict=True)):
            try:
                if isinstance(outermost := codec.decode(payload, self._max_bytes), Document):
                    part.documents[place] = outermost
                part.records.append(self._detector.parse(outermost, key))
            except Rejected as rejection:
                part.records.append(rejection.bare())
        ids = {
            place: record.conversation
            for place, record in enumerate(part.records)
            if isinstance(record, Record) and record.conversation
        }
        return ids or self.detect(number, {})

    def detect(self, number: int, conversations: dict[bytes, Conversation]) -> Detected:
        part = self._parts[number]
        if part.detected:
            return part.detected
        counts: Counter[Series] = Counter()
        readable = [record for record in part.records if isinstance(record, Record)]
        found = iter(self._detector.detect(readable, conversations, counts))
        mentions: list[list[Mention]] = []
        for place, record in enumerate(part.records):
            if isinstance(record, Rejected):
                part.detections.append(record)
                mentions.append([])
                continue
            detection = next(found)
            if detection.fields and isinstance(part.codec, TextCodec) and part.codec.table:
                detection = detection._replace(fields=onto_cells(record.fields or [], detection.fields))
            if place in part.documents:
                detection = detection._replace(fields=part.documents[place].conceal(detection.fields, counts))
            part.detections.append(detection)
            memory = conversations[record.conversation].people if record.conversation else None
            mentions.append(self._operators.mentions(detection, record, memory) if detection.fields else [])
        part.records, part.detected = [], (mentions, conversations, counts)
        return part.detected

    def encode(self, number: int, surrogates: Sequence[Surrogates]) -> list[Any]:
        """None stands for a message that does not change, which need not travel back."""
        return self._finish(number, surrogates, _Part.encode)

    def explain(self, number: int, surrogates: Sequence[Surrogates]) -> list[Explanation | Rejected]:
        def explain(part: _Part, place: int, found: Detection, edits: _Edits) -> Explanation:
            if (document := part.documents.get(place)) is None:
                text, written = to_text(part.payloads[place]), message_edits(edits)
            else:  # rendering gives its fields the offsets that the findings need
                text, written = document.render(edits), document.rendered_edits(edits)
            return Explanation(text, self._operators.findings(found), written)

        return self._finish(number, surrogates, explain)

    def findings(self, number: int, _: object) -> list[Any]:
        return [
            each if isinstance(each, Rejected) else self._operators.findings(each)
            for each in self._parts.pop(number).detections
        ]

    def _finish(
        self,
        number: int,
        surrogates: Sequence[Surrogates],
        make: Callable[[_Part, int, Detection, _Edits], Result],
    ) -> list[Result | Rejected]:
        part = self._parts.pop(number)
        results: list[Result | Rejected] = []
        for place, (detection, own) in enumerate(zip(part.detections, surrogates, strict=True)):
            if isinstance(detection, Rejected):
                results.append(detection)
            elif isinstance(own, Rejected):
                results.append(own)
            else:
                edits = outermost_edits(self._operators.edits(detection, own)) if detection.fields else {}
                try:
                    results.append(make(part, place, detection, edits))
                except Rejected as rejection:
                    results.append(rejection.bare())
        return results
