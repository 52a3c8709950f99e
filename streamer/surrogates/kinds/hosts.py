"""Host names, always under the domains that RFC 2606 reserves."""

from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.lexicon import lexicon
from streamer.surrogates.overlap import overlaps
from streamer.surrogates.value import Attempt, Value

_DOMAINS = ("example.com", "example.org", "example.net")
_SHORTEST_NAMED = len("abcde.example.com")


def reserved_host(length: int, rng: KeyedRandom, attempt: int = 0) -> str:
    """A host of about this length."""
    domain = rng.pick(_DOMAINS)
    if length < _SHORTEST_NAMED:
        return domain
    return f"{lexicon('en_US').family['m'].draw(rng, length - len(domain) - 1, attempt).lower()}.{domain}"


class Host(Value):
    family = "host"

    def __init__(self, text: str) -> None:
        self._text = text
        self.canonical = text.casefold()

    def propose(self, attempt: Attempt) -> str | None:
        # Each host needs a name of its own, so the three bare domains will not do.
        return reserved_host(max(len(self.canonical), _SHORTEST_NAMED), attempt.rng, attempt.number)

    def leaks_original(self, surrogate: str) -> bool:
        return overlaps(self.canonical.split("."), surrogate.split(".")[:1])

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        return surrogate.upper() if self._text.isupper() else surrogate
