"""A call to a worker, how it fails, and the worker that runs it in this process."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from streamer.errors import Rejected


class Budget(NamedTuple):
    seconds: float  # of CPU, so that a crowded or paused machine rejects nothing
    memory_bytes: int


class Call(NamedTuple):
    function: Callable[..., Any]  # of the worker's state, and then the arguments
    arguments: tuple[Any, ...]
    budget: Budget | None = None  # only a forked worker can be held to one


class CallFailed(Exception):
    """A call raised, ran past its budget, or died with its worker."""

    def __init__(self, rejection: Rejected) -> None:
        self.rejection = rejection


def crashed(error: BaseException) -> Rejected:
    if isinstance(error, MemoryError):
        return Rejected("too_large", "it needs more memory than allowed (limits.max_message_memory_bytes)")
    return Rejected("crashed", f"scrubbing it failed with {type(error).__name__}")  # its text may quote ours


def run(state: object, call: Call) -> tuple[Any, Rejected | None]:
    try:
        return call.function(state, *call.arguments), None
    except Exception as error:
        return None, crashed(error)


class Worker(Protocol):
    def submit(self, calls: Sequence[Call]) -> None:
        """Starts on the calls in order, and gives up any earlier ones."""

    def result(self) -> Any:
        """Of the next call. Raises `CallFailed`."""

    def close(self) -> object: ...


class LocalWorker:
    def __init__(self, state: object) -> None:
        self._state = state
        self._calls: Iterator[Call] = iter(())

    def submit(self, calls: Sequence[Call]) -> None:
        self._calls = iter(calls)

    def result(self) -> Any:
        answer, failure = run(self._state, next(self._calls))
        if failure:
            raise CallFailed(failure)
        return answer

    def close(self) -> None:
        self._calls = iter(())
