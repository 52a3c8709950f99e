"""A real Redis for one test or many."""

from pathlib import Path
from typing import Any

import redis

from testbed.programs import program
from testbed.server import Server


class RedisServer(Server):
    """`RedisServer("--maxmemory", "2mb")`. Its append-only file makes data survive `stop` and `start`."""

    ready_line = "Ready to accept connections"

    def __init__(self, *extra_args: str, port: int | None = None, folder: Path | None = None) -> None:
        super().__init__(port, folder)
        self.extra_args = extra_args
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self) -> list[str]:
        address = ["--bind", "127.0.0.1", "--port", str(self.port)]
        return [program("redis-server"), *address, "--save", "", "--appendonly", "yes", *self.extra_args]

    def ask(self, *command: str | bytes | int) -> Any:
        """The reply as Redis gives it."""
        connection = redis.Connection(host="127.0.0.1", port=self.port, protocol=2, socket_timeout=60)
        try:
            connection.send_command(*command)
            return connection.read_response()
        finally:
            connection.disconnect()
