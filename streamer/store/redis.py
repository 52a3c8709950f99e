"""The shared vault. Its keys all start with `streamer:<namespace>:`, and spread over a cluster by their hashes.

| Key | Value |
|---|---|
| `header` | See `header.py` |
| `e<fingerprint>` | The mark's length, plus 128 while unconfirmed; the mark; the surrogate; 0xFF and a tail, if any |
| `m<mark>` | The end of its owner's fingerprint. `1` if the owner is from format 1, or was erased |
| `forgotten` | Random bytes, new at each erasure |
| `shard:{<number>}` | Some in every shard, so that one that has lost its data is noticed |
| `stock:<bucket>` | A set of made-up values |

An entity and its mark may be on two shards, and a failover loses what no replica has. So a claim takes three steps,
each safe to lose or repeat: reserve the mark, write the entry as unconfirmed, confirm it. The first two wait for the
replicas. Whoever meets an unconfirmed entry does the last two again, so nobody uses one that a failover could undo.
"""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import count
from typing import Any

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from streamer.errors import ConfigError
from streamer.store.contract import EMPTIED, Vault
from streamer.store.conversations import Conversations
from streamer.store.entry import FINGERPRINT_BYTES, Entry
from streamer.store.header import id_in, is_format_1
from streamer.store.keys import Key
from streamer.store.redis_client import GET, Call, Client, Script
from streamer.store.redis_conversations import RedisConversations

_UNCONFIRMED = 128
_BEFORE_TAIL = b"\xff"  # never part of UTF-8
_OWNER_BYTES = 8
_WITNESSES = 64

# A write that changes nothing still gives the replicas something to confirm.
_PUT = """
local function put(value)
  if expiry == '0' then redis.call('SET', key, value) else redis.call('SET', key, value, 'EX', expiry) end
  return value
end
local held = redis.call('GET', key)
"""
_RESERVE = Script("owner, expiry", _PUT + "return (not held or held == owner) and put(owner)")
_OFFER = Script("offer, expiry", _PUT + "return (held or offer ~= '') and put(held or offer)")
_SWAP = Script(
    "old, new", "return (redis.call('GET', key) or '') == old and redis.call('SET', key, new, 'KEEPTTL')"
)
_RELEASE = Script("owner", "return redis.call('GET', key) == owner and redis.call('DEL', key)")
_RETIRE = Script("", "return redis.call('SET', key, 1, 'XX', 'KEEPTTL')")
_RENEW = Script(
    "marks, expiry",
    """
local held = redis.call('GET', key)
if held then
  redis.call('EXPIRE', key, expiry)
  local mark = string.sub(held, 2, string.byte(held) % 128 + 1)
  if marks ~= '' and mark ~= '' then redis.call('EXPIRE', marks .. mark, expiry + 1) end
end
return held
""",
)
_SET = Script("value", "return redis.call('SET', key, value)")
_REWRITE = Script("", "return redis.call('SET', key, redis.call('GET', key) or '', 'XX')")
_DELETE = Script("", "return redis.call('DEL', key)")
_ADD = Script("value", "return redis.call('SADD', key, value)")
_TAKE = Script("count", "return redis.call('SPOP', key, count)")
_SIZE = Script("", "return redis.call('SCARD', key)")


