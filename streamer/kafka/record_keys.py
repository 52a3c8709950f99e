"""Record keys. Compaction and joins need each to map one to one, and always the same way.

Surrogates will not do: they treat `ANNA LEE` and `Anna Lee` as one, and differ between modes.
"""

import functools
import re
from collections.abc import Iterable, Sequence

from streamer.errors import Rejected
from streamer.kafka.settings import KeyTreatment
from streamer.scrubber import Scrubber
from streamer.spans import Finding

_TOKEN = re.compile(rb'"?pii-[0-9a-f]{32}"?')
_IDENTIFIER = re.compile(r"[\w.-]{1,128}", re.ASCII)
_NUMBER = re.compile(r"\b(?=[a-f-]{0,36}\d)[0-9a-f-]{8,64}\b|\d+", re.IGNORECASE)
# A key is machine text, so it is read as a log line: numbers in it are counters unless a rule says otherwise.
_LOG_HEADER = "2000-01-01T00:00:00Z INFO "
_LONGEST_SCANNED = 1024
_REMEMBERED = 50_000


class KeyMapper:
    """Rules judge each key. The model judges its shape, so `order-17` and `order-18` fare alike."""

    def __init__(self, scrubber: Scrubber, treatment: KeyTreatment) -> None:
        self._scrubber = scrubber
        self._treatment = treatment
        self._known: dict[bytes, bytes] = {}
        self._scan_alone = functools.lru_cache(_REMEMBERED)(lambda text: self._scan([text])[0])

    def record_keys(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        if self._treatment == "scan":
            return self._unless_personal(keys)
        return {key: self.token(key) if self._treatment == "token" else key for key in keys}

    def header_name(self, name: str) -> str:
        """The model sometimes takes a programmer's word, such as `traceparent`, for a user name."""
        key = name.encode()
        if _IDENTIFIER.fullmatch(name) and not _rules_object(self._scan_alone(name)):
            return name
        return self._unless_personal([key])[key].decode()

    def _unless_personal(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        """Maps each to itself if it is harmless, and otherwise to its token."""
        mapped, undecided = {}, {}
        for key in set(keys):
            if key in self._known:
                mapped[key] = self._known[key]
            elif (text := _scannable(key)) is None or self._model_objects(text):
                mapped[key] = self.token(key)
            else:
                undecided[key] = text
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        for key, findings in zip(undecided, self._scan(undecided.values()), strict=True):
            mapped[key] = self._known[key] = self.token(key) if _rules_object(findings) else key
        return mapped

    def token(self, data: bytes) -> bytes:
        token = b"pii-" + self._scrubber.key.digest("kafka token", data)[:16].hex().encode()
        # Whoever parsed the key as JSON can still do so.
        return b'"%s"' % token if data.startswith((b"{", b"[", b'"')) else token

    def _model_objects(self, text: str) -> bool:
        findings = self._scan_alone(_NUMBER.sub("1", text))
        return isinstance(findings, Rejected) or any(found.source == "model" for found in findings)

    def _scan(self, texts: Iterable[str]) -> Sequence[list[Finding] | Rejected]:
        lines = [_LOG_HEADER + text for text in texts]
        return self._scrubber.scan_batch(lines) if lines else ()


def _rules_object(findings: list[Finding] | Rejected) -> bool:
    return isinstance(findings, Rejected) or any(found.source != "model" for found in findings)


def _scannable(key: bytes) -> str | None:
    # Left as it is, a key that looks like a token could meet the token of another.
    if len(key) > _LONGEST_SCANNED or _TOKEN.fullmatch(key):
        return None
    text = key.decode(errors="surrogateescape")
    return text if text.isprintable() else None
