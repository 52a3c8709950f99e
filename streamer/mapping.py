"""A message's surrogates with their originals, for putting the real values back into a reply."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ahocorasick_rs import AhoCorasick

from streamer import pii
from streamer.spans import Mention
from streamer.text import is_word_edge, lower

_WORD = re.compile(r"[^\s,.]+")
_NUMBER_GOES_ON = re.compile(r"\d[.,:/-]\d")

_Pair = tuple[str, str]  # a surrogate and its original


class SurrogateMap(Mapping[str, str]):
    """From each surrogate to its original. It is as sensitive as the message, so it never prints."""

    def __init__(self, pairs: Iterable[_Pair] = (), parts: Iterable[_Pair] = ()) -> None:
        self._pairs, self._parts = list(dict.fromkeys(pairs)), list(dict.fromkeys(parts))
        self._originals = _unambiguous(self._pairs)

    @classmethod
    def of(cls, mentions: Iterable[Mention], surrogates: Iterable[str]) -> "SurrogateMap":
        changes = [(new, old) for new, old in zip(surrogates, mentions, strict=True) if new.strip()]
        parts = [part for new, old in changes if old.type == pii.PERSON for part in _words(new, old.text)]
        return cls([(new, old.text) for new, old in changes], parts)

    def restore(self, reply: str) -> str:
        """The reply with each surrogate, and each word of a surrogate name, put back to its original."""
        exact = _unambiguous(self._parts) | self._originals
        any_case = _unambiguous((lower(new), old) for new, old in self._pairs)
        wanted = list({_encodable(lower(new)) for new in (*exact, *any_case)})
        found = AhoCorasick(wanted).find_matches_as_indexes(_encodable(lower(reply)), overlapping=True)
        pieces, used = [], 0
        for _, start, end in sorted(found, key=lambda match: (match[1], -match[2])):
            if start < used or not (_is_edge(reply, start) and _is_edge(reply, end)):
                continue
            written = reply[start:end]
            old = exact.get(written)
            # One word in lower case is more likely the everyday word: Mark, mark.
            if old is None and not (written.isalpha() and written.islower()):
                old = any_case.get(lower(written))
            if old is not None:
                pieces += [reply[used:start], old]
                used = end
        return "".join(pieces) + reply[used:]

    def __or__(self, other: "SurrogateMap") -> "SurrogateMap":
        """Both together, as for the turns of a conversation."""
        return SurrogateMap(self._pairs + other._pairs, self._parts + other._parts)

    def __getitem__(self, surrogate: str) -> str:
        return self._originals[surrogate]

    def __iter__(self) -> Iterator[str]:
        return iter(self._originals)

    def __len__(self) -> int:
        return len(self._originals)

    def __repr__(self) -> str:
        return f"<SurrogateMap of {len(self)} values>"


def _unambiguous(pairs: Iterable[_Pair]) -> dict[str, str]:
    """Without a surrogate that stands for two originals, as the Karla of two people does."""
    originals: dict[str, dict[str, str]] = {}
    for new, old in pairs:
        originals.setdefault(new, {}).setdefault("".join(filter(str.isalnum, old.casefold())), old)
    return {new: old for new, own in originals.items() if len(own) == 1 for old in own.values()}


def _words(new: str, old: str) -> list[_Pair]:
    """Karla for Anna and Holt for Lee."""
    news, olds = _WORD.findall(new), _WORD.findall(old)
    if len(news) != len(olds):
        return []
    pairs = zip(news, olds, strict=True)
    return [(a, b) for a, b in pairs if len(a) > 1 and a != b]


def _is_edge(text: str, at: int) -> bool:
    """Not within a word, nor within a longer number such as 10.1.2.34."""
    around = text[max(at - 2, 0) : at + 2]
    return is_word_edge(text, at) and not _NUMBER_GOES_ON.search(around)


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
