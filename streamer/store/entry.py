"""What a vault keeps of one entity."""

from typing import NamedTuple, Self

FINGERPRINT_BYTES = 16
MARK_BYTES = 8  # a chance clash of marks costs one more draw, and nothing else
SALT_BYTES = 16


class Entry(NamedTuple):
    fingerprint: bytes
    surrogate: str
    # Stands for the surrogate however it is written; only one entity may hold it. None: it may be shared.
    mark: bytes | None = None
    # Random, and part of the seed of every draw for this entity, so that none can be repeated once it is erased.
    # Empty in a temporary vault, and in an entry from format 1.
    salt: bytes = b""
    # Entities whose surrogates lent words to this one: those that take it with them when they are erased,
    erased_with: tuple[bytes, ...] = ()
    # and those that it takes with it.
    erases: tuple[bytes, ...] = ()

    def tail(self) -> bytes:
        """What format 2 adds: the salt's length and the salt, then `<` or `>` and a fingerprint for each link."""
        links = [b"<" + link for link in self.erased_with] + [b">" + link for link in self.erases]
        return bytes([len(self.salt)]) + self.salt + b"".join(links) if self.salt or links else b""

    @classmethod
    def stored(
        cls, fingerprint: bytes, surrogate: str, mark: bytes | None, tail: bytes | None = None
    ) -> Self:
        if not tail:
            return cls(fingerprint, surrogate, mark)
        salt, rest, size = tail[1 : 1 + tail[0]], tail[1 + tail[0] :], 1 + FINGERPRINT_BYTES
        if not rest:
            return cls(fingerprint, surrogate, mark, salt)
        links = [rest[start : start + size] for start in range(0, len(rest), size)]
        erased_with, erases = (tuple(link[1:] for link in links if link[0] == kind) for kind in b"<>")
        return cls(fingerprint, surrogate, mark, salt, erased_with, erases)
