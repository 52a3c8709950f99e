"""The people of one message or conversation, whom partial names and e-mail addresses follow.

They are kept in a dictionary that holds no name, so that it can be stored between turns:

| Key | Value |
|---|---|
| `p` and a person's fingerprint | Their gender, and for each word the tags of its initial and spellings |
| `w` and a word's tag | The people who have it in their full name, latest first |
| `l` and a whole name's tag | The person, if that name is one word |
| `m` and a mention's tag | The person whom it followed, so that a turn delivered again comes out the same |
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from streamer import pii
from streamer.caches import cached_property
from streamer.spans import Mention
from streamer.store.keys import Key
from streamer.surrogates import identity
from streamer.surrogates.identity.spelling import normalized
from streamer.surrogates.identity.words import PARTICLES, TITLES_AFTER
from streamer.surrogates.kinds.handles import Handle
from streamer.surrogates.kinds.names import Name, Places, SpelledName, read_names
from streamer.surrogates.reading import LONGEST_PARSED
from streamer.surrogates.value import Value
from streamer.surrogates.writing import in_script_of, romanized
from streamer.text import fold

_MOST_ENTRIES = 256
_NAMESAKES = 8  # the latest people with a given word; keeps a message with thousands of names linear
_LEFT_OUT = PARTICLES | TITLES_AFTER
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})

Tagger = Callable[[str], str]


class Person(NamedTuple):
    id: str  # the fingerprint, in hexadecimal
    words: list[list[str]]
    # Only for one named in this very message, who can therefore be given a surrogate.
    name: Name | None = None
    remembered_gender: str = ""

    @property
    def gender(self) -> str:
        return self.name.gender if self.name else self.remembered_gender  # slow, and seldom needed

    @property
    def fingerprint(self) -> bytes:
        return bytes.fromhex(self.id)

    def places_of(self, spelling: str, key: Key) -> list[int]:
        """Which of their words are spelled so, and then which start with this single letter."""
        wanted = [tag(spelling, key), *([tag(self.id + spelling, key)] if len(spelling) == 1 else [])]
        return [place for each in wanted for place, tags in enumerate(self.words) if each in tags]


def new_words(people: list[tuple[Person, str]], key: Key, spelling: str) -> list[str]:
    """The words in those places of the surrogate, for the first person who has any."""
    for person, surrogate in people:
        words = surrogate.split(" ")
        if found := [words[place] for place in person.places_of(spelling, key) if place < len(words)]:
            return [in_script_of(spelling, word) for word in found]
    return []


class KnownPeople:
    """As of one message."""

    def __init__(self, mention: Mention, key: Key) -> None:
        self._key = key
        self._texts, self._stored = mention.people, mention.memory
        self._memory = {} if mention.memory is None else mention.memory
        # Here and not only when it is stored, so that it does not matter where a batch ends.
        for entry in list(islice(self._memory, max(len(self._memory) - _MOST_ENTRIES, 0))):
            del self._memory[entry]
        self._named: dict[str, Person] = {}
        self._newcomers: dict[str, int] = {}
        self._unmet = mention.people
        if mention.memory is not None:
            self.meet()

    def meet(self) -> None:
        """Takes in the message's own people. That is slow, and most messages can do without it."""
        texts, self._unmet = self._unmet, ()
        for text in texts:
            # A long text is no name, and must not fill the cache.
            for person in _people_in(text, self._key) if len(text) <= LONGEST_PARSED else ():
                if person.id not in self._named:
                    self._meet(person)

    def covers(self, mention: Mention) -> bool:
        # By identity: the mentions of a message share one tuple, and comparing a long one each time is slow.
        return mention.people is self._texts and mention.memory is self._stored

    def full_name_of(self, name: Name, mention: Mention) -> tuple[Person, Places] | None:
        """The latest full name that "Ms. Lee" or "A. Lee" fits, and the places of those words in it."""
        if not (self._memory or mention.halves or self._stored is not None):
            return None
        words = [name.canonical] if name.unspaced else [fold(word) for word in name.words]
        for person in _people_in(" ".join(mention.halves), self._key)[:1] if mention.halves else ():
            found: Places = [next(iter(person.places_of(word, self._key)), None) for word in words]
            # The whole leaves out the "van" of "van Dyke" and the "Jr." of "Lee Jr.", which then stay.
            left_out = {word for at, word in zip(found, words, strict=True) if at is None}
            if left_out <= _LEFT_OUT and left_out != set(words) and words[-1] not in left_out & PARTICLES:
                return person, found
        full = [word for word in words if len(word) > 1 or name.unspaced]
        if len(full) != 1:
            return None
        fitting: dict[str, tuple[Person, Places]] = {}
        for person in self._namesakes(full[0]):
            places: Places = [place for word in words for place in person.places_of(word, self._key)[:1]]
            is_other = name.titled_gender and person.gender not in ("", name.titled_gender)
            if len(places) == len(words) and not is_other:
                fitting[person.id] = person, places
        chosen = next(iter(fitting), "")
        if self._stored is not None:
            entry = "m" + tag(
                f"{self._message}{name.titled_gender}{name.canonical}\0{mention.context}", self._key
            )
            if (before := self._memory.get(entry)) in ("", *fitting):
                chosen = before or ""
            self._put(entry, chosen)
            for used in ("w" + tag(full[0], self._key), "p" + chosen) if chosen else ():
                self._put(used, self._memory[used])
        return fitting.get(chosen)

    def relative_of(self, value: Value) -> Person | None:
        """The person whose surrogate lends its words to this new entity's."""
        if isinstance(value, Handle):
            owner = self._owner(value)
            return owner or (_person(name, self._key) if (name := value.spelled_out_name()) else None)
        if isinstance(value, SpelledName):
            word = fold(value.joined.canonical)
            return next(iter(self._namesakes(word) + self._listed("l", word)), None)
        if not isinstance(value, Name) or not self._memory:
            return None
        words = sorted({fold(word) for word in value.full_words})
        if len(words) < 2:
            return None
        for person in self._namesakes(words[0]):  # Anna Lee, of Anna Maria Lee
            if len(person.words) > len(value.words) and all(person.places_of(w, self._key) for w in words):
                return person
        turn = self._newcomers.get(identity.fingerprint(value.family, value.canonical, self._key).hex(), -1)
        for word in words:  # Anna Lee, who was just Anna before
            for person in self._listed("l", word):
                if len(person.words) == 1 and self._newcomers.get(person.id, -1) < turn:
                    return person._replace(name=None)
        return None

    def kin_of(self, name: Name, id: str) -> list[Person]:
        """The others who have its family name. Only a full name has any."""
        if not self._memory or len(name.full_words) < 2:
            return []
        others = {
            word: [person for person in self._namesakes(fold(word)) if person.id != id]
            for word in name.full_words
        }
        if not any(others.values()):  # which spares working out the words' roles
            return []
        return [person for word in name.family_words() for person in others.get(word, ())]

    def _owner(self, handle: Handle) -> Person | None:
        """The person with the most letters in the handle."""
        if not self._memory:
            return None
        parts = handle.possible_names()
        scores: dict[str, int] = {}
        for part in parts:
            for person in self._namesakes(part):
                scores[person.id] = scores.get(person.id, 0) + len(part)
        if scores:
            return self._recall(max(scores, key=scores.__getitem__))
        return next((person for part in parts if len(part) > 2 for person in self._listed("l", part)), None)

    def _meet(self, person: Person) -> None:
        assert person.name
        self._named[person.id] = person
        if "p" + person.id not in self._memory:
            self._newcomers[person.id] = len(self._newcomers)
        if len(person.words) == 1 or person.name.unspaced:
            self._put("l" + tag(fold(person.name.canonical), self._key), person.id)
        full = person.name.full_words
        for word, (_, *tags) in zip(person.name.words, person.words, strict=True):
            for each in tags if len(full) > 1 and word in full else ():
                others = [id for id in self._memory.get("w" + each, "").split() if id != person.id]
                self._put("w" + each, " ".join([person.id, *others][:_NAMESAKES]))
        if self._stored is not None:
            self._put("p" + person.id, "|".join([person.gender, *map(" ".join, person.words)]))

    def _namesakes(self, word: str) -> list[Person]:
        return self._listed("w", word)

    def _listed(self, index: str, word: str) -> list[Person]:
        ids = self._memory.get(index + tag(word, self._key), "").split() if self._memory else []
        return [person for id in ids if (person := self._recall(id))]

    def _recall(self, id: str) -> Person | None:
        if id in self._named or "p" + id not in self._memory:
            return self._named.get(id)
        gender, *words = self._memory["p" + id].split("|")
        return Person(id, [word.split() for word in words], None, gender)

    def _put(self, entry: str, value: str) -> None:
        remember(self._memory, entry, value)

    @cached_property
    def _message(self) -> str:
        return tag("\0".join(self._texts), self._key)


