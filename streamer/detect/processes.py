"""Spreads detection over several cores. Forked children share the loaded model's memory."""

import gc
import os
import signal
import zlib
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import NoReturn

from streamer.detect.detector import Detection, Detector, Job, Report
from streamer.errors import Rejected, StreamerError

# Below this, handing work over costs more than it saves.
_LEAST_SHARE_CHARACTERS = 1500


class Processes:
    """This process takes the first share of each job. A conversation always goes to the same process."""

    def __init__(self, detector: Detector, count: int) -> None:
        self._detector = detector
        self._children = [_fork(detector) for _ in range(count - 1)]
        self._in_step = True

    def detect(self, job: Job) -> Report:
        if not self._children:
            return self._detector.detect(job)
        if not self._in_step:
            raise StreamerError("an earlier call was interrupted or failed; make a new Scrubber")
        own, *others = self._shares(job)
        busy = [(pipe, share) for (_, pipe), share in zip(self._children, others, strict=True) if share]
        self._in_step = False  # until every answer is read, the pipes hold answers to this job
        try:
            for pipe, share in busy:
                pipe.send(_part(job, share))
            reports = [(own, self._detector.detect(_part(job, own)))]
            reports += [(share, pipe.recv()) for pipe, share in busy]
        except (EOFError, OSError):
            raise StreamerError("a detection process died, perhaps for lack of memory") from None
        self._in_step = True
        outcomes: list[Detection | Rejected | None] = [None] * len(job.messages)
        for share, report in reports:
            if isinstance(report, str):
                raise StreamerError(f"detection failed with {report}")
            for index, outcome in zip(share, report.outcomes, strict=True):
                outcomes[index] = outcome
        return Report(
            outcomes, sum(r.cache_hits for _, r in reports), sum(r.cache_misses for _, r in reports)
        )

    def _shares(self, job: Job) -> list[list[int]]:
        shares: list[list[int]] = [[] for _ in range(len(self._children) + 1)]
        size = max(sum(map(len, job.messages)) // len(shares) + 1, _LEAST_SHARE_CHARACTERS)
        passed = 0
        for index, (message, name) in enumerate(zip(job.messages, job.conversations, strict=True)):
            if name:
                share = zlib.crc32(name if isinstance(name, bytes) else name.encode(errors="replace")) % len(
                    shares
                )
            else:
                share = passed // size  # neighbours stay together: they share cached shapes
            shares[share].append(index)
            passed += len(message)
        return shares

    def close(self) -> None:
        for process, pipe in self._children:
            pipe.close()
            os.kill(process, signal.SIGKILL)  # it holds nothing that needs saving
            os.waitpid(process, 0)
        self._children = []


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
        signal.set_wakeup_fd(-1)
        for stop in (signal.SIGINT, signal.SIGTERM):  # the parent decides when to stop, and may drain first
            signal.signal(stop, signal.SIG_IGN)
        os.closerange(0, 2)
        os.closerange(3, pipe.fileno())
        os.closerange(pipe.fileno() + 1, os.sysconf("SC_OPEN_MAX"))
        while True:
            job = pipe.recv()
            try:
                answer: Report | str = detector.detect(job)
            except Exception as error:
                answer = type(error).__name__  # its message may quote the text
            pipe.send(answer)
    finally:
        os._exit(0)
