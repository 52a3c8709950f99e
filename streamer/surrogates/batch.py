"""The entities that a batch of mentions needs, and each mention written with their surrogates."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from streamer import pii
from streamer.codecs.codings import is_number
from streamer.spans import Mention
from streamer.store.keys import Key
from streamer.store.vault import Entry
from streamer.surrogates import identity
from streamer.surrogates.claims import Entity, is_placeholder
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.kinds.handles import Handle
from streamer.surrogates.kinds.names import Name
from streamer.surrogates.people import KnownPeople, Person, names_in, new_words
from streamer.surrogates.reading import read
from streamer.surrogates.value import Value
from streamer.surrogates.writing import in_width_of

_LINE_BREAK = re.compile(r"\r?\n")


class _Use(NamedTuple):
    """An entity, and how one mention writes its surrogate."""

    fingerprint: bytes
    write: Callable[[str, KeyedRandom], str]


# Text that stays, or one or two uses that could stand there: the first whose entity has a surrogate does.
Reading = list[str | list[_Use]]


class Batch:
    def __init__(self, key: Key) -> None:
        self._key = key
        self._entities: dict[bytes, Entity] = {}
        self._made_in: dict[Entity, KnownPeople] = {}  # for those that no mention has given in full yet
        self._uses: list[list[_Use]] = []
        self.fingerprints: dict[bytes, None] = {}  # to look up

    def read(self, mention: Mention, people: KnownPeople) -> Reading:
        pieces = read(mention)
        has_others = mention.people and (len(pieces) > 1 or mention.people != (mention.text,))
        if has_others and any(isinstance(each, Name | Handle) for each in pieces):
            people.meet()
        return [
            each if isinstance(each, str) else self._use(each, mention, people) for each in pieces if each
        ]

    def misses(self, held: Mapping[bytes, Entry]) -> list[Entity]:
        """The entities that need a surrogate, with the people whom they must follow."""
        settled = set(held)
        for uses in self._uses:
            if uses[0].fingerprint not in settled:
                entity: Entity | None = self._entities[uses[-1].fingerprint]
                while entity and entity.fingerprint not in settled:
                    settled.add(entity.fingerprint)
                    relative = entity.relative
                    entity = self._entities[relative.fingerprint] if relative and relative.name else None
        return [entity for own, entity in self._entities.items() if own in settled and own not in held]

    def ready(self, misses: list[Entity], held: Mapping[bytes, Entry]) -> list[Entity]:
        """Those that wait for no other miss, each told whose words it follows."""
        waiting = {miss.fingerprint: place for place, miss in enumerate(misses)}
        free = [miss for miss in misses if not (miss.relative and miss.relative.fingerprint in waiting)]
        # Of a family that is all new, the first draws the name.
        ready = [
            miss
            for miss in free
            if not miss.kin
            or any(person.fingerprint in held for person in miss.kin)
            or all(waiting.get(p.fingerprint, len(misses)) > waiting[miss.fingerprint] for p in miss.kin)
        ]
        ready = ready or free or misses  # the people of two messages can wait for each other
        for miss in ready:
            if miss.relative or miss.kin:
                people = [miss.relative, *miss.kin] if miss.relative else miss.kin
                known = [(each, new) for each in people if (new := _lent(held, each.fingerprint))]
                miss.lenders = {each.fingerprint: new for each, new in known if each is miss.relative}
                miss.follow = partial(new_words, known, self._key) if known else None
            if not miss.formers or miss.follow:
                continue
            formers = [new for each in miss.formers if (new := _lent(held, each))]
            if len(formers) == len(miss.formers):
                miss.inherited = miss.value.from_formers(formers)
                miss.lenders = dict(zip(miss.formers, formers, strict=True))
        return ready

    def write(self, mention: Mention, reading: Reading, held: Mapping[bytes, Entry]) -> str:
        text = ""
        for piece in reading:
            if isinstance(piece, str):
                text += piece
                continue
            fingerprint, write = piece[0] if piece[0].fingerprint in held else piece[-1]
            stored = held[fingerprint]
            rng = KeyedRandom(fingerprint + stored.salt, self._key)
            text += stored.surrogate if is_placeholder(stored) else write(stored.surrogate, rng)
        if mention.numeric and not is_number(text):
            rng = KeyedRandom(text.encode(errors="replace"), self._key)
            return str(rng.between(1, 9)) + rng.digits(len(text) - 1)
        if "\n" in mention.text:  # one line out for each line in, even with a placeholder
            text += "".join(_LINE_BREAK.findall(mention.text)[text.count("\n") :])
        return text if mention.text.isascii() else in_width_of(mention.text, text)

    def _use(self, value: Value, mention: Mention, people: KnownPeople) -> list[_Use]:
        uses, person = [], None
        if isinstance(value, Name) and (whole := people.full_name_of(value, mention)):
            person, places = whole
            self._add_person(person, people)
            if mention.halves and person.name:
                self._entities[person.fingerprint].formers = self._look_up(names_in(*mention.halves))
            uses.append(_Use(person.fingerprint, partial(value.write_as_part, places)))
        # Someone known only from an earlier turn may have expired from the vault since.
        if not (person and person.name):
            entity = self._add(value, mention.type, people)
            if self._made_in.pop(entity, None) is people:
                entity.value = value  # it knows its surroundings and its title
            uses.append(_Use(entity.fingerprint, value.write))
        self._uses.append(uses)
        return uses

    def _add(self, value: Value, type: pii.Type, people: KnownPeople) -> Entity:
        fingerprint = identity.fingerprint(value.family, value.canonical, self._key)
        if (entity := self._entities.get(fingerprint)) is None:
            entity = self._entities[fingerprint] = Entity(fingerprint, type, value, people.relative_of(value))
            self._made_in[entity] = people
            self.fingerprints[fingerprint] = None
            if isinstance(value, Name):
                entity.kin = people.kin_of(value, fingerprint.hex())
                for person in entity.kin:
                    self.fingerprints[person.fingerprint] = None
            elif formers := value.formers():
                entity.formers = self._look_up(formers)
            if entity.relative:
                self._add_person(entity.relative, people)
        return entity

    def _look_up(self, values: Sequence[Value]) -> list[bytes]:
        fingerprints = [identity.fingerprint(value.family, value.canonical, self._key) for value in values]
        self.fingerprints |= dict.fromkeys(fingerprints)
        return fingerprints

    def _add_person(self, person: Person, people: KnownPeople) -> None:
        self.fingerprints[person.fingerprint] = None
        if person.name:
            self._add(person.name, pii.PERSON, people)


def _lent(held: Mapping[bytes, Entry], fingerprint: bytes) -> str | None:
    """The entity's surrogate, if another can take words from it."""
    entry = held.get(fingerprint)
    return entry.surrogate if entry and not is_placeholder(entry) else None
