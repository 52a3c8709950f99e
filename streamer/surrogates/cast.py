"""The people of one message or conversation, whom partial names and e-mail addresses follow."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from streamer.surrogates.kinds.handles import Handle
from streamer.surrogates.kinds.names import Name, NamePart, read_names
from streamer.surrogates.locales import is_given_name
from streamer.surrogates.reading import LONGEST_PARSED
from streamer.surrogates.value import Value
from streamer.surrogates.writing import fold, plain

_NAMESAKES = 8  # the latest people with a given word; keeps a message with thousands of names linear
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Relative(NamedTuple):
    """A person whose surrogate lends its words to a new entity's."""

    person: Name
    # False: follow the person only if they have a surrogate already.
    needed: bool = True

    def known(self, surrogate: str) -> Mapping[str, str]:
        pairs = zip(self.person.words, surrogate.split(" "), strict=False)
        return {spelling: new for old, new in pairs for spelling in _spellings(old)}


class Cast:
    def __init__(self, people: Iterable[str]) -> None:
        self._order: dict[str, int] = {}
        self._by_word: dict[str, list[Name]] = {}
        self._lone: dict[str, Name] = {}
        for person in (name for text in people for name in _names_in(text)):
            if person.canonical in self._order:
                continue
            self._order[person.canonical] = len(self._order)
            words = _full_words(person)
            if len(person.words) == 1 or person.unspaced:
                self._lone[fold(person.canonical)] = person
            if len(words) > 1:
                for spelling in {spelling for word in words for spelling in _spellings(word)}:
                    self._by_word.setdefault(spelling, []).append(person)

    def in_full(self, name: Name) -> Name | NamePart:
        """The name as a part of the latest full name that fits it, if there is one."""
        words = [name.canonical] if name.unspaced else [fold(word) for word in name.words]
        full = [word for word in words if len(word) > 1 or name.unspaced]
        for person in self._namesakes(full[0]) if len(full) == 1 else ():
            if name.titled_gender and person.gender not in ("", name.titled_gender):
                continue
            places = [_place(word, person, initial=word not in full) for word in words]
            if -1 not in places:
                return NamePart(name, person, places)
        return name

    def relative_of(self, value: Value) -> Relative | None:
        if isinstance(value, Handle):
            person = self._owner(value) or _spelled_out(value)
            return Relative(person) if person else None
        if not isinstance(value, Name) or len(self._order) < 2:
            return None
        words = {fold(word) for word in _full_words(value)}
        if len(words) < 2:
            return None
        for person in self._namesakes(min(words)):  # Anna Lee, of Anna Maria Lee
            if words < {fold(word) for word in person.words}:
                return Relative(person)
        for word in sorted(words):  # Anna Lee, who was just Anna in an earlier turn
            lone = self._lone.get(word)
            if (
                lone
                and len(lone.words) == 1
                and self._order[lone.canonical] < self._order.get(value.canonical, 0)
            ):
                return Relative(lone, needed=False)
        return None

    def _namesakes(self, word: str) -> list[Name]:
        return self._by_word.get(word, [])[: -_NAMESAKES - 1 : -1]

    def _owner(self, handle: Handle) -> Name | None:
        """The person with the most letters in the handle."""
        if not self._order:
            return None
        parts = dict.fromkeys(handle.words)
        for word in handle.words:
            for size in range(3, len(word)):
                parts |= {word[:size]: None, word[-size:]: None}
        scores: dict[Name, int] = {}
        for part in parts:
            for person in self._namesakes(part):
                scores[person] = scores.get(person, 0) + len(part)
        if scores:
            return max(scores, key=scores.__getitem__)
        return next((self._lone[part] for part in parts if len(part) > 2 and part in self._lone), None)


@lru_cache(maxsize=4096)
def _names_in(text: str) -> list[Name]:
    pieces = read_names(plain(text), "") if len(text) <= LONGEST_PARSED and "@" not in text else []
    return [piece for piece in pieces if isinstance(piece, Name)]


def _full_words(name: Name) -> list[str]:
    return [word for word in name.words if len(word) > 1 or name.unspaced]


def _spellings(word: str) -> set[str]:
    return (
        {word}
        if word.isascii() and word.isalpha()
        else {fold(word), fold(word.translate(_UMLAUTS)), fold(word).replace("'", "")}
    )


def _place(word: str, person: Name, initial: bool) -> int:
    for place, own in enumerate(person.words):
        if fold(own).startswith(word) if initial else word in _spellings(own):
            return place
    return -1


def _spelled_out(handle: Handle) -> Name | None:
    """anna.lee@ stands for Anna Lee even before she is named, since its surrogate cannot change later."""
    words = handle.words
    if len(words) != 2 or min(map(len, words)) < 2 or not all(map(str.isascii, words)):
        return None
    return Name(" ".join(words)) if is_given_name(words[0]) else None
