"""Conversations that every worker shares: one hash each, and one round trip each way for a batch."""

import math
from collections.abc import Mapping, Sequence

from streamer.store.conversations import Entries
from streamer.store.redis_client import call, connect


class RedisConversations:
    def __init__(self, url: str, namespace: str, expiry_seconds: float) -> None:
        self._client = connect(url)
        self._prefix = f"streamer:{namespace}:conversation:".encode()
        self._expiry_milliseconds = math.ceil(expiry_seconds * 1000)

    def load(self, ids: Sequence[bytes]) -> list[Entries]:
        pipeline = self._client.pipeline(transaction=False)
        for id in ids:
            pipeline.hgetall(self._prefix + id)
        return [
            {name.decode(): value.decode(errors="surrogatepass") for name, value in entries.items()}
            for entries in call(pipeline.execute)
        ]

    def save(self, changes: Mapping[bytes, Mapping[str, str | None]]) -> None:
        pipeline = self._client.pipeline()  # a transaction, so that no hash is left without its expiry
        for id, entries in changes.items():
            key = self._prefix + id
            if deleted := [name for name, value in entries.items() if value is None]:
                pipeline.hdel(key, *deleted)
            for name, value in entries.items():
                if value is not None:
                    pipeline.hset(key, name, value.encode(errors="surrogatepass"))
            pipeline.pexpire(key, self._expiry_milliseconds)
        call(pipeline.execute)

    def close(self) -> None:
        self._client.close()
