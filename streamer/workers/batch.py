"""One batch on its way through the workers: cut into parts, and rid of any message that breaks a worker."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, chain, islice
from typing import Any

from streamer.codecs.record import Codec
from streamer.errors import Rejected, Unavailable
from streamer.metrics import Series
from streamer.spans import Mention
from streamer.store.conversations import Conversation
from streamer.workers.calls import Budget, Call, CallFailed, Worker
from streamer.workers.steps import Detected, Steps, Surrogates

_LEAST_PART = 2000  # characters; below this, handing work over costs more than it saves
_LARGEST_PART = 100_000
_OBJECT_SIZE = 200  # for a payload that has no length in characters
_BLAMELESS_FAILURES = 3
_TEXT = (str, bytes)

Keys = Sequence[str | bytes | None]
Part = list[int]  # places in the batch
_Mentions = list[list[Mention]]  # of each message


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
        self._detected = 0  # so many of them have given their mentions
        self._running: Part = []
        self._conversations: dict[int, bytes] = {}
        self._rejected: dict[int, Rejected] = {}
        self._within_budget: set[int] = set()
        self._blameless_failures = 0
        self.counts: Counter[Series] = Counter()

    def start(self) -> Iterator[_Mentions]:
        """Decodes the batch, and gives the mentions of its first parts, up to one that has a conversation."""
        self.counts.clear()
        places = [at for at in range(len(self._sizes)) if at not in self._rejected]
        cuts = _cut([self._sizes[at] for at in places], len(self._workers))
        return self._start([places[cut] for cut in cuts])

    def conversations(self) -> list[bytes]:
        """Those that the rest belongs to. Turns are read in order, so each is brought into one part."""
        ids, rest = set(self._conversations.values()), self._parts[self._detected :]
        if ids and sum(len(self._ids_in(part)) for part in rest) > len(ids):
            threads: dict[object, Part] = {}
            for place in chain(*rest):
                threads.setdefault(self._conversations.get(place, place), []).append(place)
            groups = list(threads.values())
            cuts = _cut([sum(map(self._sizes.__getitem__, group)) for group in groups], len(self._workers))
            self._parts[self._detected :] = [list(chain(*groups[cut])) for cut in cuts]
            list(self._decode())
        return list(ids)

    def detect(self, conversations: dict[bytes, Conversation]) -> Iterator[_Mentions]:
        """The mentions of the rest."""
        rest = self._parts[self._detected :]
        states = [({id: conversations[id] for id in self._ids_in(part)},) for part in rest]
        return self._in_rounds(self._map(Steps.detect, states), conversations)

    def _start(self, parts: list[Part]) -> Iterator[_Mentions]:
        self._parts, self._detected, self._conversations = parts, 0, {}

        def leading() -> Iterator[Detected]:
            for part, answer in zip(parts, self._decode(), strict=True):
                if isinstance(answer, dict):
                    self._conversations |= {part[at]: id for at, id in answer.items()}
                elif not self._conversations:
                    yield answer

        return self._in_rounds(leading(), {})

    def _in_rounds(
        self, answers: Iterator[Detected], states: dict[bytes, Conversation]
    ) -> Iterator[_Mentions]:
        """A part from each worker at a time. They go on while the caller assigns."""
        while round := list(islice(answers, len(self._workers))):
            self._detected += len(round)
            for _, advanced, counts in round:
                states.update(advanced)
                for series, amount in counts.items():
                    self.counts[series] += amount
            yield [mentions for part, _, _ in round for mentions in part]

    def _ids_in(self, part: Part) -> set[bytes]:
        return set(filter(None, map(self._conversations.get, part)))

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
            [[mentions]] = list(self._start([[place]])) or self.detect(
                {id: Conversation() for id in self._conversations.values()}
            )
            list(self._map(Steps.encode, [([["[X]"] * len(mentions)],)]))
        except CallFailed as failure:
            return failure.rejection
        return None

    def _decode(self) -> Iterator[Any]:
        arguments = [
            (
                number < len(self._workers),
                self._codec,
                [self._payloads[place] for place in part],
                [self._keys[place] for place in part],
            )
            for number, part in enumerate(self._parts[self._detected :], self._detected)
        ]
        return self._map(Steps.decode, arguments)

    def _map(self, step: Callable[..., Any], arguments: Sequence[tuple[Any, ...]]) -> Iterator[Any]:
        """Runs a step on as many of the last parts as there are arguments, and yields the answers in order."""
        count, numbers = len(self._workers), range(len(self._parts) - len(arguments), len(self._parts))
        calls = [
            Call(step, (n, *own), None if self._within_budget.issuperset(self._parts[n]) else self._budget)
            for n, own in zip(numbers, arguments, strict=True)
        ]
        for first, number in enumerate(numbers[:count]):
            self._workers[number % count].submit(calls[first::count])
        for number in numbers:
            self._running = self._parts[number]
            yield self._workers[number % count].result()


def _cut(sizes: list[int], workers: int) -> Iterator[slice]:
    """Parts of even size, as many for each worker. Neighbours stay together: they share cached templates."""
    edges = list(accumulate(sizes, initial=0))
    rounds = -(-edges[-1] // (workers * _LARGEST_PART)) or 1
    target, start = max(edges[-1] / (rounds * workers), _LEAST_PART), 0
    while start < len(sizes):
        end = min(bisect_left(edges, edges[start] + target), len(sizes))
        if end - 1 > start and sizes[end - 1] > _LARGEST_PART:
            end -= 1  # a large message stands alone, and so is quickly blamed
        yield slice(start, end)
        start = end
