"""Passwords, tokens and keys. Their surrogates look fake on purpose, so that no scanner raises an alarm."""

from string import ascii_lowercase, digits

from streamer.surrogates.identity.spelling import without_spaces
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.value import Attempt, Value
from streamer.surrogates.writing import with_spaces_of

_TAG = 6


class Secret(Value):
    """Nothing is kept but length and line breaks: not a vendor's prefix, a JWT's dots or PEM armour."""

    family = "secret"

    def __init__(self, text: str) -> None:
        self._text = text
        self.canonical = without_spaces(text)

    def propose(self, attempt: Attempt) -> str | None:
        length = len(self.canonical)
        marker = "example" if length >= len("example") + _TAG else "fake"
        size = min(max(length - len(marker), 3), _TAG) + attempt.number // 4
        return marker + "".join([attempt.rng.pick(ascii_lowercase + digits) for _ in range(size)])

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        if "\n" not in self._text:  # a passphrase's spaces would give away the lengths of its words
            return surrogate.ljust(len(self._text), "x")
        return with_spaces_of(self._text, surrogate.ljust(len(self.canonical), "x"))
