"""What every kind of value can do: name its entity, propose a surrogate, and write one as it is written."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from streamer import pii
from streamer.surrogates.keyed_random import KeyedRandom

# From a folded word of a person's name, or its initial, to the words that stand for it in their surrogate.
Follow = Callable[[str], list[str]]


class Bucket(NamedTuple):
    """A class of values that the language model writes alike. It is all that the model learns of a value."""

    type: pii.Type
    locale: str  # for a date, its format
    shape: str

    def __str__(self) -> str:
        return ":".join(self)


class Attempt(NamedTuple):
    """What one try at a surrogate has to go on."""

    rng: KeyedRandom
    # How many tries came before. Later ones draw from wider lists.
    number: int = 0
    # For a value made of a known person's name.
    follow: Follow | None = None
    # The language model's answer for this value's bucket.
    answer: str | None = None


class Value:  # not an ABC, whose `isinstance` is slow; mypy enforces the abstract methods
    """One entity as one mention writes it. Holds original text, so it has no telling `repr`."""

    # With `canonical`, names the entity. Both are part of the vault's format.
    family: str
    canonical: str

    unique = True  # no other entity may have its surrogate

    @abstractmethod
    def propose(self, attempt: Attempt) -> str | None:
        """A surrogate in its stored form, which fits every way of writing the entity. None: a bad draw."""

    @abstractmethod
    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        """The stored form in this mention's case and punctuation. `rng` fills in what is not stored."""

    def leaks_original(self, surrogate: str) -> bool:
        """Whether it shares an identifying part with the original."""
        return surrogate.casefold() == self.canonical

    def formers(self) -> Sequence["Value"]:
        """The entities that a vault may already know it as, whose surrogates it then keeps."""
        return ()

    def from_formers(self, surrogates: Sequence[str]) -> str | None:
        """Their surrogates in its own stored form."""
        return None

    def bucket(self) -> Bucket | None:
        """Its class, if the language model can write such a value."""
        return None

    def reads_as_real(self) -> bool:
        """For the language model's answer: whether it is more than well-formed nonsense."""
        return True


Piece = str | Value  # a mention is read as values to replace, and text between them that stays
