"""From a batch of mentions to their surrogates: read, look up, claim, write."""

import re
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from streamer.metrics import Metrics
from streamer.spans import TYPES, Mention
from streamer.store.keys import Key
from streamer.store.vault import Vault
from streamer.surrogates.cast import Cast
from streamer.surrogates.claims import Claimer, Entity, fingerprint_of, is_placeholder
from streamer.surrogates.dice import Dice
from streamer.surrogates.kinds.names import Name, NamePart
from streamer.surrogates.reading import LONGEST_PARSED, read
from streamer.surrogates.recent import Recent
from streamer.surrogates.settings import PoolSettings
from streamer.surrogates.value import Value
from streamer.surrogates.writing import in_width_of

_LARGEST_CACHED_CAST = 16
_LINE_BREAK = re.compile(r"\r?\n")


class _Placed(NamedTuple):
    value: Value
    fingerprint: bytes


_Reading = list[str | _Placed]


class Surrogates:
    """Safe to share between threads. Takes the key that opened the vault, which the caller closes."""

    def __init__(
        self,
        key: Key,
        vault: Vault,
        *,
        metrics: Metrics,
        pool: PoolSettings | None = None,
        models: Path | None = None,
    ) -> None:
        self._key = key.for_namespace(vault.namespace)
        self._metrics = metrics
        self._recent = Recent(vault.expiry_seconds)
        self._claimer = Claimer(self._key, vault, metrics)
        self._hybrid = None
        if pool is not None:
            from streamer.surrogates.llm.hybrid import Hybrid  # `faker` mode starts faster without it

            self._hybrid = Hybrid(pool, models, vault, self._claimer, metrics)

    def assign(self, mentions: Sequence[Mention]) -> list[str]:
        """Each mention's surrogate, in its own case and punctuation."""
        self._recent.drop_if_stale()
        keys = [_cache_key(mention) or place for place, mention in enumerate(mentions)]
        written: dict[Hashable, str] = {}
        new: dict[Hashable, Mention] = {}
        for key, mention in zip(keys, mentions, strict=True):
            if (text := self._recent.get(key)) is None:
                new.setdefault(key, mention)
            else:
                written[key] = text
        if new:
            entities: dict[bytes, Entity] = {}
            casts: dict[int, Cast] = {}
            readings = [self._read(mention, entities, casts) for mention in new.values()]
            held = self._settle(entities)
            for (key, mention), reading in zip(new.items(), readings, strict=True):
                written[key] = self._write(mention, reading, held)
                if not isinstance(key, int):
                    self._recent.put(key, written[key])
        if len(mentions) > len(new):
            self._metrics.count("vault_lookups", "hit", len(mentions) - len(new))
        return [written[key] for key in keys]

    def lookup(self, type: str | None, text: str) -> str | None:
        """The surrogate that the value already has. With no type, the first found under any."""
        for each in [type] if type else TYPES:
            mention, entities = Mention(each, text), dict[bytes, Entity]()
            reading = self._read(mention, entities, {})
            held = self._claimer.held([piece.fingerprint for piece in reading if isinstance(piece, _Placed)])
            if held and all(isinstance(piece, str) or piece.fingerprint in held for piece in reading):
                return self._write(mention, reading, held)
        return None

    def close(self) -> None:
        if self._hybrid:
            self._hybrid.close()
        self._recent.clear()

    def _read(self, mention: Mention, entities: dict[bytes, Entity], casts: dict[int, Cast]) -> _Reading:
        """Reads the mention, and adds to `entities` those that it needs."""
        # By identity: the mentions of a message share one tuple, and hashing a long one each time is slow.
        if (cast := casts.get(id(mention.people))) is None:
            cast = casts[id(mention.people)] = Cast(mention.people)
        reading: _Reading = []
        for piece in read(mention):
            if isinstance(piece, str):
                reading.append(piece)
                continue
            value = cast.in_full(piece) if isinstance(piece, Name) else piece
            whole = value.person if isinstance(value, NamePart) else value
            entity = self._entity(whole, mention.type, cast, entities)
            entity.needed = True
            if whole is piece and isinstance(whole, Name) and not entity.mentioned:
                entity.value, entity.mentioned = whole, True  # it knows its surroundings; the cast's does not
            reading.append(_Placed(value, entity.fingerprint))
        return reading

    def _entity(self, value: Value, type: str, cast: Cast, entities: dict[bytes, Entity]) -> Entity:
        fingerprint = fingerprint_of(value, self._key)
        if (entity := entities.get(fingerprint)) is None:
            entity = entities[fingerprint] = Entity(fingerprint, type, value)
            if relative := cast.relative_of(value):
                entity.relative = relative, self._entity(relative.person, "PERSON", cast, entities)
        return entity

    def _settle(self, entities: dict[bytes, Entity]) -> dict[bytes, str]:
        """Every needed entity's surrogate. People go first, and then those who follow them."""
        held = self._claimer.held(list(entities))
        misses = _missing(entities, held)
        self._metrics.count("vault_lookups", "hit", len(held))
        self._metrics.count("vault_lookups", "miss", len(misses))
        while misses:
            waiting = {entity.fingerprint for entity in misses}
            ready = [
                miss for miss in misses if not (miss.relative and miss.relative[1].fingerprint in waiting)
            ]
            ready = ready or misses  # two messages' casts can make people wait for each other
            for miss in ready:
                if miss.relative and (surrogate := held.get(miss.relative[1].fingerprint)):
                    miss.known = {} if is_placeholder(surrogate) else miss.relative[0].known(surrogate)
            if self._hybrid:
                held |= self._hybrid.serve([miss for miss in ready if not miss.known])
            held |= self._claimer.from_faker([miss for miss in ready if miss.fingerprint not in held])
            misses = [miss for miss in misses if miss.fingerprint not in held]
        return held

    def _write(self, mention: Mention, reading: _Reading, held: dict[bytes, str]) -> str:
        text = ""
        for piece in reading:
            if isinstance(piece, str):
                text += piece
            elif is_placeholder(surrogate := held[piece.fingerprint]):
                text += surrogate
            else:
                text += piece.value.write(surrogate, Dice(piece.fingerprint, self._key))
        if "\n" in mention.text:  # one line out for each line in, even with a placeholder
            text += "".join(_LINE_BREAK.findall(mention.text)[text.count("\n") :])
        return text if mention.text.isascii() else in_width_of(mention.text, text)


def _cache_key(mention: Mention) -> Hashable | None:
    if len(mention.text) > LONGEST_PARSED:
        return None
    if mention.type != "PERSON":
        return mention.type, mention.text, mention.numeric
    # A name's surrogate depends on who else is there.
    if len(mention.people) <= _LARGEST_CACHED_CAST:
        return mention.text, mention.people, mention.numeric
    return None


def _missing(entities: dict[bytes, Entity], held: dict[bytes, str]) -> list[Entity]:
    """The needed entities that have no surrogate, with the people whom they must follow."""
    misses = [entity for entity in entities.values() if entity.needed and entity.fingerprint not in held]
    for miss in misses:  # grows as it goes
        if miss.relative:
            relative, person = miss.relative
            if relative.needed and not person.needed and person.fingerprint not in held:
                person.needed = True
                misses.append(person)
    return misses
