"""Gives new entities their surrogates: propose, vet, claim, and try again if it is taken."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from streamer import pii
from streamer.metrics import Metrics
from streamer.store.entry import MARK_BYTES
from streamer.store.vault import Entry, Vault
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.links import links
from streamer.surrogates.people import Person
from streamer.surrogates.value import Attempt, Follow, Value

_ATTEMPTS = 32  # then a placeholder
_DRAWS_AN_ATTEMPT = 4  # a draw that fails vetting says nothing about how full the lists are


@dataclass(slots=True, repr=False, eq=False)
class Entity:
    """One entity of a batch, on its way to a surrogate."""

    fingerprint: bytes
    type: pii.Type
    value: Value
    relative: Person | None = None
    kin: Sequence[Person] = ()  # who share its family name
    formers: Sequence[bytes] = ()  # as in `Value.formers`
    inherited: str | None = None  # from those, to be offered first
    follow: Follow | None = None
    lenders: dict[bytes, str] = field(default_factory=dict)  # the surrogates of its relative or its formers
    salt: bytes = b""
    attempt: int = 0


Source = Literal["faker", "placeholder", "stock", "model"]


def is_placeholder(entry: Entry) -> bool:
    """The last resort, which is written as it is stored."""
    return entry.surrogate.startswith("[")


class Claimer:
    def __init__(self, vault: Vault, metrics: Metrics) -> None:
        self._key = vault.key
        self._vault = vault
        self._metrics = metrics

    def held(self, fingerprints: list[bytes]) -> dict[bytes, Entry]:
        """The surrogates of those entities that have one."""
        return {entry.fingerprint: entry for entry in self._vault.lookup(fingerprints) if entry}

    def from_faker(self, misses: list[Entity]) -> dict[bytes, Entry]:
        """A surrogate for every miss, in one round trip for each round of collisions."""
        final: dict[bytes, Entry] = {}
        offered: set[str] = set()  # where the batch collides with itself, the vault need not be asked
        while misses:
            final |= self._claim([self._next_offer(miss, offered) for miss in misses])
            misses = [miss for miss in misses if miss.fingerprint not in final]
        return final

    def from_answers(self, answers: Iterable[tuple[Entity, str]], source: Source) -> dict[bytes, Entry]:
        """Surrogates for those misses whose language-model answer passes vetting and is free."""
        offers = [(miss, self._vetted(miss, answer), source) for miss, answer in answers]
        return self._claim([(miss, surrogate, source) for miss, surrogate, source in offers if surrogate])

    def _next_offer(self, miss: Entity, offered: set[str]) -> tuple[Entity, str, Source]:
        inherited, miss.inherited = miss.inherited, None
        if inherited and not miss.value.leaks_original(inherited):
            return miss, inherited, "faker"
        while miss.attempt < _ATTEMPTS:
            surrogate = self._vetted(miss)
            miss.attempt += 1
            if surrogate and not (miss.value.unique and surrogate in offered):
                offered.add(surrogate)
                return miss, surrogate, "faker"
        miss.attempt += 1
        tag = self._random(miss).below(16**10)
        return miss, f"[{miss.type}_{tag:010x}]", "placeholder"

    def _vetted(self, miss: Entity, answer: str | None = None) -> str | None:
        """The one gate that Faker's values and the model's both pass through."""
        attempt = Attempt(self._random(miss), miss.attempt, miss.follow, answer)
        for _ in range(_DRAWS_AN_ATTEMPT):
            surrogate = miss.value.propose(attempt)
            if surrogate and not miss.value.leaks_original(surrogate):
                return surrogate
        return None

    def _random(self, miss: Entity) -> KeyedRandom:
        return KeyedRandom(miss.fingerprint + miss.salt + miss.attempt.to_bytes(4), self._key)

    def _claim(self, offers: list[tuple[Entity, str, Source]]) -> dict[bytes, Entry]:
        if not offers:
            return {}
        claims = [self._entry(miss, surrogate) for miss, surrogate, _ in offers]
        final, sources = {}, []
        for (miss, offered, source), held in zip(offers, self._vault.claim(claims), strict=True):
            if held is not None:
                final[miss.fingerprint] = held
                if held.surrogate == offered:
                    sources.append(source)
        for source in set(sources):
            self._metrics.count("surrogates", source, sources.count(source))
        return final

    def _entry(self, miss: Entity, surrogate: str) -> Entry:
        mark = None
        if miss.value.unique:
            mark = self._key.digest("mark", surrogate.replace(" ", "").casefold().encode())[:MARK_BYTES]
        erased_with, erases = links(miss.value, surrogate, miss.lenders) if miss.lenders else ((), ())
        return Entry(miss.fingerprint, surrogate, mark, miss.salt, erased_with, erases)