class RedisVault(Vault):
    def __init__(
        self, url: str, key: Key, namespace: str, expiry_seconds: int | None, create: bool, upgrade: bool
    ) -> None:
        self.namespace = namespace
        self.expiry_seconds = expiry_seconds
        self._expiry = expiry_seconds or 0
        self._mark_expiry = self._expiry and self._expiry + 1  # a mark is written first, and must go last
        self._prefix = prefix = f"streamer:{namespace}:".encode()
        self._header, self._entities, self._marks = prefix + b"header", prefix + b"e", prefix + b"m"
        self._witnesses = {slot: b"%sshard:{%d}" % (prefix, tag) for slot, tag in _spread_tags().items()}
        self._client = Client(url)
        try:
            self._refuse_eviction()
            self._unlock(key, create, upgrade)
            self._run([])
        except BaseException:
            self.close()
            raise

    def lookup(self, fingerprints: Sequence[bytes]) -> list[Entry | None]:
        names = [self._entities + fingerprint for fingerprint in fingerprints]
        # In a cluster a script cannot reach the mark, which is then renewed in a second round trip.
        marks = b"" if self._client.layout().is_cluster else self._marks
        stored = self._run(
            [(_RENEW, name, marks, self._expiry) if self._expiry else (GET, name) for name in names]
        )
        found = dict(zip(fingerprints, stored, strict=True))
        if unconfirmed := {each: b"" for each, value in found.items() if value and value[0] >= _UNCONFIRMED}:
            found |= self._settle(unconfirmed)
        entries = [_decode(fingerprint, found[fingerprint]) for fingerprint in fingerprints]
        if self._expiry and not marks:
            self._client.run(
                [
                    (_RENEW, self._marks + each.mark, b"", self._mark_expiry)
                    for each in entries
                    if each and each.mark
                ]
            )
        return entries

    def _claim(self, offers: Sequence[Entry]) -> list[Entry | None]:
        marks = {
            offer.fingerprint: (self._marks + offer.mark, offer.fingerprint[-_OWNER_BYTES:])
            for offer in offers
            if offer.mark
        }
        reserved = self._run([(_RESERVE, *mark, self._mark_expiry) for mark in marks.values()], durable=True)
        is_free = dict(zip(marks, reserved, strict=True))
        found = self._settle(
            {
                offer.fingerprint: _encode(offer) if is_free.get(offer.fingerprint, True) else b""
                for offer in offers
            }
        )
        final = [_decode(*each) for each in found.items()]
        self._client.run(
            [
                (_RELEASE, *marks[offer.fingerprint])
                for offer, entry in zip(offers, final, strict=True)
                if is_free.get(offer.fingerprint) and entry and entry.mark != offer.mark
            ]
        )
        return final

    def _settle(self, offers: Mapping[bytes, bytes]) -> dict[bytes, bytes | None]:
        """What each entity has for good: what it had, or else the offer, if that is not empty."""
        names = [self._entities + fingerprint for fingerprint in offers]
        calls: list[Call] = [
            (_OFFER, *each, self._expiry) for each in zip(names, offers.values(), strict=True)
        ]
        stored = self._run(calls, durable=True)
        self._client.run(
            [
                (_SWAP, name, value, bytes([value[0] - _UNCONFIRMED]) + value[1:])
                for name, value in zip(names, stored, strict=True)
                if value and value[0] >= _UNCONFIRMED
            ]
        )
        return dict(zip(offers, stored, strict=True))

    def entries(self) -> Iterator[Entry]:
        for name, value in self._scan(self._entities):
            if entry := _decode(name[-FINGERPRINT_BYTES:], value):
                yield entry

    def erase(self, entries: Sequence[Entry]) -> None:
        self._run([(_RETIRE, self._marks + entry.mark) for entry in entries if entry.mark], durable=True)
        self._run([(_DELETE, self._entities + entry.fingerprint) for entry in entries], durable=True)
        self._run([(_SET, self._prefix + b"forgotten", secrets.token_bytes(8))], durable=True)

    def last_erasure(self) -> bytes | None:
        return self._run([(GET, self._prefix + b"forgotten")])[0] or None

    def purge(self, fingerprints: Collection[bytes]) -> None:
        """A claim that was cut short leaves a mark that names its owner, but that no entry leads to."""
        if owners := {fingerprint[-_OWNER_BYTES:] for fingerprint in fingerprints}:
            left = [name for name, owner in self._scan(self._marks) if owner in owners]
            self._run([(_RETIRE, name) for name in left], durable=True)

    def conversations(self) -> Iterator[Conversations]:
        store = RedisConversations(self._client, self.namespace)
        return (Conversations.load(store, ids) for ids in store.ids())

    def add_stock(self, bucket: str, value: str) -> None:
        self._client.run([(_ADD, self._bucket(bucket), value)])

    def take_stock(self, wanted: Mapping[str, int]) -> dict[str, list[str]]:
        taken = self._client.run([(_TAKE, self._bucket(bucket), count) for bucket, count in wanted.items()])
        return {bucket: [value.decode() for value in own] for bucket, own in zip(wanted, taken, strict=True)}

    def stock_size(self, bucket: str) -> int:
        return int(self._client.run([(_SIZE, self._bucket(bucket))])[0])

    def ping(self) -> None:
        self._refuse_eviction()
        self._run([(_REWRITE, name) for name in self._proofs()], durable=True)

    def close(self) -> None:
        self._client.close()

    def _read_header(self) -> str:
        header: bytes = self._client.run([(GET, self._header)])[0] or b""
        return header.decode(errors="replace")

    def _swap_header(self, old: str, new: str) -> bool:
        if not old or is_format_1(old):  # outside a cluster too, from where the keys may be copied into one
            self._client.run([(_SET, name, 1) for name in self._witnesses.values()], durable=True)
        self._client.run([(_SWAP, self._header, old, new)], durable=True)
        return self._read_header() == new

    def _bucket(self, bucket: str) -> bytes:
        return self._prefix + f"stock:{bucket}".encode()

    def _refuse_eviction(self) -> None:
        for server in self._client.info("memory"):  # INFO, because hosted services often forbid CONFIG
            policy = server.get("maxmemory_policy", "")
            if policy.startswith("allkeys") or (policy.startswith("volatile") and self.expiry_seconds):
                raise ConfigError(
                    f"Redis may evict the vault's keys (maxmemory-policy {policy}), which would give people "
                    "new surrogates. Set maxmemory-policy to noeviction."
                )

    def _proofs(self) -> list[bytes]:
        """The header, and a key on each shard."""
        layout = self._client.layout()
        witnesses = self._witnesses.items() if layout.is_cluster else ()
        return [self._header, *{layout.primary(slot): name for slot, name in witnesses}.values()]

    def _run(self, calls: list[Call], durable: bool = False) -> list[Any]:
        """Makes sure, in the same round trip, that this is still our vault and all of it."""
        proofs: list[Call] = [(GET, name) for name in self._proofs()]
        results = self._client.run(proofs + calls, durable=durable and bool(calls))
        header, *witnesses = results[: len(proofs)]
        if id_in((header or b"").decode(errors="replace")) != self.id:
            raise ConfigError(EMPTIED)
        if not all(witnesses) and not is_format_1(header.decode()):
            raise ConfigError(
                "a shard of the Redis cluster has lost its part of the vault. Restore it from its backup, or "
                "use a new --namespace and accept that people get new surrogates."
            )
        return results[len(proofs) :]

    def _scan(self, prefix: bytes) -> Iterator[tuple[bytes, bytes | None]]:
        for names in self._client.scan(prefix):
            yield from zip(names, self._run([(GET, name) for name in names]), strict=True)


def _encode(entry: Entry) -> bytes:
    mark, tail = entry.mark or b"", entry.tail()
    return (
        bytes([len(mark) + _UNCONFIRMED]) + mark + entry.surrogate.encode() + (tail and _BEFORE_TAIL + tail)
    )


def _decode(fingerprint: bytes, value: bytes | None) -> Entry | None:
    if not value:
        return None
    end = 1 + value[0] % _UNCONFIRMED
    surrogate, _, tail = value[end:].partition(_BEFORE_TAIL)
    return Entry.stored(fingerprint, surrogate.decode(), value[1:end] or None, tail)


@cache
def _spread_tags() -> dict[int, int]:
    """By its slot, the lowest number that falls in each of so many equal runs of slots."""
    tags: dict[int, tuple[int, int]] = {}
    numbers = count()
    while len(tags) < _WITNESSES:
        slot = key_slot(b"%d" % (number := next(numbers)))
        tags.setdefault(slot * _WITNESSES // REDIS_CLUSTER_HASH_SLOTS, (slot, number))
    return dict(tags.values())
