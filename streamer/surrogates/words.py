"""A list of words that does not run out: common ones first, then rarer ones, then invented ones."""

import math
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain

from streamer.surrogates.identity.spelling import LETTER
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.scripts import script_of

_ONE_WORD = re.compile(f"{LETTER}+")
EVENLY = 1  # the attempt that draws all common words alike, so that fewer draws collide
_ATTEMPTS_AT_COMMON = 2
_ATTEMPTS_AT_LISTED = 4
_ATTEMPTS_AT_SINGLE = 8
# Words of about the original's length, but enough of them that the length gives little away.
_FEWEST_CHOICES = 40
_LONGEST = 14
_SAMPLED_FOR_SPELLING = 2500
_SHARE_OF_RARE = 0.1
_COPIES_OF_THE_AVERAGE = 2


class Words:
    def __init__(
        self,
        common: Iterable[str],
        rare: Iterable[str] = (),
        invent: Callable[[KeyedRandom], str] | None = None,
    ) -> None:
        self._sources = (common, rare)
        self._invent = invent or self._blend
        self._choices: dict[tuple[int, int], Sequence[str]] = {}  # by attempt and length

    def draw(self, rng: KeyedRandom, length: int, attempt: int = 0) -> str:
        if attempt >= _ATTEMPTS_AT_SINGLE:
            return self._invent(rng) + self._invent(rng).lower()
        if attempt >= _ATTEMPTS_AT_LISTED:
            return self._invent(rng)
        slot = (attempt, min(length, _LONGEST))
        if slot not in self._choices:
            listed = self._common if attempt < _ATTEMPTS_AT_COMMON else self._all
            lengths = _lengths_near(listed, slot[1])
            self._choices[slot] = _of_lengths(self._by_frequency if attempt < EVENLY else listed, *lengths)
        return rng.pick(self._choices[slot])

    @cached_property
    def _by_frequency(self) -> list[str]:
        """Each as often as it is met, where the list says: real text has more Smiths than Huynhs."""
        weights, words = self._sources[0], self._common
        if not isinstance(weights, Mapping):
            return words
        unit = sum(weights.values()) / len(weights) / _COPIES_OF_THE_AVERAGE
        return list(
            chain.from_iterable([[word] * math.ceil(weights.get(word, unit) / unit) for word in words])
        )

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

    def sample(self) -> list[str]:
        """The common words and some of the rest: enough to show how they are spelled."""
        return list({*self._common, *self._all[:: len(self._all) // _SAMPLED_FOR_SPELLING + 1]})

    @cached_property
    def _common(self) -> list[str]:
        return _single_words(self._sources[0])

    @cached_property
    def _all(self) -> list[str]:
        return _single_words([*self._sources[0], *self._sources[1]]) if self._sources[1] else self._common

    def _blend(self, rng: KeyedRandom) -> str:
        """The head of one word and the tail of another: Rob|erts and Hend|erson give Roberson."""
        heads, tails = self._halves
        return rng.pick(heads) + rng.pick(tails)

    @cached_property
    def _halves(self) -> tuple[list[str], list[str]]:
        cuts = [(word, cut) for word in self._all if (cut := _joint(word))]
        heads, tails = {word[:cut] for word, cut in cuts}, {word[cut:] for word, cut in cuts}
        return sorted(heads) or self._all, sorted(tails) or self._all


def _single_words(words: Iterable[str]) -> list[str]:
    """By length and then by alphabet. Some of Faker's lists come from sets, and change order between processes."""
    normal = set(unicodedata.normalize("NFKC", "\n".join(words)).split("\n"))
    return sorted(sorted([word for word in normal if word.isalpha() or _ONE_WORD.fullmatch(word)]), key=len)


def _lengths_near(words: list[str], length: int) -> tuple[int, float]:
    for slack in range(1, _LONGEST):
        if len(_of_lengths(words, length - slack, length + slack)) >= _FEWEST_CHOICES:
            return length - slack, length + slack
    return 0, math.inf


def _of_lengths(words: list[str], least: int, most: float) -> list[str]:
    return words[bisect_left(words, least, key=len) : bisect_right(words, most, key=len)]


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
