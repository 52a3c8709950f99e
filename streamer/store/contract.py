"""What every vault promises, and the header by which it knows its format and key."""

import secrets
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from streamer.errors import ConfigError
from streamer.store.keys import Key

# Covers the stored layout, the fingerprints and the canonical forms that they are made from.
FORMAT_VERSION = 1
FINGERPRINT_BYTES = 16
MARK_BYTES = 8  # a chance clash of marks costs one more draw, and nothing else
NO_VAULT = "there is no vault in that place under that namespace"


class Claim(NamedTuple):
    fingerprint: bytes
    surrogate: str
    # Stands for the surrogate however it is written; only one entity may hold it. None: it may be shared.
    mark: bytes | None


class Vault(Protocol):
    """Fingerprints to surrogates, safe to share between threads.

    Any call may raise `Unavailable`, after which it is safe to repeat, or `ConfigError`.
    """

    id: str  # tells this vault from an earlier or later one in its place
    namespace: str
    expiry_seconds: int | None

    def lookup(self, fingerprints: Sequence[bytes]) -> list[str | None]:
        """Each entity's surrogate, if it has one. A hit starts its expiry afresh."""

    def claim(self, claims: Sequence[Claim]) -> list[str | None]:
        """Each entity's final surrogate, which may be an earlier writer's; None if the mark is taken."""

    def add_stock(self, bucket: str, value: str) -> None:
        """Keep a made-up value that belongs to no entity yet."""

    def take_stock(self, wanted: Mapping[str, int]) -> dict[str, list[str]]:
        """Remove and return up to so many values from each bucket."""

    def stock_size(self, bucket: str) -> int: ...

    def ping(self) -> None:
        """Raise unless a claim would work now."""

    def close(self) -> None: ...


def new_header(key: Key) -> str:
    """Version, key check, and a random part that tells this vault from a later one in its place."""
    return f"{FORMAT_VERSION}:{_key_check(key)}:{secrets.token_hex(8)}"


def check_header(header: str, key: Key) -> str:
    """Returns the vault's id."""
    if not header:
        raise ConfigError(NO_VAULT)
    version, _, rest = header.partition(":")
    if version != str(FORMAT_VERSION):
        raise ConfigError(
            f"the vault is in another format than version {FORMAT_VERSION}, which this streamer reads"
        )
    if rest.partition(":")[0] != _key_check(key):
        raise ConfigError(
            "wrong key: the vault was made with another one. Use that key, or a new vault or --namespace."
        )
    return header.rpartition(":")[2]


def _key_check(key: Key) -> str:
    return key.digest("vault check", b"")[:16].hex()
