"""Spreads detection over several cores. Forked children share the loaded model's memory."""

import gc
import os
import pickle
import signal
import zlib
from collections.abc import Callable
from itertools import pairwise
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import NoReturn

from streamer.detect.detector import Detector, Job, Outcome, Report
from streamer.errors import StreamerError

# Below this, handing work over costs more than it saves.
_LEAST_SHARE = 2000  # characters
_LARGEST_SHARE = 120_000


class Processes:
    """Children detect while this process makes surrogates. A conversation always goes to the same child."""

    def __init__(self, detector: Detector, count: int) -> None:
        self._detector = detector
        self._children = [_fork(detector) for _ in range(count if count > 1 else 0)]
        self._in_step = True
        self._owner = os.getpid()

    def detect(self, job: Job, meanwhile: Callable[[list[Outcome]], None] = lambda _: None) -> Report:
        """A large job runs in rounds, and `meanwhile` gets the outcomes so far while the next one runs."""
        self._disown_if_forked()
        characters = sum(map(len, job.messages))
        if not self._children or (characters < _LEAST_SHARE and not any(job.conversations)):
            return self._detector.detect(job)
        if not self._in_step:
            raise StreamerError("an earlier call was interrupted or failed; make a new Scrubber")
        outcomes: list[Outcome] = [None] * len(job.messages)
        hits = misses = 0
        self._in_step = False  # until every answer is read, the pipes hold answers to this job
        nothing: list[list[int]] = [[] for _ in self._children]
        rounds = [nothing, *self._rounds(job, characters), nothing]
        for running, following in pairwise(rounds):
            for (_, pipe), share, next_share in zip(self._children, running, following, strict=True):
                if report := _exchange(pipe, bool(share), _part(job, next_share)):
                    hits, misses = hits + report.cache_hits, misses + report.cache_misses
                    for index, outcome in zip(share, report.outcomes, strict=True):
                        outcomes[index] = outcome
            if any(running) and any(following):
                meanwhile(outcomes[: min(share[0] for share in following if share)])
        self._in_step = True
        return Report(outcomes, hits, misses)

    def _rounds(self, job: Job, characters: int) -> list[list[list[int]]]:
        """For each round and child, the indexes of its messages."""
        count = len(self._children)
        total = -(-characters // (count * _LARGEST_SHARE)) or 1
        size = max(characters // (total * count) + 1, _LEAST_SHARE)
        rounds: list[list[list[int]]] = [[[] for _ in range(count)] for _ in range(total)]
        passed = 0
        for index, (message, name) in enumerate(zip(job.messages, job.conversations, strict=True)):
            turn, child = divmod(passed // size, count)  # neighbours stay together: they share cached shapes
            if name:
                child = zlib.crc32(name if isinstance(name, bytes) else name.encode(errors="replace")) % count
            rounds[turn][child].append(index)
            passed += len(message)
        return rounds

    def _disown_if_forked(self) -> None:
        """If the program forks, its copy must not read answers that are meant for the original."""
        if self._owner != os.getpid():
            self._children = []

    def close(self) -> None:
        self._disown_if_forked()
        for process, pipe in self._children:
            pipe.close()
            os.kill(process, signal.SIGKILL)  # it holds nothing that needs saving
            os.waitpid(process, 0)
        self._children = []


def _exchange(pipe: Connection, is_busy: bool, job: Job) -> Report | None:
    """Takes the child's last report and gives it the next job, before anything else is done with the report."""
    try:
        answer = pipe.recv_bytes() if is_busy else None
        if job.messages:
            pipe.send(job)
    except (EOFError, OSError):
        raise StreamerError("a detection process died, perhaps for lack of memory") from None
    report: Report | str | None = pickle.loads(answer) if answer else None
    if isinstance(report, str):
        raise StreamerError(f"detection failed with {report}")
    return report


def _part(job: Job, share: list[int]) -> Job:
    return job._replace(
        messages=[job.messages[i] for i in share], conversations=[job.conversations[i] for i in share]
    )


def _fork(detector: Detector) -> tuple[int, Connection]:
    ours, theirs = Pipe()
    if not (process := os.fork()):
        _serve(detector, theirs)
    theirs.close()
    return process, ours


def _serve(detector: Detector, pipe: Connection) -> NoReturn:
    """Answers jobs until the parent goes, which closes the pipe."""
    try:
        gc.freeze()  # leave the parent's objects, and so its pages, alone
        gc.set_threshold(50_000)  # a batch makes many objects and no cycles
        signal.set_wakeup_fd(-1)
        for stop in (signal.SIGINT, signal.SIGTERM):  # the parent decides when to stop, and may drain first
            signal.signal(stop, signal.SIG_IGN)
        os.closerange(0, 2)
        os.closerange(3, pipe.fileno())
        os.closerange(pipe.fileno() + 1, os.sysconf("SC_OPEN_MAX"))
        detector.warm_up()  # while the parent is still starting
        while True:
            job = pipe.recv()
            try:
                answer: Report | str = detector.detect(job)
            except Exception as error:
                answer = type(error).__name__  # its message may quote the text
            pipe.send(answer)
    finally:
        os._exit(0)
