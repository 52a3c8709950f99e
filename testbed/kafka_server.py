"""A real Apache Kafka: KRaft nodes, small enough to share two cores."""

import subprocess
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

from testbed.programs import KAFKA_JARS, program
from testbed.server import Server, free_port

_CLUSTER_ID = "c3RyZWFtZXItdGVzdGJlZA"


class KafkaServer(Server):
    """`listeners` adds to the plaintext one: a name to its security protocol. Their ports are in `ports`."""

    ready_line = "Kafka Server started"

    def __init__(
        self,
        settings: Mapping[str, str] | None = None,
        *,
        listeners: Mapping[str, str] | None = None,
        format_args: Sequence[str] = (),
        port: int | None = None,
        folder: Path | None = None,
        cluster_id: str = _CLUSTER_ID,
    ) -> None:
        super().__init__(port, folder)
        self.brokers = f"127.0.0.1:{self.port}"
        protocols = {"PLAINTEXT": "PLAINTEXT", "CONTROLLER": "PLAINTEXT", **(listeners or {})}
        self.ports = {name: free_port() for name in protocols} | {"PLAINTEXT": self.port}
        addresses = ",".join(f"{name}://127.0.0.1:{port}" for name, port in self.ports.items())
        self._format_args, self._cluster_id = format_args, cluster_id
        self.settings = {
            "process.roles": "broker,controller",
            "node.id": "1",
            "controller.quorum.voters": f"1@127.0.0.1:{self.ports['CONTROLLER']}",
            "controller.listener.names": "CONTROLLER",
            "listeners": addresses,
            "advertised.listeners": addresses,
            "listener.security.protocol.map": ",".join(f"{name}:{kind}" for name, kind in protocols.items()),
            "log.dirs": str(self.folder / "data"),
            "auto.create.topics.enable": "false",
            "group.initial.rebalance.delay.ms": "0",
            "group.min.session.timeout.ms": "1000",
            "offsets.topic.num.partitions": "1",
            "offsets.topic.replication.factor": "1",
            "transaction.state.log.num.partitions": "1",
            "transaction.state.log.replication.factor": "1",
            "transaction.state.log.min.isr": "1",
            "log.cleaner.dedupe.buffer.size": str(16 * 2**20),
            "log.cleaner.backoff.ms": "500",
            **(settings or {}),
        }

    def command(self) -> list[str]:
        # The quick compiler alone starts faster and leaves the cores to the workers.
        java = [program("java"), "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
        java += ["-cp", str(KAFKA_JARS / "*")]
        config = self.folder / "server.properties"
        config.write_text("".join(f"{name}={value}\n" for name, value in self.settings.items()))
        if not (self.folder / "data" / "meta.properties").exists():
            storage = [
                "kafka.tools.StorageTool",
                "format",
                f"--cluster-id={self._cluster_id}",
                f"--config={config}",
            ]
            done = subprocess.run([*java, *storage, *self._format_args], capture_output=True, text=True)
            if done.returncode:
                raise RuntimeError(f"cannot format Kafka's storage:\n{done.stdout}{done.stderr}")
        return [*java, "kafka.Kafka", str(config)]


@contextmanager
def kafka_cluster(size: int) -> Iterator[dict[int, KafkaServer]]:
    """Running nodes by their ids. They keep every topic of Kafka's own, and may lose one of their number."""
    settings = {
        "offsets.topic.replication.factor": str(size),
        "transaction.state.log.replication.factor": str(size),
        "transaction.state.log.min.isr": str(size - 1),
        "min.insync.replicas": str(size - 1),
        "broker.session.timeout.ms": "6000",
        "broker.heartbeat.interval.ms": "1000",
    }
    nodes = {number: KafkaServer({**settings, "node.id": str(number)}) for number in range(1, size + 1)}
    voters = ",".join(f"{number}@127.0.0.1:{node.ports['CONTROLLER']}" for number, node in nodes.items())
    with ExitStack() as running:
        for node in nodes.values():
            node.settings["controller.quorum.voters"] = voters
            running.push(node)
        with ThreadPoolExecutor(size) as threads:  # none is ready without a quorum
            list(threads.map(KafkaServer.start, nodes.values()))
        yield nodes
