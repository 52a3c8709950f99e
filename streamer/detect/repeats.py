"""A value found once is found everywhere: in its message."""

import re
from collections.abc import Callable, Iterator

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from streamer import lang, pii
from streamer.detect.rules.checks import is_system_account
from streamer.spans import Source, Span
from streamer.text import SPACED, UNSPACED, is_unspaced, is_word_edge, lower, plain_form

NAME_PART = re.compile(rf"(?:[^\W\d_]|[{SPACED}{UNSPACED}])+")
_FEW = 16


class Phrases:
    """Finds any of many phrases as whole words, in any case, in one pass."""

    def __init__(self, types: dict[str, pii.Type], source: Source) -> None:
        self._types = list(types.values())
        self._source = source
        self._automaton = AhoCorasick(
            [lower(phrase) for phrase in types], MatchKind.Standard, False, Implementation.NoncontiguousNFA
        )

    def find(self, text: str) -> Iterator[Span]:
        plain = lower(text).replace("\n", " ")
        for index, start, end in self._automaton.find_matches_as_indexes(plain, True):
            if is_word_edge(text, start) and is_word_edge(text, end):
                yield Span(start, end, self._types[index], self._source)


def repeatable(found: list[tuple[pii.Type, str]]) -> dict[str, pii.Type]:
    """What is looked for elsewhere, of the values that were found."""
    types: dict[str, pii.Type] = {}
    for type, value in found:
        if type == pii.PERSON:
            types |= dict.fromkeys(name_parts(value), type)
        elif 4 + value.isdigit() <= len(value) <= 500:  # shorter ones recur by chance
            types[value] = type
    return types


def find_repeats(
    texts: list[str], types: dict[str, pii.Type], is_common_word: Callable[[str], bool]
) -> dict[int, list[Span]]:
    """Where in `texts` the values stand, by the text's place."""
    if len(types) <= _FEW:  # then looking for each is quicker than building an automaton
        everything = lower(plain_form("\0".join(texts)))
        types = {value: type for value, type in types.items() if everything.count(lower(value)) > 1}
    if not types:
        return {}
    phrases, shortest = Phrases(types, "repeat"), min(map(len, types))
    return {
        place: spans
        for place, text in enumerate(map(plain_form, texts))
        if len(text) >= shortest
        and (spans := [span for span in phrases.find(text) if not is_ordinary(text, span, is_common_word)])
    }


def is_ordinary(text: str, span: Span, is_common_word: Callable[[str], bool]) -> bool:
    """After "Will Price", "Price" is he, but not in "the price" or "Price includes tax"."""
    word = text[span.start : span.end]
    opens_sentence = text[max(0, span.start - 2) : span.start].strip() in ("", ".", "!", "?")
    return (word.islower() or (opens_sentence and len(word) < len(text) - 1)) and is_common_word(word)


def name_parts(name: str) -> Iterator[str]:
    for part in NAME_PART.findall(name[:200]):
        if is_unspaced(part):
            if len(part) > 1:
                yield part
            if len(part) == 4 and part[0] >= "\u3400":  # most Japanese names split two and two
                yield from (part[:2], part[2:])
        elif (
            len(part) > 2
            and not is_system_account(part)
            and not any(part.lower() in words for words in (lang.particles(), lang.titles("before")))
        ):
            yield part
