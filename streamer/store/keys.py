"""The secret behind every fingerprint, seed and hash."""

import hmac
import os
import secrets
from pathlib import Path
from typing import NoReturn

from streamer.errors import ConfigError

_SHORTEST = 16
_FEWEST_DISTINCT = 6  # catches "aaaa…" and "1212…"; no test can prove that a key is random


def new_key_text() -> str:
    """256 random bits, fit for an environment variable."""
    return secrets.token_hex(32)


class Key:
    """Key material that never prints."""

    __slots__ = ("_material",)

    def __init__(self, material: str | bytes) -> None:
        if isinstance(material, str):
            material = os.fsencode(material.strip())
        if len(material) < _SHORTEST or len(set(material)) < _FEWEST_DISTINCT:
            raise ConfigError(
                f"the key is too weak: it needs {_SHORTEST} or more varied characters. "
                "`streamer keygen` makes a good one."
            )
        self._material = material

    @classmethod
    def from_environment(cls) -> "Key | None":
        text, path = os.environ.get("STREAMER_KEY"), os.environ.get("STREAMER_KEY_FILE")
        if text and path:
            raise ConfigError("set STREAMER_KEY or STREAMER_KEY_FILE, not both")
        if not path:
            return cls(text) if text else None
        try:
            return cls(Path(path).read_bytes().strip())
        except OSError as error:
            cause = error.strerror
        # The path stays out of the message and the chain: it may be a key put in the wrong variable.
        raise ConfigError(f"cannot read the file that STREAMER_KEY_FILE names: {cause}")

    @classmethod
    def random(cls) -> "Key":
        return cls(new_key_text())

    def for_namespace(self, name: str) -> "Key":
        """A tenant's own key, so that equal values in two namespaces cannot be linked."""
        return Key(self.digest("namespace", name.encode())) if name else self

    def digest(self, purpose: str, data: bytes) -> bytes:
        """HMAC-SHA-256. Digests made for different purposes are unrelated."""
        return hmac.digest(self._material, purpose.encode() + b"\0" + data, "sha256")

    def __repr__(self) -> str:
        return "Key(<secret>)"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Key cannot be pickled or copied")
