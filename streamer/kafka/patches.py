"""Corrections to aiokafka, whose version is pinned. Each is for a fault that replays, stops or slows a stream."""

import functools
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import aiokafka.client
from aiokafka.codec import lz4_encode
from aiokafka.consumer import fetcher
from aiokafka.consumer.group_coordinator import GroupCoordinator
from aiokafka.errors import CoordinatorNotAvailableError, NotCoordinatorError, for_code
from aiokafka.protocol.commit import OffsetFetchRequest
from aiokafka.record import default_records
from aiokafka.record.control_record import ABORT_MARKER, ControlRecord
from aiokafka.record.default_records import _DefaultRecordBatchPy
from aiokafka.record.memory_records import _MemoryRecordsPy

from streamer.kafka.connections import connect

_send_to_coordinator = GroupCoordinator._send_req


@functools.cache
def patch_aiokafka() -> None:
    aiokafka.client.create_conn = connect
    GroupCoordinator._send_req = _send_and_check
    fetcher.MemoryRecords = _Fetch
    fetcher.PartitionRecords = _PartitionRecords
    # aiokafka takes Kafka's default level, 9, for LZ4's own, which is five times as slow. Java's is the fast one.
    builders: Any = sys.modules[default_records.DefaultRecordBatchBuilder.__module__]
    builders.lz4_encode = functools.partial(lz4_encode, level=1)


async def _send_and_check(coordinator: GroupCoordinator, request: Any) -> Any:
    """aiokafka overlooks an error at the top of an OffsetFetch answer, and so reads "never committed"."""
    response = await _send_to_coordinator(coordinator, request)
    if isinstance(request, OffsetFetchRequest) and (code := getattr(response, "error_code", 0)):
        if for_code(code) in (NotCoordinatorError, CoordinatorNotAvailableError):
            coordinator.coordinator_dead()
        raise for_code(code)()
    return response


class CorruptBatch(NamedTuple):
    """Follows the last record that could be read from a partition."""

    offset: int


class _PartitionRecords(fetcher.PartitionRecords):  # type: ignore[misc]
    def _contains_abort_marker(self, batch: Any) -> bool:
        # Compaction may empty a transaction marker's batch (KAFKA-7467).
        marker = next(batch, None)
        return marker is not None and bool(ControlRecord.parse(marker.key) == ABORT_MARKER)

    def _unpack_records(self) -> Iterator[Any]:
        # An error would name no partition, and discard what the same poll had read from the others.
        try:
            yield from super()._unpack_records()
        except Exception:
            yield CorruptBatch(self.next_fetch_offset)


class _Fetch(_MemoryRecordsPy):  # type: ignore[misc]
    def next_batch(self) -> "_Batch":
        data = self._next_slice
        return _Batch(super().next_batch(), data)


class _Batch:
    """A record batch in which a header's name need not be UTF-8, as for the brokers and Java's client."""

    def __init__(self, batch: Any, data: memoryview) -> None:
        self._batch = batch
        self._data = data

    def __getattr__(self, name: str) -> Any:
        return getattr(self._batch, name)

    def __next__(self) -> Any:
        return next(self._batch)

    def __iter__(self) -> Iterator[Any]:
        try:
            yield from self._batch
        except UnicodeDecodeError:
            # From the start: the fetcher passes over offsets that it has had.
            again = iter(_DefaultRecordBatchPy(self._data))
            again._buffer = _EscapedBytes(again._buffer)
            yield from again


class _EscapedBytes(bytes):
    """Decodes, and so does each slice of it, without failing or losing a byte."""

    def __getitem__(self, index: Any) -> Any:
        part = super().__getitem__(index)
        return _EscapedBytes(part) if isinstance(index, slice) else part

    def decode(self, encoding: str = "utf-8", errors: str = "surrogateescape") -> str:
        return super().decode(encoding, errors)
