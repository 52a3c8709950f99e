"""Runs a measurement in a new process on chosen cores, so that it starts cold and has no others."""

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, TypeVar

Result = TypeVar("Result")
_work: Any = None
_ready: Any = None


def pin(cores: int) -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])


def isolated(cores: int, function: Callable[..., Result], *arguments: object) -> Result:
    with ProcessPoolExecutor(1, get_context("spawn"), pin, (cores,)) as process:
        return process.submit(function, *arguments).result()


def timed_in_shares(
    work: Callable[[Any], Result], shares: Sequence[Any], warm_up: Any
) -> tuple[float, list[Result]]:
    """The seconds until the last of the forked processes, one for each share, has finished."""
    global _work, _ready
    _work, _ready = work, get_context("fork").Barrier(len(shares))
    with ProcessPoolExecutor(len(shares), get_context("fork"), _run, (warm_up,)) as processes:
        list(processes.map(_meet, shares))
        started = time.perf_counter()
        results = list(processes.map(_run, shares))
        return time.perf_counter() - started, results


def _meet(_: Any) -> None:
    _ready.wait()  # until every process has warmed up


def _run(share: Any) -> Any:
    return _work(share)
