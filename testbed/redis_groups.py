"""A real Redis Cluster, and a real primary and replica under Sentinels."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from testbed.programs import program
from testbed.redis_server import RedisServer
from testbed.server import free_port, wait_for

SLOTS = 16384
_QUICK_SYNC = ("--repl-diskless-sync-delay", "0", "--repl-ping-replica-period", "1")


@dataclass
class Group:
    url: str
    primaries: list[RedisServer]
    replicas: list[RedisServer]  # of the first primary
    sentinels: list[RedisServer]


class Sentinel(RedisServer):
    ready_line = "+monitor"

    def command(self) -> list[str]:
        settings = self.folder / "sentinel.conf"
        settings.write_text("\n".join(["bind 127.0.0.1", f"port {self.port}", *self.extra_args]) + "\n")
        return [program("redis-server"), str(settings), "--sentinel"]


@contextmanager
def redis_cluster(*options: str, replicas: int = 0) -> Iterator[Group]:
    """Three shards. A slow machine must not start a failover, so a test that wants one shortens the timeout."""
    with ExitStack() as stack:
        nodes, buses = [], []
        for _ in range(3 + replicas):
            buses.append(str(free_port()))
            own = ("--cluster-enabled", "yes", "--cluster-port", buses[-1], "--cluster-node-timeout", "60000")
            nodes.append(stack.enter_context(RedisServer(*own, *_QUICK_SYNC, *options)))
        for number, node in enumerate(nodes[:3]):
            node.ask("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
            node.ask("CLUSTER", "ADDSLOTSRANGE", SLOTS * number // 3, SLOTS * (number + 1) // 3 - 1)
        for number, node in enumerate(nodes):
            for other, bus in zip(nodes[:number], buses, strict=False):
                node.ask("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        wait_for(lambda: all(b"state:ok" in node.ask("CLUSTER", "INFO") for node in nodes), "the cluster")
        for replica in nodes[3:]:
            replica.ask("CLUSTER", "REPLICATE", nodes[0].ask("CLUSTER", "MYID"))
        wait_for(
            lambda: all(len(min(node.ask("CLUSTER", "SLOTS"))) == 3 + replicas for node in nodes),
            "the replicas",
        )
        wait_until_replicated(nodes[0], replicas)
        yield Group(f"redis://{_addresses(nodes)}", nodes[:3], nodes[3:], [])


@contextmanager
def redis_sentinels(count: int = 3) -> Iterator[Group]:
    """They watch `main`. The URL has a user with the least rights that a Sentinel must give."""
    with ExitStack() as stack:
        primary = stack.enter_context(RedisServer(*_QUICK_SYNC))
        replica = stack.enter_context(
            RedisServer(*_QUICK_SYNC, "--replicaof", "127.0.0.1", str(primary.port))
        )
        wait_until_replicated(primary, 1)
        settings = (
            f"sentinel monitor main 127.0.0.1 {primary.port} {count // 2 + 1}",
            "sentinel down-after-milliseconds main 60000",
            "sentinel failover-timeout main 5000",
            "user watcher on >watch/word +sentinel|replicas +sentinel|get-master-addr-by-name",
        )
        sentinels = [stack.enter_context(Sentinel(*settings)) for _ in range(count)]
        for sentinel in sentinels:
            wait_for(lambda own=sentinel: _is_ready(own, count), "the Sentinels")
        login = "sentinel_username=watcher&sentinel_password=watch%2Fword"
        yield Group(f"redis+sentinel://{_addresses(sentinels)}/main?{login}", [primary], [replica], sentinels)


def wait_until_replicated(primary: RedisServer, replicas: int) -> None:
    wait_for(lambda: primary.ask("INFO", "replication").count(b"state=online") == replicas, "replication")


def _is_ready(sentinel: RedisServer, count: int) -> bool:
    replicas = sentinel.ask("SENTINEL", "REPLICAS", "main")
    return (
        bool(replicas)
        and b"ok" in replicas[0]
        and len(sentinel.ask("SENTINEL", "SENTINELS", "main")) == count - 1
    )


def _addresses(servers: list[RedisServer]) -> str:
    return ",".join(f"127.0.0.1:{server.port}" for server in servers)
