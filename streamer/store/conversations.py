"""What is remembered of a conversation, and the contract of a store for it. It holds no original."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Protocol, Self

from streamer.caches import TtlCache

Entries = dict[str, str]

# The latest entries of each section that are kept.
_SECTIONS = {"turns": 8, "names": 128, "answers": 256, "people": 256}


@dataclass(slots=True, repr=False)
class Conversation:
    """Every key is a keyed fingerprint, and the latest entry of a section comes last."""

    turns: Entries = field(default_factory=dict)  # by field: the end of its last turn, scrubbed
    names: Entries = field(default_factory=dict)  # by part of a name: its length, if its script has no spaces
    answers: Entries = field(default_factory=dict)  # by turn: what the turn before it gave away
    people: Entries = field(default_factory=dict)  # whom later surrogates follow


class ConversationStore(Protocol):
    """Entries are written one by one, so two workers that share a conversation lose none of each other's.

    Any call may raise `Unavailable`, after which it is safe to repeat.
    """

    def load(self, ids: Sequence[bytes]) -> list[Entries]:
        """Each conversation's entries; none if it is new or has expired."""

    def save(self, changes: Mapping[bytes, Mapping[str, str | None]]) -> None:
        """Writes entries, deletes those that are None, and starts each conversation's expiry afresh."""

    def close(self) -> None: ...


class Conversations(dict[bytes, Conversation]):
    """The conversations of one batch. The store sees no change until `save`."""

    def __init__(self, store: ConversationStore, loaded: dict[bytes, Entries]) -> None:
        super().__init__({id: _unpack(entries) for id, entries in loaded.items()})
        self._store, self._loaded = store, loaded

    @classmethod
    def load(cls, store: ConversationStore, ids: Sequence[bytes]) -> Self:
        return cls(store, dict(zip(ids, store.load(ids), strict=True)) if ids else {})

    def save(self) -> None:
        if self:
            self._store.save({id: _changes(self._loaded[id], each) for id, each in self.items()})


# A stored entry is `section:key` → `rank:value`. The rank keeps the order, which a store need not.
def _rank(stored: str) -> int:
    return int(stored.partition(":")[0])


def _unpack(entries: Entries) -> Conversation:
    conversation = Conversation()
    for name, stored in sorted(entries.items(), key=lambda entry: _rank(entry[1])):
        section, _, key = name.partition(":")
        getattr(conversation, section)[key] = stored.partition(":")[2]
    return conversation


def _changes(loaded: Entries, conversation: Conversation) -> dict[str, str | None]:
    changes: dict[str, str | None] = dict.fromkeys(loaded)
    new_ranks = count(max(map(_rank, loaded.values()), default=0) + 1)
    for section, most in _SECTIONS.items():
        rank = 0
        for key, value in list(getattr(conversation, section).items())[-most:]:
            stored = loaded.get(name := f"{section}:{key}")
            if stored and _rank(stored) >= rank and stored.partition(":")[2] == value:
                rank = _rank(stored)
                del changes[name]
            else:
                changes[name] = f"{(rank := next(new_ranks))}:{value}"
    return changes


class MemoryConversations:
    def __init__(self, expiry_seconds: float, most: int) -> None:
        self._held: TtlCache[bytes, Entries] = TtlCache(most, expiry_seconds)
        self._lock = threading.Lock()

    def load(self, ids: Sequence[bytes]) -> list[Entries]:
        return [self._held.get(id, {}) for id in ids]

    def save(self, changes: Mapping[bytes, Mapping[str, str | None]]) -> None:
        with self._lock:
            for id, own in changes.items():
                entries = {**self._held.get(id, {}), **own}
                self._held.pop(id, None)  # so that it goes to the back of the queue
                self._held[id] = {name: value for name, value in entries.items() if value is not None}

    def close(self) -> None:
        self._held.clear()
