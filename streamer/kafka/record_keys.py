"""Record keys. Compaction and joins need each to map one to one, and always the same way.

Surrogates will not do: they treat `ANNA LEE` and `Anna Lee` as one, and differ between modes.
"""

import functools
import json
import re
from typing import Any

from streamer import pii
from streamer.caches import LruCache
from streamer.codecs.typed.codec import TopicCodec, schema_id
from streamer.codecs.typed.document import BinaryField, Document, TypedField
from streamer.detect.rules.engine import RuleSet
from streamer.errors import Rejected
from streamer.kafka.machine_ids import is_machine_id
from streamer.kafka.settings import KeyTreatment
from streamer.kafka.typed_tokens import typed_token
from streamer.policy.schema import Policy
from streamer.spans import Explanation, Finding
from streamer.store.keys import Key
from streamer.workers.calls import crashed

_HEADER_NAME = re.compile(r"[A-Za-z_$][A-Za-z0-9_$.:/-]{0,127}")
_MOST_HEADER_DIGITS = 6
_LONGEST_ID = 1024
_LONGEST_TYPED = 1 << 16  # keys are read outside the workers' budget
_NUMBER_SIZES = (8, 16)  # a long or a UUID may start with a zero byte, as a frame does
_REMEMBERED = 50_000
_NO_SCHEMAS = TopicCodec()


class KeyMapper:
    def __init__(self, key: Key, policy: Policy, treatment: KeyTreatment) -> None:
        self._key = key
        self._treatment = treatment
        self._rules = RuleSet(policy.rules) if policy.rules else None
        forced = [f'"{path.rpartition(".")[2]}"' for path in [*policy.fields.force, *policy.fields.drop]]
        denied = [term for terms in policy.deny.values() for term in terms]
        self._personal_terms = [term.lower() for term in forced + denied]
        self._scanned = functools.lru_cache(_REMEMBERED)(self._scan)
        self._typed: LruCache[bytes, bytes] = LruCache(_REMEMBERED)

    def record_key(self, key: bytes, codec: TopicCodec = _NO_SCHEMAS, frame: bytes = b"") -> bytes | Rejected:
        """`frame` is the key's schema id, if a header has it."""
        if self._treatment == "keep":
            return key
        if (clean := self._typed.get(whole := frame + key)) is None:
            try:
                if (document := self._read(key, codec, frame)) is None:
                    is_scanned = self._treatment == "scan" and len(key) <= _LONGEST_ID
                    return self._scanned(key) if is_scanned else self.token(key)
                tokens = self._tokens(document)
                clean = document.write(tokens) if tokens or not document.is_exact else whole
            except Rejected as rejection:
                return rejection.bare()
            except Exception as error:  # one odd key must not stop the stream
                return crashed(error)
            if len(key) <= _LONGEST_ID:
                self._typed[whole] = clean
        return clean[len(frame) :]

    def explain(self, key: bytes, codec: TopicCodec, frame: bytes) -> Explanation | Rejected | None:
        """None if it stays."""
        if isinstance(clean := self.record_key(key, codec, frame), Rejected):
            return clean
        if clean == key:
            return None
        if (document := self._read(key, codec, frame)) is None:
            return explain_token(key, clean, "key")
        text = document.render(tokens := self._tokens(document))
        edits = [
            (f.offset, f.offset + len(f.text), f.scalar.show(new) or f.text) for f, new in tokens.items()
        ]
        return Explanation(text, [_finding(start, end, "key") for start, end, _ in edits], edits)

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

    def _read(self, key: bytes, codec: TopicCodec, frame: bytes) -> Document | None:
        """None for a key with no types."""
        try:
            return codec.read(frame + key, _LONGEST_TYPED) if frame or key[:1] != b"\1" else None
        except Rejected:
            if frame or (codec.registered is not None and schema_id(key) and len(key) not in _NUMBER_SIZES):
                raise
            return None

    def _tokens(self, document: Document) -> dict[TypedField, Any]:
        tokens = {}
        for field in document:
            assert isinstance(field, TypedField)
            stays = functools.partial(self._stays, field)
            if not stays(field.text):
                tokens[field] = typed_token(self._key, field, stays)
        return tokens

    def _stays(self, field: TypedField, text: str) -> bool:
        if isinstance(field, BinaryField):
            return self._treatment == "scan" and not field.is_private
        if field.is_symbol or (field.place.is_metadata and field.path[-1] == "default" and len(text) < 7):
            return True  # an enum has no spare values, and a serial column's default of 0 is nobody's
        if self._treatment == "token" or field.place.tag:
            return False
        name = field.path[-1] if field.path not in ((), ("payload",)) else "id"
        member = json.dumps({name: text})
        return is_machine_id(member) and not self._policy_objects(member)

    def _scan(self, key: bytes) -> bytes:
        stays = key.isascii() and is_machine_id(text := key.decode()) and not self._policy_objects(text)
        return key if stays else self.token(key)

    def _policy_objects(self, text: str) -> bool:
        """The user may know an id to be personal."""
        if self._rules and self._rules.find(text):
            return True
        return any(map(text.lower().__contains__, self._personal_terms))


def explain_token(data: bytes, token: bytes, source: str) -> Explanation:
    text = data.decode(errors="replace")
    return Explanation(text, [_finding(0, len(text), source)], [(0, len(text), token.decode())])


def _finding(start: int, end: int, source: str) -> Finding:
    return Finding(start, end, pii.FIELD, "", source, 1.0, "token")
