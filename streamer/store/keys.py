"""The secret behind every fingerprint, seed and hash."""

import os
import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import NoReturn

from streamer.errors import ConfigError

_SHORTEST = 16
_FEWEST_DISTINCT = 6  # catches "aaaa…" and "1212…"; no test can prove that a key is random
_NONCE_BYTES = 12
_BLOCK_BYTES = 64  # of SHA-256


def new_key_text() -> str:
    """256 random bits, fit for an environment variable."""
    return secrets.token_hex(32)


class Key:
    """Key material that never prints."""

    __slots__ = ("_inner", "_material", "_outer")

    def __init__(self, material: str | bytes) -> None:
        if isinstance(material, str):
            material = os.fsencode(material.strip())
        if len(material) < _SHORTEST or len(set(material)) < _FEWEST_DISTINCT:
            raise ConfigError(
                f"the key is too weak: it needs {_SHORTEST} or more varied characters. "
                "`streamer keygen` makes a good one."
            )
        self._material = material
        # RFC 2104's two keyed states, made once: `hmac` sets them up at each call, which takes most of its time.
        block = (material if len(material) <= _BLOCK_BYTES else sha256(material).digest()).ljust(
            _BLOCK_BYTES, b"\0"
        )
        self._inner, self._outer = (sha256(bytes([byte ^ pad for byte in block])) for pad in (0x36, 0x5C))

    @classmethod
    def from_environment(cls, name: str = "STREAMER_KEY") -> "Key | None":
        text, path = os.environ.get(name), os.environ.get(f"{name}_FILE")
        if text and path:
            raise ConfigError(f"set {name} or {name}_FILE, not both")
        if not path:
            return cls(text) if text else None
        try:
            return cls(Path(path).read_bytes().strip())
        except OSError as error:
            cause = error.strerror
        # The path stays out of the message and the chain: it may be a key put in the wrong variable.
        raise ConfigError(f"cannot read the file that {name}_FILE names: {cause}")

    @classmethod
    def random(cls) -> "Key":
        return cls(new_key_text())

    def for_namespace(self, name: str) -> "Key":
        """A tenant's own key, so that equal values in two namespaces cannot be linked."""
        return Key(self.digest("namespace", name.encode())) if name else self

    def digest(self, purpose: str, data: bytes) -> bytes:
        """HMAC-SHA-256. Digests made for different purposes are unrelated."""
        inner, outer = self._inner.copy(), self._outer.copy()
        inner.update(purpose.encode() + b"\0" + data)
        outer.update(inner.digest())
        return outer.digest()

    def wrap(self, keys: Iterable["Key"], label: str) -> str:
        """Other keys, encrypted with AES-256-GCM under this one and bound to the label."""
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM  # only a lasting vault needs it

        nonce, plain = secrets.token_bytes(_NONCE_BYTES), b" ".join(b64encode(key._material) for key in keys)
        return b64encode(
            nonce + AESGCM(self.digest("wrap", b"")).encrypt(nonce, plain, label.encode())
        ).decode()

    def unwrap(self, wrapped: str, label: str) -> "list[Key] | None":
        """None if they were wrapped under another key or label."""
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        try:
            data, cipher = b64decode(wrapped), AESGCM(self.digest("wrap", b""))
            plain = cipher.decrypt(data[:_NONCE_BYTES], data[_NONCE_BYTES:], label.encode())
        except (InvalidTag, ValueError):
            return None
        return [Key(b64decode(material)) for material in plain.split()]

    def __repr__(self) -> str:
        return "Key(<secret>)"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Key cannot be pickled or copied")
