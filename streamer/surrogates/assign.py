"""From a batch of mentions to their surrogates: read, look up, claim, write."""

import secrets
from collections.abc import Hashable, Sequence
from pathlib import Path

from streamer import pii
from streamer.metrics import Metrics
from streamer.spans import Mention
from streamer.store.entry import SALT_BYTES
from streamer.store.vault import Entry, Vault
from streamer.surrogates.batch import Batch, Reading
from streamer.surrogates.cache import Cache
from streamer.surrogates.claims import Claimer
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.last_digits import NUMBERS, follow_numbers
from streamer.surrogates.people import KnownPeople, tag
from streamer.surrogates.reading import LONGEST_PARSED
from streamer.surrogates.settings import PoolSettings
from streamer.surrogates.timeline import moved_dates

_LONGEST_PEOPLE = 200  # characters of other names in a cache key


class Surrogates:
    """Safe to share between threads. The caller closes the vault."""

    def __init__(
        self,
        vault: Vault,
        *,
        metrics: Metrics,
        pool: PoolSettings | None = None,
        models: Path | None = None,
    ) -> None:
        self._key = vault.key
        self._is_lasting = vault.is_lasting
        self._metrics = metrics
        self._cache = Cache(vault)
        self._claimer = Claimer(vault, metrics)
        self._hybrid = None
        if pool is not None:
            from streamer.surrogates.llm.hybrid import Hybrid  # `faker` mode starts faster without it

            self._hybrid = Hybrid(pool, models, vault, self._claimer, metrics)

    def for_messages(self, messages: Sequence[Sequence[Mention]]) -> list[list[str]]:
        """`assign`, with what only a whole message shows: its dates move together, and last digits follow."""
        dates: dict[int, str] = {}
        for mentions in filter(None, messages):
            if timed := [mention for mention in mentions if mention.timeline]:
                texts = moved_dates(timed, KeyedRandom(timed[0].timeline, self._key))
                dates |= {id(mention): text for mention, text in zip(timed, texts, strict=True) if text}
        assigned = iter(
            self.assign([each for mentions in messages for each in mentions if id(each) not in dates])
        )
        results: list[list[str]] = []
        for mentions in messages:
            surrogates, has_numbers = [], False
            for mention in mentions:
                surrogates.append(dates.get(id(mention)) or next(assigned))
                has_numbers |= mention.type in NUMBERS
            if has_numbers:
                follow_numbers(mentions, surrogates, self._digits_tag)
            results.append(surrogates)
        return results

    def _digits_tag(self, text: str) -> str:
        """An erasure changes it, since a conversation holds the ends of surrogates under these tags."""
        return tag(self._cache.last_erasure.hex() + text, self._key)

    def assign(self, mentions: Sequence[Mention]) -> list[str]:
        """Each mention's surrogate, in its own case and punctuation. Updates each `Mention.memory`."""
        firsts: dict[Hashable, int] = {}
        keys = [_key(mention, place, firsts) for place, mention in enumerate(mentions)]
        batch, people = Batch(self._key), None
        cache = self._cache.current()
        written: dict[Hashable, str] = {}
        new: dict[Hashable, tuple[Mention, Reading]] = {}
        for key, mention in zip(keys, mentions, strict=True):
            is_new = key not in written and key not in new
            if is_new and (text := cache.get(key)) is not None:
                written[key], is_new = text, False
            if is_new or (mention.people and mention.memory is not None):
                people = people if people and people.covers(mention) else KnownPeople(mention, self._key)
                if is_new:
                    new[key] = mention, batch.read(mention, people)
        held = self._resolve(batch) if new else {}
        for key, (mention, reading) in new.items():
            written[key] = batch.write(mention, reading, held)
            if not isinstance(key, int):
                cache[key] = written[key]
        if len(mentions) > len(new):
            self._metrics.count("vault_lookups", "hit", len(mentions) - len(new))
        return [written[key] for key in keys]

    def lookup(self, type: str | None, text: str) -> str | None:
        """The surrogate that the value already has. With no type, the first found under any."""
        for each in [pii.Type(type)] if type else pii.TYPES:
            mention, batch = Mention(each, text), Batch(self._key)
            reading = batch.read(mention, KnownPeople(mention, self._key))
            held = self._claimer.held(list(batch.fingerprints))
            if held and not batch.misses(held):
                return batch.write(mention, reading, held)
        return None

    def close(self) -> None:
        if self._hybrid:
            self._hybrid.close()
        self._cache.clear()

    def _resolve(self, batch: Batch) -> dict[bytes, Entry]:
        """Every needed entity's surrogate. People go first, and then those who follow them."""
        held = self._claimer.held(list(batch.fingerprints))
        misses = batch.misses(held)
        self._metrics.count("vault_lookups", "hit", len(held))
        self._metrics.count("vault_lookups", "miss", len(misses))
        for miss in misses if self._is_lasting else ():
            miss.salt = secrets.token_bytes(SALT_BYTES)
        while misses:
            ready = batch.ready(misses, held)
            if self._hybrid:
                held |= self._hybrid.serve([miss for miss in ready if not (miss.follow or miss.inherited)])
            held |= self._claimer.from_faker([miss for miss in ready if miss.fingerprint not in held])
            misses = [miss for miss in misses if miss.fingerprint not in held]
        return held


def _key(mention: Mention, place: int, firsts: dict[Hashable, int]) -> Hashable:
    """The same for mentions that are written alike. A number holds in this batch only, and is not cached."""
    if len(mention.text) > LONGEST_PARSED:
        return place
    if mention.type != pii.PERSON:
        return mention.type, mention.text, mention.numeric, mention.keep_prefix
    # A name's surrogate depends on who else is there.
    if mention.memory is not None:
        return place
    own = mention.text, mention.word_before, mention.halves, mention.numeric
    if sum(map(len, mention.people[:_LONGEST_PEOPLE])) < _LONGEST_PEOPLE:
        return *own, mention.people
    return firsts.setdefault((*own, id(mention.people)), place)
