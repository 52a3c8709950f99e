"""A list of words that does not run out: common ones first, then rarer ones, then invented ones."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property

from streamer.surrogates.identity.spelling import LETTER
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.scripts import script_of

_ONE_WORD = re.compile(f"{LETTER}+")
_ATTEMPTS_AT_COMMON = 2
_ATTEMPTS_AT_LISTED = 4
_ATTEMPTS_AT_SINGLE = 16
# Words of about the original's length, but enough of them that the length gives little away.
_FEWEST_CHOICES = 40
_LONGEST = 14
_SAMPLED_FOR_SPELLING = 2500
_SHARE_OF_RARE = 0.1


class Words:
    def __init__(
        self,
        common: Iterable[str],
        rare: Iterable[str] = (),
        invent: Callable[[KeyedRandom], str] | None = None,
    ) -> None:
        self._sources = (common, rare)
        self._invent = invent or self._blend
        self._by_length: dict[tuple[bool, int], Sequence[str]] = {}

    def draw(self, rng: KeyedRandom, length: int, attempt: int = 0) -> str:
        if attempt >= _ATTEMPTS_AT_SINGLE:
            return self._invent(rng) + self._invent(rng).lower()
        if attempt >= _ATTEMPTS_AT_LISTED:
            return self._invent(rng)
        slot = (attempt < _ATTEMPTS_AT_COMMON, min(length, _LONGEST))
        if slot not in self._by_length:
            self._by_length[slot] = _near(self._common if slot[0] else self._all, slot[1])
        return rng.pick(self._by_length[slot])

    @cached_property
    def likelihoods(self) -> dict[str, float]:
        """The log of each listed word's frequency, by the word in lower case."""
        common, rare = self._sources[0], list(self._sources[1])
        weights = common if isinstance(common, Mapping) else dict.fromkeys(common, 1.0)
        total = sum(weights.values())
        floor = _SHARE_OF_RARE / (len(rare) + len(weights) + 1)
        table = dict.fromkeys(map(str.lower, rare), math.log(floor))
        table.update({word.lower(): math.log(weight / total + floor) for word, weight in weights.items()})
        return table

    @cached_property
    def trigrams(self) -> Counter[str]:
        """Of the common words and a sample of the rest, which is quicker to count."""
        rare = self._all[:: len(self._all) // _SAMPLED_FOR_SPELLING + 1]
        return Counter([gram for word in {*self._common, *rare} for gram in trigrams_of(word)])

    @cached_property
    def _common(self) -> list[str]:
        return _single_words(self._sources[0])

    @cached_property
    def _all(self) -> list[str]:
        return _single_words([*self._sources[0], *self._sources[1]])

    def _blend(self, rng: KeyedRandom) -> str:
        """The head of one word and the tail of another: Rob|erts and Hend|erson give Roberson."""
        heads, tails = self._halves
        return rng.pick(heads) + rng.pick(tails)

    @cached_property
    def _halves(self) -> tuple[list[str], list[str]]:
        cuts = [(word, cut) for word in self._all if (cut := _joint(word))]
        heads, tails = {word[:cut] for word, cut in cuts}, {word[cut:] for word, cut in cuts}
        return sorted(heads) or self._all, sorted(tails) or self._all


def trigrams_of(word: str) -> list[str]:
    marked = f"^{word.lower()}$"
    return [marked[start : start + 3] for start in range(len(marked) - 2)]


def _single_words(words: Iterable[str]) -> list[str]:
    # Sorted, because some of Faker's lists are built from sets and change order between processes.
    normal = {unicodedata.normalize("NFKC", word) for word in words}
    return sorted(word for word in normal if word.isalpha() or _ONE_WORD.fullmatch(word))


def _near(words: list[str], length: int) -> list[str]:
    for slack in range(1, _LONGEST):
        near = [word for word in words if abs(len(word) - length) <= slack]
        if len(near) >= _FEWEST_CHOICES:
            return near
    return words


def _joint(word: str) -> int:
    """The place nearest the middle at which a syllable can be cut, or 0."""
    if script_of(word[0]) == "LATIN":
        places = [m.start() for m in re.finditer("(?<=[^aeiouy])[aeiouy]", word) if m.start() > 1]
    else:
        places = [
            at
            for at in range(1, len(word))
            if word[at].isalpha() and word[at] not in "ャュョッーンゃゅょっん"
        ]
    return min(places, key=lambda at: abs(2 * at - len(word)), default=0)
