"""Scrubbing whole Kafka records: value, key and headers."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import cast

from aiokafka import ConsumerRecord, TopicPartition

from streamer.errors import Rejected
from streamer.kafka.backlog import Batch
from streamer.kafka.dead_letters import DeadLetter, DeadLetterLimit
from streamer.kafka.produce_batch import Header, ProduceBatch
from streamer.kafka.record_keys import KeyMapper
from streamer.kafka.settings import WorkerSettings
from streamer.kafka.topics import Target
from streamer.scrubber import Scrubber

Scrubbed = bytes | Rejected


@dataclass(slots=True)
class PartitionResult:
    """All that one partition's share of a batch gives rise to."""

    source: TopicPartition
    next_offset: int
    outputs: list[ProduceBatch]
    dead_letters: list[DeadLetter] = field(default_factory=list)


class RecordScrubber:
    def __init__(
        self, scrubber: Scrubber, keys: KeyMapper, settings: WorkerSettings, dead_letters: str
    ) -> None:
        self._scrubber = scrubber
        self._keys = keys
        self._compression = settings.compression
        self._dead_letter_topic = Target(name=dead_letters)
        self._flood_guard = DeadLetterLimit(settings.max_dead_letters)
        self._last_headers: tuple[Batch, dict[Header, Header]] | None = None

    def scrub(self, batch: Batch, targets: Mapping[str, Target]) -> list[PartitionResult]:
        """Blocks. After `Unavailable`, call it again with the same batch."""
        records = list(chain.from_iterable(batch.records.values()))
        # A retry must repeat only the call that failed, or a conversation would hear the same turns twice.
        if self._last_headers is None or self._last_headers[0] is not batch:
            self._last_headers = batch, self._scrub_headers(records)
        headers = self._last_headers[1]
        values = self._scrub_values(records)
        keys = self._keys.record_keys(record.key for record in records if record.key is not None)
        results = []
        for source, share in batch.records.items():
            clean = ProduceBatch(targets[source.topic], source.partition, self._compression)
            rejected = []
            for place, record in enumerate(share):
                value = None if record.value is None else next(values)
                if isinstance(value, Rejected):
                    reason: str | None = value.reason
                else:
                    key = keys.get(record.key)
                    reason = clean.add((record.timestamp, key, value, [headers[h] for h in record.headers]))
                if reason:
                    rejected.append(
                        (place, DeadLetter(source.topic, source.partition, record.offset, reason))
                    )
            self._flood_guard.observe(source.topic, len(share), rejected)
            letters = [letter for _, letter in rejected]
            results.append(
                PartitionResult(source, batch.next_offsets[source], [clean, self._pack(letters)], letters)
            )
        return results

    def _scrub_values(self, records: list[ConsumerRecord]) -> Iterator[Scrubbed]:
        """One result for each record that is not a tombstone."""
        records = [record for record in records if record.value is not None]
        values = self._scrubber.scrub_batch(
            [record.value for record in records], conversations=[record.key for record in records]
        )
        return iter(cast(list[Scrubbed], values))

    def _scrub_headers(self, records: list[ConsumerRecord]) -> dict[Header, Header]:
        by_name: dict[str, list[bytes | None]] = defaultdict(list)
        for name, value in dict.fromkeys(chain.from_iterable(record.headers for record in records)):
            by_name[name].append(value)
        headers: dict[Header, Header] = {}
        for name, values in by_name.items():
            clean_name = self._keys.header_name(name)
            headers[name, None] = (clean_name, None)
            present = [value for value in values if value is not None]
            results = cast(list[Scrubbed], self._scrubber.scrub_batch(present, field=name))
            for value, result in zip(present, results, strict=True):
                # A binary header, such as a trace id, is no reason to lose its record.
                headers[name, value] = (
                    clean_name,
                    self._keys.token(value) if isinstance(result, Rejected) else result,
                )
        return headers

    def _pack(self, letters: list[DeadLetter]) -> ProduceBatch:
        output = ProduceBatch(self._dead_letter_topic, 0, self._compression)
        for letter in letters:
            output.add(letter.as_record())
        return output
