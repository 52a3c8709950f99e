"""Picks the few rules that can match a text: one pass for the words that rules need, one for the other rules.

Words stay out of RE2's set, whose automaton would otherwise take many times as long to build.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import re2
from ahocorasick_rs import BytesAhoCorasick, Implementation

from streamer.policy.schema import Rule
from streamer.text import SPACED, lower

# A text is searched together with a copy in which all but letters are this byte, so that a word can ask for its edges.
_EDGE = b"\1"
_ASCII_EDGES = bytes(byte if bytes([byte]).isalpha() else 1 for byte in range(256))
_NOT_A_LETTER = re.compile(f"[^{SPACED}]")
_FIRST_WORD = re.compile(f"[{SPACED}]+(?=[ *]|$)")


class Prefilter:
    """A set of rules is a bit for each, in their order."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        options = re2.Options()
        options.max_mem = 64 << 20
        self._patterns = re2.Set.SearchSet(options)
        self._patterns.Add("^")  # RE2 reports running out of memory as "nothing matched"
        self._by_pattern = [0]
        self._near = 0
        words: dict[bytes, int] = defaultdict(int)
        for place, rule in enumerate(rules):
            if rule.near:
                self._near |= 1 << place
            elif not rule.keywords:
                self._patterns.Add(rule.pattern)
                self._by_pattern.append(1 << place)
            for phrase in rule.near or rule.keywords:
                for needle in _needles(phrase):
                    words[needle] |= 1 << place
        self._patterns.Compile()
        self._words = BytesAhoCorasick(list(words), implementation=Implementation.ContiguousNFA)
        self._by_word = list(words.values())
        self._in_context = lru_cache(maxsize=4096)(lambda context: self._by_words(context) & self._near)

    def select(self, text: str, data: bytes, context: str) -> int:
        """`data` is the text in UTF-8."""
        bits = self._by_words(text) | self._in_context(context)
        for index in self._patterns.Match(data) or range(len(self._by_pattern)):
            bits |= self._by_pattern[index]
        return bits

    def _by_words(self, text: str) -> int:
        plain = lower(text)
        bits = 0
        for index, _, _ in self._words.find_matches_as_indexes(
            _EDGE.join((plain.encode(), _edged(plain), b"")), True
        ):
            bits |= self._by_word[index]
        return bits


def _edged(plain: str) -> bytes:
    return (
        plain.encode().translate(_ASCII_EDGES) if plain.isascii() else _NOT_A_LETTER.sub("\1", plain).encode()
    )


def _needles(phrase: str) -> list[bytes]:
    """A text with the phrase in it holds one of these."""
    phrase = lower(phrase)
    if not (first := _FIRST_WORD.match(phrase)):
        return [max(re.split("[ *]", phrase), key=len).encode() or _EDGE]
    start = _EDGE + first[0].encode()
    if not phrase.startswith(" ", first.end()):
        return [start + _EDGE * (first[0] == phrase)]
    second = _edged(re.split("[ *]", phrase[first.end() + 1 :])[0])
    return [start + second, start + _EDGE + second, start + 2 * _EDGE]  # however the two words are joined
