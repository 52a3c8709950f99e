"""The worker's Prometheus metrics, and the core's beside them."""

import logging
import time
from collections.abc import Iterator, Mapping

from aiokafka import TopicPartition
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Info, Metric, ProcessCollector
from prometheus_client.registry import Collector

from streamer import __version__
from streamer.kafka.backlog import Batch
from streamer.kafka.health import Blockage, Health
from streamer.kafka.records import PartitionResult
from streamer.metrics import Metrics

log = logging.getLogger(__name__)

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800)
_LABEL_NAMES = {
    "findings": "type",
    "model_cache": "result",
    "vault_lookups": "result",
    "surrogates": "source",
}


class _CoreCollector(Collector):
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics

    def collect(self) -> Iterator[Metric]:
        for kind, suffix, series in (
            ("counter", "_total", self._metrics.counters()),
            ("gauge", "", self._metrics.gauges()),
        ):
            families: dict[str, Metric] = {}
            for (name, label), value in series.items():
                family = families.setdefault(name, Metric(f"streamer_{name}", name.replace("_", " "), kind))
                labels = {_LABEL_NAMES.get(name, "reason"): label} if label else {}
                family.add_sample(family.name + suffix, labels, value)
            yield from families.values()


class Telemetry:
    def __init__(self, core: Metrics, policy_digest: str) -> None:
        self.health = health = Health()
        self.registry = registry = CollectorRegistry()
        registry.register(_CoreCollector(core))
        ProcessCollector(registry=registry)
        build = Info("streamer_build", "The version, and a digest of the policy", registry=registry)
        build.info({"version": __version__, "policy": policy_digest})

        def counter(name: str, help: str, *labels: str) -> Counter:
            return Counter(f"streamer_{name}", help, labels, registry=registry)

        def gauge(name: str, help: str, *labels: str) -> Gauge:
            return Gauge(f"streamer_{name}", help, labels, registry=registry)

        def histogram(name: str, help: str) -> Histogram:
            return Histogram(f"streamer_{name}", help, buckets=_BUCKETS, registry=registry)

        self.expired = counter(
            "expired_offsets", "Offsets deleted from a source before they were read", "topic"
        )
        self.scrub_seconds = histogram("scrub_seconds", "Time to scrub one batch")
        self._records = counter("records", "Records delivered to a clean topic, by source", "topic")
        self._bytes = counter("bytes", "Bytes of source records that are done with")
        self._dead_letters = counter("dead_letters", "Records that were not passed on", "topic", "reason")
        self._latency = histogram(
            "latency_seconds", "Age at delivery of each partition's first record in a batch"
        )
        self._lag = gauge("lag", "Offsets between the last commit and the source's end", "topic", "partition")
        self._blocked = gauge("blocked", "1 for a partition that waits", "topic", "partition", "reason")
        gauge("ready", "1 when /ready answers 200").set_function(lambda: not health.problems())
        gauge("stalled_seconds", "Time without progress").set_function(health.seconds_without_progress)

    def delivered(self, batch: Batch, results: list[PartitionResult]) -> None:
        self._bytes.inc(batch.size)
        for result in results:
            records = batch.records[result.source]
            self._records.labels(result.source.topic).inc(result.delivered)
            if records and records[0].timestamp:
                self._latency.observe(max(0, time.time() - records[0].timestamp / 1000))
            for letter in result.dead_letters:
                self._dead_letters.labels(letter.topic, letter.reason).inc()
                log.warning("record rejected", extra=letter._asdict())
        log.debug("batch delivered", extra={"records": batch.count, "bytes": batch.size})

    def set_blocked(self, blocked: dict[TopicPartition, Blockage]) -> None:
        self.health.blocked = blocked
        self._blocked.clear()
        for (topic, partition), blockage in blocked.items():
            self._blocked.labels(topic, partition, blockage.reason).set(1)

    def set_lag(self, lag: Mapping[TopicPartition, int]) -> None:
        self._lag.clear()
        for (topic, partition), offsets in lag.items():
            self._lag.labels(topic, partition).set(offsets)
