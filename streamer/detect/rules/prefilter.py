"""Picks the few rules that can match a text: by the words that some rules need, and by the others' patterns.

It reads only the text's shape, so its answer holds whatever the digits are. That, and leaving the words out, keeps
the automata of RE2's sets many times smaller and quicker to build.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import re2
from ahocorasick_rs import BytesAhoCorasick, Implementation

from streamer.policy.schema import Rule
from streamer.text import SPACED, lower, shape_of

# A text is searched together with a copy in which all but letters are this byte, so that a word can ask for its edges.
_EDGE = b"\1"
_ASCII_EDGES = bytes(byte if bytes([byte]).isalpha() else 1 for byte in range(256))
_NOT_A_LETTER = re.compile(f"[^{SPACED}]")
_PATTERN_PART = re.compile(
    r"""\\Q(?P<quoted>.*?)(?:\\E|\Z)
    | (?P<character> \[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]])*\] | \\x(?:\{\w+\}|..) | \\[0-7]{1,3} | [0-9] )
    | \\. | \{\d+(?:,\d*)?\} | \(\?P?<\w+>  # syntax, whose digits match nothing""",
    re.VERBOSE | re.DOTALL,
)
_EVERY_DIGIT = re.compile(r"(?<![-\\0-9x])0-9")
_HAS_DIGIT = re.compile("[0-9]").search
# The states of a set multiply with its patterns, so those of each class of length have their own.
_LENGTH_CLASSES = (120, 500)
_FIRST_WORD = re.compile(rf"[{SPACED}]+(?:\.(?= )|(?=[ *]|$))")


class Prefilter:
    """A set of rules is a bit for each, in their order."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        patterns: dict[int, dict[int, str]] = defaultdict(dict)
        self._near = 0
        words: dict[bytes, int] = defaultdict(int)
        for place, rule in enumerate(rules):
            if rule.near:
                self._near |= 1 << place
            elif not rule.keywords:
                patterns[bisect(_LENGTH_CLASSES, len(rule.pattern))][1 << place] = for_shapes(rule.pattern)
            for phrase in rule.near or rule.keywords:
                for needle in _needles(phrase):
                    words[needle] |= 1 << place
        self._sets = [(_any_of(own.values()).Match, [0, *own]) for own in patterns.values()]
        self._words = BytesAhoCorasick(list(words), implementation=Implementation.ContiguousNFA)
        self._by_word = list(words.values())
        self._in_context = lru_cache(maxsize=4096)(
            lambda context: self._by_words(shape_of(context)) & self._near
        )

    def select(self, shape: str, context: str) -> int:
        bits = self._by_words(shape) | self._in_context(context)
        data = shape.encode()
        for match, by_pattern in self._sets:
            for index in match(data) or range(len(by_pattern)):
                bits |= by_pattern[index]
        return bits

    def _by_words(self, text: str) -> int:
        plain = lower(text)
        bits = 0
        for index, _, _ in self._words.find_matches_as_indexes(
            _EDGE.join((plain.encode(), _edged(plain), b"")), True
        ):
            bits |= self._by_word[index]
        return bits


def _any_of(patterns: Iterable[str]) -> Any:
    options = re2.Options()
    options.max_mem = 24 << 20
    found = re2.Set.SearchSet(options)
    for pattern in ["^", *patterns]:  # RE2 reports running out of memory as "nothing matched"
        found.Add(pattern)
    found.Compile()
    return found


def for_shapes(pattern: str) -> str:
    """A pattern that matches the shape of every text that this one matches. It is the same one if that already does."""

    def widened(part: re.Match[str]) -> str:
        if part["quoted"] is not None:
            return f"{re2.escape(shape_of(part['quoted']))}"
        names_a_digit = part["character"] and _HAS_DIGIT(_EVERY_DIGIT.sub("", part[0]))
        return f"(?:{part[0]}|1)" if names_a_digit else part[0]

    return _PATTERN_PART.sub(widened, pattern)


def _edged(plain: str) -> bytes:
    return (
        plain.encode().translate(_ASCII_EDGES) if plain.isascii() else _NOT_A_LETTER.sub("\1", plain).encode()
    )


def _needles(phrase: str) -> list[bytes]:
    """A text with the phrase in it holds one of these."""
    phrase = lower(shape_of(phrase))
    if not (first := _FIRST_WORD.match(phrase)):
        return [max(re.split("[ *]", phrase), key=len).encode() or _EDGE]
    start = _EDGE + _edged(first[0])
    if not phrase.startswith(" ", first.end()):
        return [start + _EDGE * (first[0] == phrase)]
    second = _edged(re.split("[ *]", phrase[first.end() + 1 :])[0])
    return [start + second, start + _EDGE + second, start + 2 * _EDGE]  # however the two words are joined