def remember(memory: dict[str, str], entry: str, value: str) -> None:
    """As its latest entry."""
    memory.pop(entry, None)
    memory[entry] = value


def names_in(*texts: str) -> list[Name]:
    return [
        piece
        for text in texts
        if len(text) <= LONGEST_PARSED and "@" not in text
        for piece in read_names(normalized(text), Mention(pii.PERSON, text)) or ()
        if isinstance(piece, Name)
    ]


@lru_cache(maxsize=4096)
def _people_in(text: str, key: Key) -> list[Person]:
    return [_person(name, key) for name in names_in(text)]


def _person(name: Name, key: Key) -> Person:
    id = identity.fingerprint(name.family, name.canonical, key).hex()
    # An initial is tagged together with its person, or counting the tags would tell the letters.
    words = [[tag(part, key) for part in (id + fold(word)[:1], *_spellings(word))] for word in name.words]
    return Person(id, words, name)


def _spellings(word: str) -> list[str]:
    """As an e-mail address may have it: Müller is muller or mueller, and 晓明 is xiaoming."""
    if word.isascii() and word.isalpha():
        return [word]
    return list(dict.fromkeys([fold(word), fold(word.translate(_UMLAUTS)), romanized(word) or word]))


@lru_cache(maxsize=8192)
def tag(text: str, key: Key) -> str:
    return key.digest("known people", text.encode(errors="surrogatepass"))[:8].hex()
