"""What every vault promises, and the part of it that is the same in every store."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence

from streamer.store.conversations import Conversations
from streamer.store.entry import Entry
from streamer.store.header import Header, is_format_1
from streamer.store.keys import Key

EMPTIED = (
    "the vault was emptied or replaced while in use. Restore it from its backup, or start again to accept "
    "that people may get new surrogates."
)


class Vault(ABC):
    """Fingerprints to surrogates, safe to share between threads.

    Any call may raise `Unavailable`, after which it is safe to repeat, or `ConfigError`.
    """

    namespace: str
    expiry_seconds: int | None
    is_lasting = True

    # These three hold through an upgrade and a rotation.
    id: str  # tells this vault from an earlier or later one in its place
    key: Key  # for fingerprints, draws and conversations
    token_key: Key  # for record-key tokens and the `hash` operator

    @abstractmethod
    def lookup(self, fingerprints: Sequence[bytes]) -> list[Entry | None]:
        """Each entity's entry, if it has one. A hit starts its expiry afresh."""

    def claim(self, offers: Sequence[Entry]) -> list[Entry | None]:
        """Each entity's final entry, which may be an earlier writer's; None if the mark is taken."""
        firsts = {offer.fingerprint: offer for offer in reversed(offers)}
        own = [offer for offer in offers if firsts[offer.fingerprint] is offer]
        final = {entry.fingerprint: entry for entry in self._claim(own) if entry}
        # An erasure looks for followers after it has removed their person. This is for one that comes later still.
        links = list({link for entry in final.values() for link in entry.erased_with})
        if links and self.is_lasting:
            gone = {link for link, entry in zip(links, self.lookup(links), strict=True) if entry is None}
            if late := [entry for entry in final.values() if not gone.isdisjoint(entry.erased_with)]:
                self.erase(late)
        return [final.get(offer.fingerprint) for offer in offers]

    @abstractmethod
    def entries(self) -> Iterator[Entry]:
        """Every entry, some perhaps twice. No expiry is touched."""

    @abstractmethod
    def erase(self, entries: Sequence[Entry]) -> None:
        """Removes them, and changes `last_erasure`. Their surrogates stay taken, by nobody."""

    @abstractmethod
    def last_erasure(self) -> bytes | None:
        """While this is the same, what was read from the vault still holds."""

    @abstractmethod
    def purge(self, fingerprints: Collection[bytes]) -> None:
        """Clears the traces that erased entities and earlier headers have left in the store."""

    def conversations(self) -> Iterator[Conversations]:
        """Those that are stored beside the vault, a page at a time. Saving a page leaves their expiry alone."""
        return iter(())

    def rotate(self, old: Key, new: Key) -> None:
        """From now on only the new key opens the vault. Those who have it open go on."""
        while True:
            text = self._read_header()
            header = Header.read(text, old, self.namespace)
            if self._swap_header(text, header.write(new)):
                return self.purge(())

    @abstractmethod
    def add_stock(self, bucket: str, value: str) -> None:
        """Keep a made-up value that belongs to no entity yet."""

    @abstractmethod
    def take_stock(self, wanted: Mapping[str, int]) -> dict[str, list[str]]:
        """Remove and return up to so many values from each bucket."""

    @abstractmethod
    def stock_size(self, bucket: str) -> int: ...

    @abstractmethod
    def ping(self) -> None:
        """Raise unless a claim would work now."""

    @abstractmethod
    def close(self) -> None: ...

    def _unlock(self, key: Key, create: bool, upgrade: bool) -> None:
        """An entry of format 1 is one of format 2 with no tail, so to upgrade is only to swap the header."""
        while True:
            text = self._read_header()
            is_new = create and not text
            header = Header.new(key, self.namespace) if is_new else Header.read(text, key, self.namespace)
            stays = text and not (upgrade and is_format_1(text))
            if stays or self._swap_header(text, header.write(key)):
                self.id, self.key, self.token_key = header
                return

    @abstractmethod
    def _read_header(self) -> str:
        """Empty if there is none."""

    @abstractmethod
    def _swap_header(self, old: str, new: str) -> bool:
        """All at once, and only if it is still the old one."""

    @abstractmethod
    def _claim(self, offers: Sequence[Entry]) -> list[Entry | None]:
        """As `claim`, with one offer for each entity."""
