"""Gives new entities their surrogates: propose, vet, claim, and try again if it is taken."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from streamer import pii
from streamer.metrics import Metrics
from streamer.store.contract import MARK_BYTES
from streamer.store.keys import Key
from streamer.store.vault import Claim, Vault
from streamer.surrogates.keyed_random import KeyedRandom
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
    attempt: int = 0


@dataclass(frozen=True, slots=True)
class Placeholder:
    """The last resort, which is written as it is stored."""

    text: str


Stored = str | Placeholder
Source = Literal["faker", "placeholder", "stock", "model"]


def _decoded(surrogate: str) -> Stored:
    return Placeholder(surrogate) if surrogate.startswith("[") else surrogate


class Claimer:
    def __init__(self, key: Key, vault: Vault, metrics: Metrics) -> None:
        self._key = key
        self._vault = vault
        self._metrics = metrics

    def held(self, fingerprints: list[bytes]) -> dict[bytes, Stored]:
        """The surrogates of those entities that have one."""
        found = zip(fingerprints, self._vault.lookup(fingerprints), strict=True)
        return {fingerprint: _decoded(surrogate) for fingerprint, surrogate in found if surrogate is not None}

    def from_faker(self, misses: list[Entity]) -> dict[bytes, Stored]:
        """A surrogate for every miss, in one round trip for each round of collisions."""
        final: dict[bytes, Stored] = {}
        while misses:
            final |= self._claim([self._next_offer(miss) for miss in misses])
            misses = [miss for miss in misses if miss.fingerprint not in final]
        return final

    def from_answers(self, answers: Iterable[tuple[Entity, str]], source: Source) -> dict[bytes, Stored]:
        """Surrogates for those misses whose language-model answer passes vetting and is free."""
        offers = [(miss, self._vetted(miss, answer), source) for miss, answer in answers]
        return self._claim([(miss, surrogate, source) for miss, surrogate, source in offers if surrogate])

    def _next_offer(self, miss: Entity) -> tuple[Entity, str, Source]:
        inherited, miss.inherited = miss.inherited, None
        if inherited and not miss.value.leaks_original(inherited):
            return miss, inherited, "faker"
        while miss.attempt < _ATTEMPTS:
            surrogate = self._vetted(miss)
            miss.attempt += 1
            if surrogate:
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
        return KeyedRandom(miss.fingerprint + miss.attempt.to_bytes(4), self._key)

    def _claim(self, offers: list[tuple[Entity, str, Source]]) -> dict[bytes, Stored]:
        if not offers:
            return {}
        claims = [
            Claim(miss.fingerprint, surrogate, self._mark(surrogate) if miss.value.unique else None)
            for miss, surrogate, _ in offers
        ]
        final, sources = {}, Counter[Source]()
        for (miss, offered, source), held in zip(offers, self._vault.claim(claims), strict=True):
            if held is not None:
                final[miss.fingerprint] = _decoded(held)
                sources[source] += held == offered
        for source, count in sources.items():
            self._metrics.count("surrogates", source, count)
        return final

    def _mark(self, surrogate: str) -> bytes:
        return self._key.digest("mark", surrogate.replace(" ", "").casefold().encode())[:MARK_BYTES]
