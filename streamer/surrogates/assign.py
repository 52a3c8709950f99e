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

_MOST_PEOPLE_IN_A_CACHE_KEY = 16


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
        self._salt_bytes = SALT_BYTES if vault.is_lasting else 0
        self._metrics = metrics
        self._cache = Cache(vault)
        self._claimer = Claimer(vault, metrics)
        self._hybrid = None
        if pool is not None:
            from streamer.surrogates.llm.hybrid import Hybrid  # `faker` mode starts faster without it

            self._hybrid = Hybrid(pool, models, vault, self._claimer, metrics)

    def for_messages(self, messages: Sequence[Sequence[Mention]]) -> list[list[str]]:
        """`assign`, with what only a whole message shows: its dates move together, and last digits follow."""
        moved = [self._moved_dates(mentions) for mentions in messages]
        rest = [m for own, dates in zip(messages, moved, strict=True) for m in own if id(m) not in dates]
        assigned, results = iter(self.assign(rest)), []
        for mentions, dates in zip(messages, moved, strict=True):
            results.append([dates.get(id(mention)) or next(assigned) for mention in mentions])
            if any(mention.type in NUMBERS for mention in mentions):
                follow_numbers(mentions, results[-1], self._digits_tag)
        return results

    def _digits_tag(self, text: str) -> str:
        """An erasure changes it, since a conversation holds the ends of surrogates under these tags."""
        return tag(self._cache.last_erasure.hex() + text, self._key)

    def _moved_dates(self, mentions: Sequence[Mention]) -> dict[int, str]:
        """By each mention's `id`."""
        if not (dates := [mention for mention in mentions if mention.timeline]):
            return {}
        texts = moved_dates(dates, KeyedRandom(dates[0].timeline, self._key))
        return {id(mention): text for mention, text in zip(dates, texts, strict=True) if text}

    def assign(self, mentions: Sequence[Mention]) -> list[str]:
        """Each mention's surrogate, in its own case and punctuation. Updates each `Mention.memory`."""
        keys = [_cache_key(mention) or place for place, mention in enumerate(mentions)]
        batch, people = Batch(self._key), None
        cache = self._cache.current()
        written: dict[Hashable, str] = {}
        new: dict[Hashable, tuple[Mention, Reading]] = {}
        for key, mention in zip(keys, mentions, strict=True):
            if (text := cache.get(key)) is not None:
                written[key] = text
            is_new = key not in written and key not in new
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
        for miss in misses:
            miss.salt = secrets.token_bytes(self._salt_bytes)
        while misses:
            ready = batch.ready(misses, held)
            if self._hybrid:
                held |= self._hybrid.serve([miss for miss in ready if not (miss.follow or miss.inherited)])
            held |= self._claimer.from_faker([miss for miss in ready if miss.fingerprint not in held])
            misses = [miss for miss in misses if miss.fingerprint not in held]
        return held


def _cache_key(mention: Mention) -> Hashable | None:
    if len(mention.text) > LONGEST_PARSED:
        return None
    if mention.type != pii.PERSON:
        return mention.type, mention.text, mention.numeric, mention.keep_prefix
    # A name's surrogate depends on who else is there.
    if mention.memory is None and len(mention.people) <= _MOST_PEOPLE_IN_A_CACHE_KEY:
        return mention.text, mention.word_before, mention.people, mention.halves, mention.numeric
    return None
