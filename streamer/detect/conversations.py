"""A short, expiring memory of each conversation. It lives in RAM only."""

import time
from collections import OrderedDict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from streamer.codecs.fields import Path
from streamer.policy.schema import Conversations

_PEOPLE, _NAME_LENGTH, _TURN_LENGTH, _TURN_FIELDS = 32, 80, 120, 8


@dataclass(slots=True, repr=False)
class Conversation:
    turns: dict[Path, str] = field(default_factory=dict)
    people: dict[str, None] = field(default_factory=dict)  # a set that keeps its order
    seen_at: float = 0.0

    def next_turn(self, path: Path, text: str) -> str:
        """Notes this turn, and gives the end of the one before it in the same field."""
        previous = self.turns.pop(path, "")
        self.turns[path] = text[-_TURN_LENGTH:]
        if len(self.turns) > _TURN_FIELDS:
            del self.turns[next(iter(self.turns))]
        return previous

    def meet(self, names: Iterable[str]) -> None:
        for name in names:
            self.people[name[:_NAME_LENGTH]] = None
            if len(self.people) > _PEOPLE:
                del self.people[next(iter(self.people))]


class Memory:
    def __init__(self, settings: Conversations, clock: Callable[[], float] = time.monotonic) -> None:
        self._settings = settings
        self._clock = clock
        self._conversations: OrderedDict[int, Conversation] = OrderedDict()

    def recall(self, name: str | bytes) -> Conversation:
        self.expire()
        key = hash(name)  # of one size, however long the name
        conversation = self._conversations.pop(key, None) or Conversation()
        conversation.seen_at = self._clock()
        self._conversations[key] = conversation
        if len(self._conversations) > self._settings.max_remembered:
            self._conversations.popitem(last=False)
        return conversation

    def expire(self) -> None:
        oldest_kept = self._clock() - self._settings.expiry_seconds
        while self._conversations and next(iter(self._conversations.values())).seen_at < oldest_kept:
            self._conversations.popitem(last=False)
