"""A value found once is found everywhere: in the same message, and for names in later turns too."""

import re
from collections.abc import Callable, Iterator

from ahocorasick_rs import AhoCorasick, Implementation, MatchKind

from streamer.spans import Span

UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # scripts in which words touch
_IS_UNSPACED = re.compile(f"[{UNSPACED}]").match
_NAME_PARTS = re.compile(r"[^\s\d,.;:/()\"'’・·_-]+")
TITLES = re.compile(r"(?i:(?:mrs?|ms|miss|sir|dra?|prof|ing|dipl|lic|herrn?|frau|sra?|sri?ta)\b[. -]*)+")
_FEW = 16
_PARTICLES = frozenset(["del", "van", "von", "der", "den", "los", "las", "the", "and", "phd"])


def lower(text: str) -> str:
    return text.replace("İ", "i").lower()  # the one letter whose lower case is longer


def is_word_edge(text: str, position: int) -> bool:
    if position in (0, len(text)):
        return True
    before, after = text[position - 1], text[position]
    return not (before.isalnum() and after.isalnum()) or bool(_IS_UNSPACED(before) or _IS_UNSPACED(after))


class Phrases:
    """Finds any of many phrases as whole words, in any case, in one pass."""

    def __init__(self, types: dict[str, str], source: str) -> None:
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


def find_repeats(
    texts: list[str],
    found: list[tuple[str, str]],
    known_names: list[str],
    is_common_word: Callable[[str], bool],
) -> Iterator[tuple[int, list[Span]]]:
    """Where in `texts` the values `found` in them stand, and the names known from earlier turns."""
    types: dict[str, str] = {}
    for type, value in found:
        if type == "PERSON":
            types |= dict.fromkeys(_name_parts(value), type)
        elif 4 + value.isdigit() <= len(value) <= 500:  # shorter ones recur by chance
            types[value] = type
    earlier = dict.fromkeys((part for name in known_names for part in _name_parts(name)), "PERSON")
    if len(types) + len(earlier) <= _FEW:  # then looking for each is quicker than building an automaton
        everything = lower("\0".join(texts))
        types = {value: type for value, type in types.items() if everything.count(lower(value)) > 1}
        earlier = {part: type for part, type in earlier.items() if lower(part) in everything}
    if types or earlier:
        phrases = Phrases(earlier | types, "repeat")
        for index, text in enumerate(texts):
            if spans := [span for span in phrases.find(text) if not _is_ordinary(text, span, is_common_word)]:
                yield index, spans


def _is_ordinary(text: str, span: Span, is_common_word: Callable[[str], bool]) -> bool:
    """After "Will Price", "Price" is he, but not in "the price" or "Price includes tax"."""
    word = text[span.start : span.end]
    opens_sentence = text[max(0, span.start - 2) : span.start].strip() in ("", ".", "!", "?")
    return (word.islower() or (opens_sentence and len(word) < len(text) - 1)) and is_common_word(word)


def _name_parts(name: str) -> Iterator[str]:
    for part in _NAME_PARTS.findall(name[:200]):
        if _IS_UNSPACED(part):
            if len(part) > 1:
                yield part
            if len(part) == 4 and part[0] >= "\u3400":  # most Japanese names split two and two
                yield from (part[:2], part[2:])
        elif len(part) > 2 and part.lower() not in _PARTICLES and not TITLES.fullmatch(part):
            yield part
