"""One batch on its way through the workers: cut into parts, and rid of any message that breaks a worker."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from streamer.codecs.record import Codec
from streamer.errors import Rejected, Unavailable
from streamer.metrics import Series
from streamer.spans import Mention
from streamer.store.conversations import Conversation
from streamer.workers.calls import Budget, Call, CallFailed, Worker
from streamer.workers.steps import Steps, Surrogates

_LEAST_PART = 2000  # characters; below this, handing work over costs more than it saves
_LARGEST_PART = 100_000
_OBJECT_SIZE = 200  # for a payload that has no length in characters
_BLAMELESS_FAILURES = 3
_TEXT = (str, bytes)

Keys = Sequence[str | bytes | None]
Part = list[int]  # places in the batch
_Group = tuple[Sequence[int], int]  # places that stay together, and their size


def sizes_of(payloads: Sequence[object]) -> list[int]:
    return [len(payload) + 20 if isinstance(payload, _TEXT) else _OBJECT_SIZE for payload in payloads]


def workers_wanted(sizes: list[int]) -> int:
    return min(sum(sizes) // _LEAST_PART, len(sizes))


class Batch:
    def __init__(
        self,
        payloads: Sequence[Any],
        sizes: list[int],
        keys: Keys,
        codec: Codec,
        workers: Sequence[Worker],
        budget: Budget | None,
    ) -> None:
        self._payloads, self._keys, self._codec = payloads, keys, codec
        self._workers, self._budget = workers, budget
        self._sizes = sizes
        self._parts: list[Part] = []
        self._running: Part = []
        self._conversations: dict[int, bytes] = {}
        self._rejected: dict[int, Rejected] = {}
        self._within_budget: set[int] = set()
        self._blameless_failures = 0
        self.counts: Counter[Series] = Counter()

    def decode(self) -> list[bytes]:
        """The conversations that the batch belongs to."""
        self._decode([((at,), size) for at, size in enumerate(self._sizes) if at not in self._rejected])
        ids = set(self._conversations.values())
        # Turns are read in order, so a conversation must be in one part.
        if ids and sum(len(self._ids_in(part)) for part in self._parts) > len(ids):
            groups: dict[object, Part] = {}
            for place in chain(*self._parts):
                groups.setdefault(self._conversations.get(place, place), []).append(place)
            self._decode([(group, sum(map(self._sizes.__getitem__, group))) for group in groups.values()])
        return list(ids)

    def _ids_in(self, part: Part) -> set[bytes]:
        return set(filter(None, map(self._conversations.get, part)))

    def detect(self, conversations: dict[bytes, Conversation]) -> Iterator[list[list[Mention]]]:
        """Each message's mentions, a round of parts at a time: the workers go on while the caller assigns."""
        self.counts.clear()
        states = [({id: conversations[id] for id in self._ids_in(part)},) for part in self._parts]
        answers = self._map(Steps.detect, states)
        while round := list(islice(answers, len(self._workers))):
            for _, advanced, counts in round:
                conversations.update(advanced)
                for series, amount in counts.items():
                    self.counts[series] += amount
            yield [mentions for part, _, _ in round for mentions in part]

    def encode(self, surrogates: Iterable[Surrogates]) -> list[Any]:
        return self._finish(Steps.encode, surrogates)

    def explain(self, surrogates: Iterable[Surrogates]) -> list[Any]:
        return self._finish(Steps.explain, surrogates)

    def findings(self, surrogates: Iterable[Surrogates]) -> list[Any]:
        return self._finish(Steps.findings, surrogates)

    def _finish(self, step: Callable[..., list[Any]], surrogates: Iterable[Surrogates]) -> list[Any]:
        """The result of the last step for each message, in the batch's order."""
        remaining = iter(surrogates)
        answers = self._map(step, [(list(islice(remaining, len(part))),) for part in self._parts])
        results = dict(zip(chain(*self._parts), chain(*answers), strict=True)) | self._rejected
        for each in results.values():
            if isinstance(each, Rejected):
                self.counts["rejections", each.reason] += 1
        return [
            payload if (result := results[place]) is None else result
            for place, payload in enumerate(self._payloads)
        ]

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Swallows a worker's failure, and rejects the messages that cause it, so that the caller can try again."""
        try:
            yield
        except CallFailed as failure:
            suspects, rejection = self._running, failure.rejection
        else:
            return
        is_plain = len(suspects) == 1 and rejection.reason != "crashed"
        verdicts = {place: rejection if is_plain else self._try_alone(place) for place in suspects}
        if guilty := {place: verdict for place, verdict in verdicts.items() if verdict}:
            self._rejected |= guilty
        elif rejection.reason != "crashed" and not self._within_budget.issuperset(suspects):
            self._within_budget.update(suspects)  # each message keeps to it, and only their sum does not
        elif (failures := self._blameless_failures + 1) < _BLAMELESS_FAILURES:
            self._blameless_failures = failures
        else:
            raise Unavailable(f"worker processes keep failing on no message in particular: {rejection}")

    def _try_alone(self, place: int) -> Rejected | None:
        try:
            self._decode([([place], self._sizes[place])])
            [[mentions]] = self.detect({id: Conversation() for id in self._conversations.values()})
            list(self._map(Steps.encode, [([["[X]"] * len(mentions)],)]))
        except CallFailed as failure:
            return failure.rejection
        return None

    def _decode(self, groups: list[_Group]) -> None:
        self._parts = _cut(groups, len(self._workers))
        arguments = [
            (
                number < len(self._workers),
                self._codec,
                [self._payloads[place] for place in part],
                [self._keys[place] for place in part],
            )
            for number, part in enumerate(self._parts)
        ]
        ids = zip(chain(*self._parts), chain(*self._map(Steps.decode, arguments)), strict=True)
        self._conversations = {place: id for place, id in ids if id}

    def _map(self, step: Callable[..., Any], arguments: Sequence[tuple[Any, ...]]) -> Iterator[Any]:
        """Runs a step on every part, and yields the answers in order."""
        count = len(self._workers)
        calls = [
            Call(step, (number, *own), None if self._within_budget.issuperset(part) else self._budget)
            for number, (part, own) in enumerate(zip(self._parts, arguments, strict=True))
        ]
        for first, worker in enumerate(self._workers[: len(calls)]):
            worker.submit(calls[first::count])
        for number, part in enumerate(self._parts):
            self._running = part
            yield self._workers[number % count].result()


def _cut(groups: list[_Group], workers: int) -> list[Part]:
    """Parts of even size, as many for each worker. Neighbours stay together: they share cached templates."""
    total = sum(size for _, size in groups)
    rounds = -(-total // (workers * _LARGEST_PART)) or 1
    target = max(total / (rounds * workers), _LEAST_PART)
    parts: list[Part] = []
    filled = target
    for group, size in groups:
        if filled >= target or size > _LARGEST_PART:  # a large message stands alone, and so is quickly blamed
            parts.append([])
            filled = 0
        parts[-1] += group
        filled += size
    return parts
