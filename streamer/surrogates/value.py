"""What every kind of value can do: name its entity, propose a surrogate, and write one as it is written."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from streamer.surrogates.dice import Dice


class Shelf(NamedTuple):
    """A class of values that the language model writes alike. It is all that the model learns of a value."""

    type: str
    locale: str  # for a date, its format
    shape: str

    def __str__(self) -> str:
        return ":".join(self)


class Draft(NamedTuple):
    """What one try at a surrogate has to go on."""

    dice: Dice
    # How many tries came before. Later ones draw from wider lists.
    attempt: int = 0
    # Surrogate words already given to this person's names, by the folded original word.
    known: Mapping[str, str] = {}
    # The language model's answer for this value's shelf.
    answer: str | None = None


class Value(ABC):
    """One entity as one mention writes it. Holds original text, so it has no telling `repr`."""

    # With `canonical`, names the entity. Both are part of the vault's format.
    family: ClassVar[str]
    canonical: str

    unique: ClassVar[bool] = True

    @abstractmethod
    def propose(self, draft: Draft) -> str | None:
        """A surrogate in its stored form, which fits every way of writing the entity. None: a bad draw."""

    @abstractmethod
    def write(self, surrogate: str, dice: Dice) -> str:
        """The stored form in this mention's case and punctuation. The dice fill in what is not stored."""

    def echoes(self, surrogate: str) -> bool:
        """Whether it shares an identifying part with the original."""
        return surrogate.casefold() == self.canonical

    def shelf(self) -> Shelf | None:
        """Its class, if the language model can write such a value."""
        return None

    def reads_as_real(self) -> bool:
        """For the language model's answer: whether it is more than well-formed nonsense."""
        return True


Piece = str | Value  # a mention is read as values to replace, and text between them that stays
