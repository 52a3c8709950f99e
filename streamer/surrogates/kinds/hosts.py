"""Host names, always under the domains that RFC 2606 reserves."""

from streamer.surrogates.dice import Dice
from streamer.surrogates.lexicon import lexicon
from streamer.surrogates.overlap import overlaps
from streamer.surrogates.value import Draft, Value

_DOMAINS = ("example.com", "example.org", "example.net")


def reserved_host(length: int, dice: Dice, attempt: int = 0) -> str:
    """A host of about this length."""
    if length <= len("example.com") + 2:
        return dice.pick(_DOMAINS)
    domain = dice.pick(_DOMAINS) if length > len("abcd.example.com") else "example"
    word = lexicon("en_US").family["m"].draw(dice, length - len(domain) - 1, attempt)
    return f"{word.lower()}.{domain}"


class Host(Value):
    family = "host"

    def __init__(self, text: str) -> None:
        self._text = text
        self.canonical = text.casefold()

    def propose(self, draft: Draft) -> str | None:
        # Each host needs a name of its own, so the three bare domains will not do.
        return reserved_host(max(len(self.canonical), len("abcdef.example")), draft.dice, draft.attempt)

    def echoes(self, surrogate: str) -> bool:
        return overlaps(self.canonical.split("."), surrogate.split(".")[:1])

    def write(self, surrogate: str, dice: Dice) -> str:
        return surrogate.upper() if self._text.isupper() else surrogate
