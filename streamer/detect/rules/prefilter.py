"""Picks the few rules that can match a text: one pass for keywords, and one for the patterns that have none.

Words stay out of RE2's set, whose automaton would otherwise take a hundred times as long to build.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import re2
from ahocorasick_rs import AhoCorasick, Implementation

from streamer.policy.schema import Rule
from streamer.text import lower


class Prefilter:
    """A set of rules is a bit for each, in their order."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        options = re2.Options()
        options.max_mem = 64 << 20
        self._patterns = re2.Set.SearchSet(options)
        self._patterns.Add("^")  # RE2 reports running out of memory as "nothing matched"
        self._by_pattern = [0]
        self._without_keywords = self._without_near = 0
        words: dict[str, int] = defaultdict(
            int
        )  # the rules that a word is a keyword of, then those that it is near
        self._shift = len(rules)
        for place, rule in enumerate(rules):
            if not rule.keywords:
                self._patterns.Add(rule.pattern)
                self._by_pattern.append(1 << place)
                self._without_keywords |= 1 << place
            if not rule.near:
                self._without_near |= 1 << place
            for phrases, bit in ((rule.keywords, place), (rule.near, place + self._shift)):
                for phrase in phrases:
                    words[max(re.split(r"[ *]", lower(phrase)), key=len) or " "] |= 1 << bit
        self._patterns.Compile()
        self._words = AhoCorasick(list(words), implementation=Implementation.ContiguousNFA)
        self._by_word = list(words.values())
        self._in_context = lru_cache(maxsize=4096)(lambda context: self._word_bits(context) >> self._shift)

    def select(self, text: str, data: bytes, context: str) -> int:
        """`data` is the text in UTF-8."""
        bits = self._word_bits(text)
        near = self._without_near | bits >> self._shift | (self._in_context(context) if context else 0)
        if not (matched := self._patterns.Match(data)):
            bits |= self._without_keywords
        for index in matched or ():
            bits |= self._by_pattern[index]
        return bits & near

    def _word_bits(self, text: str) -> int:
        bits = 0
        for index, _, _ in self._words.find_matches_as_indexes(lower(text), True):
            bits |= self._by_word[index]
        return bits
