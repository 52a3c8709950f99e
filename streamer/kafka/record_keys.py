"""Record keys. Compaction and joins need each to map one to one, and always the same way.

Surrogates will not do: they treat `ANNA LEE` and `Anna Lee` as one, and differ between modes.
"""

import functools
import re

from streamer.errors import Rejected
from streamer.kafka.settings import KeyTreatment
from streamer.scrubber import Scrubber

_TOKEN = re.compile(rb'"?pii-[0-9a-f]{32}"?')
_REMEMBERED_KEYS = 100_000
_LONGEST_REMEMBERED = 256


class KeyMapper:
    def __init__(self, scrubber: Scrubber, treatment: KeyTreatment, namespace: str) -> None:
        self._scrubber = scrubber
        self._treatment = treatment
        self._key = scrubber.key.for_namespace(namespace)
        self._remembered = functools.lru_cache(_REMEMBERED_KEYS)(self._scan)

    def record_key(self, key: bytes | None) -> bytes | None:
        if key is None or self._treatment == "keep":
            return key
        return self.token(key) if self._treatment == "token" else self.unless_personal(key)

    def unless_personal(self, data: bytes) -> bytes:
        return self._remembered(data) if len(data) <= _LONGEST_REMEMBERED else self._scan(data)

    def token(self, data: bytes) -> bytes:
        token = b"pii-" + self._key.digest("kafka token", data)[:16].hex().encode()
        # Whoever parsed the key as JSON can still do so.
        return b'"%s"' % token if data.startswith((b"{", b"[", b'"')) else token

    def _scan(self, data: bytes) -> bytes:
        if _TOKEN.fullmatch(data):  # left as it is, it could meet the token of another key
            return self.token(data)
        # Alone, because a model score near its threshold can depend on the rest of a batch.
        (findings,) = self._scrubber.scan_batch([data])
        return self.token(data) if isinstance(findings, Rejected) or findings else data
