"""One raw topic, its clean topic, and the workers between them."""

import itertools
import json
import secrets
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from aiokafka.errors import KafkaError

from testbed.kafka_client import Kafka, unique
from testbed.worker_process import STREAMER, WorkerProcess


class Stream:
    def __init__(self, kafka: Kafka, vault: str, folder: Path) -> None:
        self.kafka = kafka
        self.group = unique("test")
        self.source, self.target, self.dead_letters = (
            f"{self.group}.{end}" for end in ("raw", "clean", "dead")
        )
        self.workers: list[WorkerProcess] = []
        self._folders = (folder / f"worker-{number}" for number in itertools.count())
        self.variables = {
            "STREAMER_KEY": secrets.token_hex(32),
            "STREAMER_BROKERS": kafka.brokers,
            "STREAMER_VAULT": vault,
            "STREAMER_NAMESPACE": self.group,
            "STREAMER_GROUP": self.group,
            "STREAMER_SOURCE": self.source,
            "STREAMER_TARGET": self.target,
            "STREAMER_DEAD_LETTERS": self.dead_letters,
            "STREAMER_HTTP_PORT": "0",
        }

    def start(
        self, *options: str, variables: Mapping[str, str] | None = None, program: Sequence[str] = STREAMER
    ) -> WorkerProcess:
        """A variable set to "" is left out."""
        merged = {name: value for name, value in {**self.variables, **(variables or {})}.items() if value}
        self.workers.append(WorkerProcess([*program, "worker", *options], merged, next(self._folders)))
        return self.workers[-1]

    def wait_sharing(self, *workers: WorkerProcess) -> None:
        partitions = self.kafka.partitions()[self.source]

        def each_partition_has_one_owner() -> bool:
            shares = [worker.wait_event("assigned")["partitions"] for worker in workers]
            return all(shares) and sum(map(len, shares)) == partitions

        workers[0].wait_until(each_partition_has_one_owner, "the partitions to be shared")

    def committed(self) -> dict:
        return self.kafka.committed(self.group)

    def read_dead_letters(self) -> list[dict]:
        return [json.loads(record.value) for record in self.kafka.read(self.dead_letters)]

    def wait_caught_up(self, worker: WorkerProcess, source: str | None = None) -> None:
        def caught_up() -> bool:
            time.sleep(0.1)
            try:
                committed, ends = self.committed(), self.kafka.ends(source or self.source)
            except KafkaError:  # the broker or the group's coordinator is still starting
                return False
            return all(committed.get(partition, 0) == end for partition, end in ends.items())

        worker.wait_until(caught_up, "every offset to be committed", 300)

    def close(self) -> None:
        for worker in self.workers:
            worker.close()
