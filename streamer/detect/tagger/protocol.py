"""What the analyzer asks of a tagger."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from streamer.spans import Span

DetectorName = Literal["default", "privacy-filter"]


class ModelInput(NamedTuple):
    # Read but never tagged: nothing, "field name words:", or the end of the previous turn and a line break.
    context: str
    text: str
    masked: tuple[tuple[int, int], ...] = ()  # stretches of the text that rules have settled


class Tagger(Protocol):
    """Not for several threads at once."""

    reads_values: bool  # if not, texts of one shape get one answer
    hits: int  # inputs answered from the cache so far
    misses: int

    def tag(self, inputs: Sequence[ModelInput]) -> list[list[Span]]:
        """Each text's spans, in order and fitted to whole words. The answer is the same in any batch."""

    def is_common_word(self, word: str) -> bool:
        """Whether it is an everyday word, as the names Will and Price also are."""

    def warm_up(self) -> None:
        """Does now what would otherwise slow the first batch."""
