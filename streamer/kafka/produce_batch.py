"""Scrubbed records, packed into Kafka batches that their topic will accept."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from aiokafka.record.default_records import DefaultRecordBatch, DefaultRecordBatchBuilder

from streamer.kafka.settings import Compression
from streamer.kafka.topics import Target

Header = tuple[str, bytes | None]
OutputRecord = tuple[
    int | None, bytes | None, bytes | None, Sequence[Header]
]  # timestamp, key, value, headers

# Upper bounds on what the record format adds.
_BATCH_OVERHEAD = 61
_RECORD_OVERHEAD = 36
_HEADER_OVERHEAD = 10
_MAX_CHUNK_BYTES = 2**20


@dataclass(slots=True)
class ProduceBatch:
    """What goes to one partition, in order. Each chunk becomes one Kafka batch."""

    target: Target
    partition: int
    compression: Compression
    chunks: list[list[OutputRecord]] = field(default_factory=list, repr=False)
    _room: int = 0

    def add(self, record: OutputRecord) -> str | None:
        """None if it was packed; otherwise why the broker would refuse it.

        That must be known beforehand. A refusal fails a whole batch, and would again after each restart.
        """
        timestamp, key, value, headers = record
        target = self.target
        if key is None and target.compacted:
            return "no_key"
        if timestamp and not -target.max_behind_ms <= timestamp - time.time() * 1000 <= target.max_ahead_ms:
            return "timestamp"
        size = _RECORD_OVERHEAD + len(key or b"") + len(value or b"")
        for name, content in headers:
            size += _HEADER_OVERHEAD + len(name.encode()) + len(content or b"")
        if size > self._room:
            # Compression can make bytes grow a little, so a tenth stays free.
            room = min(target.max_bytes, _MAX_CHUNK_BYTES) * 9 // 10 - _BATCH_OVERHEAD
            if size > room and self._size_alone(record) > target.max_bytes:
                return "too_large_once_scrubbed"
            self.chunks.append([])
            self._room = room
        self.chunks[-1].append(record)
        self._room -= size
        return None

    def _size_alone(self, record: OutputRecord) -> int:
        """The broker's limit applies after compression."""
        codec = getattr(DefaultRecordBatch, f"CODEC_{self.compression.upper()}")
        builder = DefaultRecordBatchBuilder(2, codec, 0, -1, -1, 0, _MAX_CHUNK_BYTES)
        timestamp, key, value, headers = record
        builder.append(0, timestamp, key=key, value=value, headers=list(headers))
        return len(builder.build())
