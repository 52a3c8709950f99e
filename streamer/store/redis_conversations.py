"""Conversations that every worker shares: one hash each, and one round trip each way for a batch."""

import math
from collections.abc import Iterator, Mapping, Sequence

from streamer.store.conversations import Entries
from streamer.store.redis_client import Argument, Call, Client, Script

_LOAD = Script("", "return redis.call('HGETALL', key)")
# A stored value is never empty.
_SAVE = Script(
    "expiry, ...",
    """
local changes = {...}
for i = 1, #changes, 2 do
  local name, value = changes[i], changes[i + 1]
  if value == '' then redis.call('HDEL', key, name) else redis.call('HSET', key, name, value) end
end
if expiry ~= '0' then redis.call('PEXPIRE', key, expiry) end
""",
)


class RedisConversations:
    def __init__(self, client: Client, namespace: str, expiry_seconds: float = 0) -> None:
        """With no expiry, for one who only deletes, each conversation keeps the time that it has left."""
        self._client = client
        self._prefix = f"streamer:{namespace}:conversation:".encode()
        self._expiry_milliseconds = math.ceil(expiry_seconds * 1000)

    def load(self, ids: Sequence[bytes]) -> list[Entries]:
        return [
            {
                name.decode(): value.decode(errors="surrogatepass")
                for name, value in zip(flat[::2], flat[1::2], strict=True)
            }
            for flat in self._client.run([(_LOAD, self._prefix + id) for id in ids])
        ]

    def save(self, changes: Mapping[bytes, Mapping[str, str | None]]) -> None:
        calls: list[Call] = []
        for id, entries in changes.items():
            flat = [
                (part or "").encode(errors="surrogatepass") for entry in entries.items() for part in entry
            ]
            arguments: tuple[Argument, ...] = (self._expiry_milliseconds, *flat)
            calls.append((_SAVE, self._prefix + id, *arguments))
        # A question that a failover lost would let its answer through.
        self._client.run(calls, durable=True)

    def ids(self) -> Iterator[list[bytes]]:
        """Of every conversation, a page at a time."""
        for names in self._client.scan(self._prefix):
            yield [name.removeprefix(self._prefix) for name in names]

    def close(self) -> None:
        self._client.close()
