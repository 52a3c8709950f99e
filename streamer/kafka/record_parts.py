"""What becomes of a record's value, key and headers. The worker and its preview both ask here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from streamer import __version__
from streamer.codecs.fields import Field
from streamer.codecs.text import TextCodec
from streamer.codecs.typed.codec import TopicCodec
from streamer.edits import Edit
from streamer.errors import Rejected
from streamer.kafka.formats import Formats, Frames, RawRecord, TopicFormat
from streamer.kafka.produce_batch import Header, OutputRecord
from streamer.kafka.record_keys import KeyMapper, explain_token
from streamer.kafka.settings import KeyTreatment
from streamer.scrubber import Scrubber
from streamer.spans import Explanation

_STAMP = "pii-streamer"
_MOST_HEADERS = 1000  # each is a message of its own, so the budget for one would not bound their sum
_TOO_MANY_HEADERS = Rejected("too_large", f"more than {_MOST_HEADERS} headers")


class _HeaderCodec:
    """A header's value is text in a field of the header's name."""

    def decode(self, payload: tuple[str, bytes], max_bytes: int) -> list[Field]:
        name, value = payload
        return _header_text(name).decode(value, max_bytes)

    def encode(
        self, payload: tuple[str, bytes], edits: Mapping[Field, list[Edit]]
    ) -> tuple[str, str | bytes]:
        name, value = payload
        return name, TextCodec().encode(value, edits)


def _header_text(name: str) -> TextCodec:
    return TextCodec(name.encode(errors="replace").decode())


class _Read(NamedTuple):
    record: RawRecord
    format: TopicFormat
    frames: Frames


class RecordParts:
    def __init__(self, scrubber: Scrubber, formats: Formats, keys: KeyTreatment) -> None:
        self._scrubber = scrubber
        self._formats = formats
        self._keys = KeyMapper(scrubber.key, scrubber.policy, keys)
        self._stamp = (_STAMP, f"version={__version__}; policy={scrubber.policy.digest}".encode())

    def scrub(self, batch: Sequence[tuple[str, Sequence[RawRecord]]]) -> Iterator[OutputRecord | Rejected]:
        """Takes records with their topic. Raises `Unavailable` while the registry or the vault is down."""
        reads = self._read(batch)
        headers = self._scrub_headers([r for r, _, _ in reads if len(r.headers) <= _MOST_HEADERS])
        for (record, format, frames), value in zip(
            reads, self._values(reads, self._scrubber.scrub_batch), strict=True
        ):
            key = None if record.key is None else self._keys.record_key(record.key, format.keys, frames.key)
            if len(record.headers) > _MOST_HEADERS:
                yield _TOO_MANY_HEADERS
            elif isinstance(value, Rejected):
                yield value
            elif isinstance(key, Rejected):
                yield key
            else:
                # A stamp that came with the record says nothing of this run, and may be forged.
                kept = [h if frames.has(h) else headers[h] for h in record.headers if h[0] != _STAMP]
                yield record.timestamp, key, value and value[len(frames.value) :], [*kept, self._stamp]

    def explain(
        self, topic: str, records: Sequence[RawRecord]
    ) -> Iterator[Mapping[str, Explanation | Rejected]]:
        """For each record, its value under "", and its key and those of its headers that would change."""
        reads = self._read([(topic, records)])
        headers = self._explain_headers([r for r in records if len(r.headers) <= _MOST_HEADERS])
        for (record, format, frames), value in zip(
            reads, self._values(reads, self._scrubber.explain_batch), strict=True
        ):
            key = None if record.key is None else self._keys.explain(record.key, format.keys, frames.key)
            if len(record.headers) > _MOST_HEADERS:
                yield {"": _TOO_MANY_HEADERS}
            elif isinstance(value, Rejected):
                yield {"": value}
            elif isinstance(key, Rejected):
                yield {"key": key}
            else:
                parts = {"": value or Explanation("", [], [])} | ({"key": key} if key else {})
                for number, header in enumerate(record.headers, 1):
                    if header[0] != _STAMP and not frames.has(header):
                        parts |= {f"header {number} {part}": each for part, each in headers[header].items()}
                yield parts

    def _read(self, batch: Sequence[tuple[str, Sequence[RawRecord]]]) -> list[_Read]:
        formats = [self._formats.of(topic, records) for topic, records in batch]
        return [
            _Read(record, format, format.frames(record))
            for format, (_, records) in zip(formats, batch, strict=True)
            for record in records
        ]

    def _values(self, reads: list[_Read], run: Any) -> list[Any]:
        """The result for each value, or None for a tombstone. Topics that are read alike share a call."""
        codecs: list[TopicCodec] = []
        groups: dict[int, list[tuple[int, bytes, bytes | None]]] = {}
        numbers: dict[int, int] = {}
        for at, (record, format, frames) in enumerate(reads):
            if id(format) not in numbers:
                codecs.append(format.values)
                numbers[id(format)] = codecs.index(format.values)
            if record.value is not None:
                groups.setdefault(numbers[id(format)], []).append(
                    (at, frames.value + record.value, record.key)
                )
        results: dict[int, Any] = {}
        for number, group in groups.items():
            places, values, keys = zip(*group, strict=True)
            results.update(zip(places, run(values, conversations=keys, codec=codecs[number]), strict=True))
        return [results.get(at) for at in range(len(reads))]

    def _scrub_headers(self, records: list[RawRecord]) -> dict[Header, Header]:
        distinct = dict.fromkeys(chain.from_iterable(record.headers for record in records))
        names = {name: self._keys.header_name(name) for name in {name for name, _ in distinct}}
        clean: dict[Header, Header] = {(name, None): (new, None) for name, new in names.items()}
        present = [(name, value) for name, value in distinct if value is not None]
        results = self._scrubber.scrub_batch(present, codec=_HeaderCodec()) if present else []
        for (name, value), result in zip(present, results, strict=True):
            # A binary header, such as a trace id, is no reason to lose its record.
            clean[name, value] = (
                names[name],
                self._keys.token(value) if isinstance(result, Rejected) else result[1],
            )
        return clean

    def _explain_headers(self, records: list[RawRecord]) -> dict[Header, dict[str, Explanation]]:
        changes: dict[Header, dict[str, Explanation]] = {}
        for (name, value), (new_name, new_value) in self._scrub_headers(records).items():
            own = changes[name, value] = {}
            if new_name != name:
                own["name"] = explain_token(name.encode(errors="replace"), new_name.encode(), "header")
            if value and new_value and new_value != value:
                [found] = self._scrubber.explain_batch([value], codec=_header_text(name))
                if isinstance(found, Explanation) and own:  # its name is not to be shown
                    found = replace(found, findings=[replace(each, field="*") for each in found.findings])
                own["value"] = (
                    explain_token(value, new_value, "header") if isinstance(found, Rejected) else found
                )
        return changes
