"""The shared vault. Each batch is one script, so one round trip, and atomic."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from streamer.errors import ConfigError
from streamer.store.contract import Claim, check_header, new_header
from streamer.store.keys import Key
from streamer.store.redis_client import call, connect

_ITEMS_A_SCRIPT = 5000  # a script blocks every other client while it runs

# An entity is two strings: e<fingerprint> holds the mark's length, the mark and the surrogate, and
# m<mark> says that the surrogate is taken. Every script first makes sure that this is still our vault.
_PRELUDE = """
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return redis.error_reply('EMPTIED vault') end
local prefix, expiry, out = ARGV[2], tonumber(ARGV[3]), {}
local function split(entry)
  local size = string.byte(entry)
  return string.sub(entry, 2, size + 1), string.sub(entry, size + 2)
end
local function put(name, value)
  if expiry > 0 then redis.call('SET', name, value, 'EX', expiry) else redis.call('SET', name, value) end
end
"""
_LOOKUP = """
for i = 4, #ARGV do
  local name = prefix .. 'e' .. ARGV[i]
  local entry = redis.call('GET', name)
  out[i - 3] = false
  if entry then
    local mark, surrogate = split(entry)
    out[i - 3] = surrogate
    if expiry > 0 then
      redis.call('EXPIRE', name, expiry)
      if mark ~= '' then redis.call('EXPIRE', prefix .. 'm' .. mark, expiry) end
    end
  end
end
return out
"""
# A full Redis refuses a script's first write or none, so no claim is ever half made.
_CLAIM = """
for i = 4, #ARGV, 3 do
  local name, surrogate, mark = prefix .. 'e' .. ARGV[i], ARGV[i + 1], ARGV[i + 2]
  local entry = redis.call('GET', name)
  if entry then
    surrogate = select(2, split(entry))
  elseif mark ~= '' and redis.call('EXISTS', prefix .. 'm' .. mark) == 1 then
    surrogate = false
  else
    put(name, string.char(#mark) .. mark .. surrogate)
    if mark ~= '' then put(prefix .. 'm' .. mark, 1) end
  end
  out[#out + 1] = surrogate
end
return out
"""
_PROBE = "redis.call('SET', KEYS[1], ARGV[1]) return out"


class RedisVault:
    def __init__(self, url: str, key: Key, namespace: str, expiry_seconds: int | None, create: bool) -> None:
        self.namespace = namespace
        self.expiry_seconds = expiry_seconds
        self._prefix = f"streamer:{namespace}:"
        self._client = connect(url)
        self._lookup, self._claim, self._probe = (
            self._client.register_script(_PRELUDE + script) for script in (_LOOKUP, _CLAIM, _PROBE)
        )
        try:
            self._refuse_eviction()
            self._header = call(self._enter, key, create).decode(errors="replace")
            self.id = check_header(self._header, key)
        except BaseException:
            self.close()
            raise

    def lookup(self, fingerprints: Sequence[bytes]) -> list[str | None]:
        return self._run(self._lookup, [(fingerprint,) for fingerprint in fingerprints])

    def claim(self, claims: Sequence[Claim]) -> list[str | None]:
        return self._run(self._claim, [(entity, text, mark or b"") for entity, text, mark in claims])

    def add_stock(self, bucket: str, value: str) -> None:
        call(self._client.sadd, self._bucket(bucket), value)

    def take_stock(self, wanted: Mapping[str, int]) -> dict[str, list[str]]:
        pipeline = self._client.pipeline(transaction=False)
        for bucket, count in wanted.items():
            pipeline.spop(self._bucket(bucket), count)
        answers = zip(wanted, call(pipeline.execute), strict=True)
        return {bucket: [value.decode() for value in values] for bucket, values in answers}

    def stock_size(self, bucket: str) -> int:
        return int(call(self._client.scard, self._bucket(bucket)))

    def ping(self) -> None:
        self._refuse_eviction()
        self._run(self._probe, [()])

    def close(self) -> None:
        self._client.close()

    def _bucket(self, bucket: str) -> str:
        return f"{self._prefix}stock:{bucket}"

    def _enter(self, key: Key, create: bool) -> Any:
        name = self._prefix + "header"
        if create and not self._client.exists(name):  # asked first, so that a full Redis still opens
            self._client.set(name, new_header(key), nx=True)
        return self._client.get(name) or b""

    def _refuse_eviction(self) -> None:
        # INFO, because hosted services often forbid CONFIG.
        policy = call(self._client.info, "memory").get("maxmemory_policy", "")
        if policy.startswith("allkeys") or (policy.startswith("volatile") and self.expiry_seconds):
            raise ConfigError(
                f"Redis may evict the vault's keys (maxmemory-policy {policy}), which would give people new "
                "surrogates. Set maxmemory-policy to noeviction."
            )

    def _run(self, script: Callable[..., Any], items: Sequence[tuple[bytes | str, ...]]) -> list[str | None]:
        answers = []
        for start in range(0, len(items), _ITEMS_A_SCRIPT):
            arguments = [part for item in items[start : start + _ITEMS_A_SCRIPT] for part in item]
            head = [self._header, self._prefix, self.expiry_seconds or 0]
            answers += call(script, [self._prefix + "header"], head + arguments)
        return [answer.decode() if answer else None for answer in answers]
