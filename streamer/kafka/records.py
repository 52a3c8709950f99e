"""Scrubbing a batch into what is written for each partition: clean records and dead letters."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field

from aiokafka import TopicPartition

from streamer.errors import Rejected
from streamer.kafka.backlog import Batch
from streamer.kafka.dead_letters import DeadLetter, DeadLetterLimit
from streamer.kafka.health import Blockage
from streamer.kafka.produce_batch import OutputRecord, ProduceBatch
from streamer.kafka.record_parts import RecordParts
from streamer.kafka.settings import WorkerSettings
from streamer.kafka.topics import Target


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
    def __init__(self, parts: RecordParts, settings: WorkerSettings, dead_letters: str) -> None:
        self._parts = parts
        self._compression = settings.compression
        self._dead_letter_topic = Target(name=dead_letters)

    def scrub(
        self, batch: Batch, targets: Mapping[str, Target], limits: Mapping[TopicPartition, DeadLetterLimit]
    ) -> list[PartitionResult]:
        """Blocks. After `Unavailable`, call it again with the same batch."""
        scrubbed = self._parts.scrub([(source.topic, records) for source, records in batch.records.items()])
        results = []
        for source, records in batch.records.items():
            clean = {record.offset: next(scrubbed) for record in records}
            result = self._pack(source, targets[source.topic], clean, batch.next_offsets[source])
            offsets = list(clean)
            rejected = [bisect_left(offsets, letter.offset) for letter in result.dead_letters]
            if (start := limits[source].flood_start(len(records), rejected)) is not None:
                advice = (
                    f"a flood of rejected records ({result.dead_letters[-1].reason}). Check --value-format "
                    "and --schema-registry, or raise --max-dead-letters to let them go"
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
