"""Leak and damage, from a text and its redacted form alone, so that any scrubber can be scored."""

import re
from collections import Counter
from collections.abc import Sequence

from streamer.text import HAN, KANA

Extent = tuple[int, int]

WORD = re.compile(rf"[{HAN}{KANA}]|[^\W_{HAN}{KANA}]+")
_PLACEHOLDER = re.compile(r"[\[<][A-Z][A-Z0-9_]*[\]>]")
_SHARES = {"leak": ("leaked", "values"), "damage": ("lost", "words"), "touched": ("touched", "clean")}


def leaked(text: str, output: str, values: Sequence[Extent]) -> list[bool]:
    """For each value, whether half or more of its letters and digits survive."""
    unexplained = _words(output) - _words(text, values)
    own = [_words(text[start:end]) for start, end in values]
    return [0 < _letters(words) <= 2 * _letters(words & unexplained) for words in own]


def count(
    text: str, output: str, values: Sequence[Extent], arguable: Sequence[Extent] = (), complete: bool = True
) -> Counter[str]:
    """Arguable stretches count neither way. Unless the labels are complete, damage cannot be judged."""
    counts = Counter(values=len(values), leaked=sum(leaked(text, output, values)))
    if complete:
        harmless, is_clean = _words(text, [*values, *arguable]), not values and not arguable
        counts.update(words=harmless.total(), lost=(harmless - _words(output)).total())
        counts.update(clean=is_clean, touched=is_clean and output != text)
    return counts


def shares(counts: Counter[str]) -> dict[str, float]:
    """Leak, damage and touched, each where there was something to measure."""
    return {name: counts[part] / counts[whole] for name, (part, whole) in _SHARES.items() if counts[whole]}


def _words(text: str, but: Sequence[Extent] = ()) -> Counter[str]:
    for start, end in but:
        text = text[:start].ljust(end) + text[end:]
    return Counter(WORD.findall(_PLACEHOLDER.sub(" ", text).casefold()))


def _letters(words: Counter[str]) -> int:
    return sum(len(word) * times for word, times in words.items())
