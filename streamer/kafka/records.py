"""Scrubbing whole Kafka records: value, key and headers."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain

from aiokafka import ConsumerRecord, TopicPartition

from streamer import __version__
from streamer.codecs.fields import Field
from streamer.codecs.text import TextCodec
from streamer.edits import Edit
from streamer.errors import Rejected
from streamer.kafka.backlog import Batch
from streamer.kafka.dead_letters import DeadLetter, DeadLetterLimit
from streamer.kafka.health import Blockage
from streamer.kafka.produce_batch import Header, OutputRecord, ProduceBatch
from streamer.kafka.record_keys import KeyMapper
from streamer.kafka.settings import WorkerSettings
from streamer.kafka.topics import Target
from streamer.scrubber import Scrubber

_STAMP = "pii-streamer"
_MOST_HEADERS = 1000  # each is a message of its own, so the budget for one would not bound their sum
_TOO_MANY_HEADERS = Rejected("too_large", f"more than {_MOST_HEADERS} headers")


class _HeaderCodec:
    """A header's value is text in a field of the header's name."""

    def decode(self, payload: tuple[str, bytes], max_bytes: int) -> list[Field]:
        name, value = payload
        return TextCodec(name.encode(errors="replace").decode()).decode(value, max_bytes)

    def encode(
        self, payload: tuple[str, bytes], edits: Mapping[Field, list[Edit]]
    ) -> tuple[str, str | bytes]:
        name, value = payload
        return name, TextCodec().encode(value, edits)


@dataclass(slots=True)
class PartitionResult:
    """All that one partition's share of a batch gives rise to."""

    source: TopicPartition
    next_offset: int
    outputs: list[ProduceBatch]
    delivered: int = 0
    dead_letters: list[DeadLetter] = field(default_factory=list)
    flood: Blockage | None = None  # then it ends where the flood begins


class RecordScrubber:
    def __init__(
        self, scrubber: Scrubber, keys: KeyMapper, settings: WorkerSettings, dead_letters: str
    ) -> None:
        self._scrubber = scrubber
        self._keys = keys
        self._compression = settings.compression
        self._dead_letter_topic = Target(name=dead_letters)
        self._stamp = (_STAMP, f"version={__version__}; policy={scrubber.policy.digest}".encode())

    def scrub(
        self, batch: Batch, targets: Mapping[str, Target], limits: Mapping[TopicPartition, DeadLetterLimit]
    ) -> list[PartitionResult]:
        """Blocks. After `Unavailable`, call it again with the same batch."""
        scrubbed = self._scrub_records(list(chain.from_iterable(batch.records.values())))
        results = []
        for source, records in batch.records.items():
            clean = {record.offset: next(scrubbed) for record in records}
            result = self._pack(source, targets[source.topic], clean, batch.next_offsets[source])
            offsets = list(clean)
            rejected = [bisect_left(offsets, letter.offset) for letter in result.dead_letters]
            if (start := limits[source].flood_start(len(records), rejected)) is not None:
                advice = (
                    f"a flood of rejected records ({result.dead_letters[-1].reason}). Check that the topic "
                    "holds text or JSON, or raise --max-dead-letters to let them go"
                )
                before = {offset: clean[offset] for offset in offsets[:start]}
                result = self._pack(source, targets[source.topic], before, offsets[start])
                result.flood = Blockage("flood", offsets[start], advice)
            results.append(result)
        return results

    def _pack(
        self,
        source: TopicPartition,
        target: Target,
        records: Mapping[int, OutputRecord | Rejected],
        next_offset: int,
    ) -> PartitionResult:
        clean = ProduceBatch(target, source.partition, self._compression)
        notes = ProduceBatch(self._dead_letter_topic, 0, self._compression)
        result = PartitionResult(source, next_offset, [clean, notes])
        for offset, record in records.items():
            if reason := record.reason if isinstance(record, Rejected) else clean.add(record):
                result.dead_letters.append(
                    letter := DeadLetter(source.topic, source.partition, offset, reason)
                )
                notes.add(letter.as_record())
            else:
                result.delivered += 1
        return result

    def _scrub_records(self, records: list[ConsumerRecord]) -> Iterator[OutputRecord | Rejected]:
        headers = self._scrub_headers([r for r in records if len(r.headers) <= _MOST_HEADERS])
        live = [record for record in records if record.value is not None]
        values = iter(
            self._scrubber.scrub_batch([r.value for r in live], conversations=[r.key for r in live])
        )
        for record in records:
            value = None if record.value is None else next(values)
            if len(record.headers) > _MOST_HEADERS:
                value = _TOO_MANY_HEADERS
            if isinstance(value, Rejected):
                yield value
                continue
            key = None if record.key is None else self._keys.record_key(record.key)
            # A stamp that came with the record says nothing of this run, and may be forged.
            kept = [headers[header] for header in record.headers if header[0] != _STAMP]
            yield record.timestamp, key, value, [*kept, self._stamp]

    def _scrub_headers(self, records: list[ConsumerRecord]) -> dict[Header, Header]:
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
