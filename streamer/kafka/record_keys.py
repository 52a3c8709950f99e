"""Record keys. Compaction and joins need each to map one to one, and always the same way.

Surrogates will not do: they treat `ANNA LEE` and `Anna Lee` as one, and differ between modes.
"""

import functools
import re

from streamer.detect.rules.engine import RuleSet
from streamer.kafka.machine_ids import is_machine_id
from streamer.kafka.settings import KeyTreatment
from streamer.policy.schema import Policy
from streamer.store.keys import Key

_HEADER_NAME = re.compile(r"[A-Za-z_$][A-Za-z0-9_$.:/-]{0,127}")
_MOST_HEADER_DIGITS = 6
_LONGEST_ID = 1024
_REMEMBERED = 50_000


class KeyMapper:
    def __init__(self, key: Key, policy: Policy, treatment: KeyTreatment) -> None:
        self._key = key
        self._treatment = treatment
        self._rules = RuleSet(policy.rules)
        forced = [f'"{path.rpartition(".")[2]}"' for path in [*policy.fields.force, *policy.fields.drop]]
        denied = [term for terms in policy.deny.values() for term in terms]
        self._personal_terms = [term.lower() for term in forced + denied]
        self._scanned = functools.lru_cache(_REMEMBERED)(self._scan)

    def record_key(self, key: bytes) -> bytes:
        if self._treatment == "scan" and len(key) <= _LONGEST_ID:
            return self._scanned(key)
        return key if self._treatment == "keep" else self.token(key)

    def header_name(self, name: str) -> str:
        """A name stays if it is such as programmers choose."""
        plain = _HEADER_NAME.fullmatch(name) and sum(map(str.isdigit, name)) <= _MOST_HEADER_DIGITS
        if plain and not self._policy_objects(name):
            return name
        return self.token(name.encode(errors="surrogateescape")).decode()

    def token(self, data: bytes) -> bytes:
        token = b"pii-" + self._key.digest("kafka token", data)[:16].hex().encode()
        # Whoever parsed the key as JSON can still do so.
        return b'"%s"' % token if data.startswith((b"{", b"[", b'"')) else token

    def _scan(self, key: bytes) -> bytes:
        stays = key.isascii() and is_machine_id(text := key.decode()) and not self._policy_objects(text)
        return key if stays else self.token(key)

    def _policy_objects(self, text: str) -> bool:
        """The user may know an id to be personal."""
        lowered = text.lower()
        return any(term in lowered for term in self._personal_terms) or bool(self._rules.find(text))
