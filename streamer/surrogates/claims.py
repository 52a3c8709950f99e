"""Gives new entities their surrogates: propose, vet, claim, and try again if it is taken."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from streamer.metrics import Metrics
from streamer.store.contract import FINGERPRINT_BYTES, MARK_BYTES
from streamer.store.keys import Key
from streamer.store.vault import Claim, Vault
from streamer.surrogates.cast import Relative
from streamer.surrogates.dice import Dice
from streamer.surrogates.value import Draft, Value

_ATTEMPTS = 32  # then a placeholder
_DRAWS_AN_ATTEMPT = 4  # a draw that fails vetting says nothing about how full the lists are


@dataclass(slots=True, repr=False, eq=False)
class Entity:
    """One entity of a batch, on its way to a surrogate."""

    fingerprint: bytes
    type: str
    value: Value
    relative: "tuple[Relative, Entity] | None" = None
    # False for a person who is only looked up, in case another entity can follow them.
    needed: bool = False
    mentioned: bool = False
    known: Mapping[str, str] = field(default_factory=dict)
    attempt: int = 0


def fingerprint_of(value: Value, key: Key) -> bytes:
    entity = f"{value.family}\0{value.canonical}".encode(errors="surrogatepass")
    return key.digest("entity", entity)[:FINGERPRINT_BYTES]


def is_placeholder(surrogate: str) -> bool:
    return surrogate.startswith("[")


class Claimer:
    def __init__(self, key: Key, vault: Vault, metrics: Metrics) -> None:
        self._key = key
        self._vault = vault
        self._metrics = metrics

    def held(self, fingerprints: list[bytes]) -> dict[bytes, str]:
        """The surrogates of those entities that have one."""
        found = zip(fingerprints, self._vault.lookup(fingerprints), strict=True)
        return {fingerprint: surrogate for fingerprint, surrogate in found if surrogate is not None}

    def from_faker(self, misses: list[Entity]) -> dict[bytes, str]:
        """A surrogate for every miss, in one round trip for each round of collisions."""
        final: dict[bytes, str] = {}
        while misses:
            final |= self._claim([self._next_offer(miss) for miss in misses])
            misses = [miss for miss in misses if miss.fingerprint not in final]
        return final

    def from_answers(self, answers: Iterable[tuple[Entity, str]], source: str) -> dict[bytes, str]:
        """Surrogates for those misses whose language-model answer passes vetting and is free."""
        offers = [(miss, self._vetted(miss, answer), source) for miss, answer in answers]
        return self._claim([(miss, surrogate, source) for miss, surrogate, source in offers if surrogate])

    def _next_offer(self, miss: Entity) -> tuple[Entity, str, str]:
        while miss.attempt < _ATTEMPTS:
            surrogate = self._vetted(miss)
            miss.attempt += 1
            if surrogate:
                return miss, surrogate, "faker"
        miss.attempt += 1
        tag = self._dice(miss).below(16**10)
        return miss, f"[{miss.type}_{tag:010x}]", "placeholder"

    def _vetted(self, miss: Entity, answer: str | None = None) -> str | None:
        """The one gate that Faker's values and the model's both pass through."""
        draft = Draft(self._dice(miss), miss.attempt, miss.known, answer)
        for _ in range(_DRAWS_AN_ATTEMPT):
            surrogate = miss.value.propose(draft)
            if surrogate and not miss.value.echoes(surrogate):
                return surrogate
        return None

    def _dice(self, miss: Entity) -> Dice:
        return Dice(miss.fingerprint + miss.attempt.to_bytes(4), self._key)

    def _claim(self, offers: list[tuple[Entity, str, str]]) -> dict[bytes, str]:
        if not offers:
            return {}
        claims = [
            Claim(miss.fingerprint, surrogate, self._mark(surrogate) if miss.value.unique else None)
            for miss, surrogate, _ in offers
        ]
        final, sources = {}, Counter[str]()
        for (miss, offered, source), held in zip(offers, self._vault.claim(claims), strict=True):
            if held is not None:
                final[miss.fingerprint] = held
                sources[source] += held == offered
        for source, count in sources.items():
            self._metrics.count("surrogates", source, count)
        return final

    def _mark(self, surrogate: str) -> bytes:
        return self._key.digest("mark", surrogate.replace(" ", "").casefold().encode())[:MARK_BYTES]
