"""A worker in a forked process, which shares the loaded model's memory."""

import fcntl
import gc
import os
import resource
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NoReturn

from streamer.errors import Rejected
from streamer.workers.calls import Budget, Call, CallFailed, run


class ForkedWorker:
    """A child that is replaced whenever it has died, or still owes answers that nobody waits for."""

    def __init__(self, state: object, warm_up: Callable[[], None]) -> None:
        self._state, self._warm_up = state, warm_up
        self._owner = self._owed = 0
        self._start()

    def submit(self, calls: Sequence[Call]) -> None:
        if self._owed or self._owner != os.getpid():  # a forked copy of the program needs its own children
            self.close()
            self._start()
        self._owed = len(calls)
        with suppress(OSError):  # `result` reports the death
            self._pipe.send(calls)

    def result(self) -> Any:
        try:
            answer, failure = self._pipe.recv()
        except (EOFError, OSError):
            answer, failure = None, self._cause_of_death()
        else:
            self._owed -= 1
        if failure:
            raise CallFailed(failure)
        return answer

    def close(self) -> int:
        """Ends the child, which holds nothing that needs saving, and gives its wait status."""
        is_ours, self._owner = self._owner == os.getpid(), 0
        self._pipe.close()
        self._lifeline.close()
        if is_ours:
            with suppress(ChildProcessError, ProcessLookupError):  # the program may reap children itself
                os.kill(self._child, signal.SIGKILL)
                return os.waitpid(self._child, 0)[1]
        return 0

    def _cause_of_death(self) -> Rejected:
        if os.waitstatus_to_exitcode(self.close()) in (-signal.SIGPROF, -signal.SIGALRM):
            return Rejected("too_slow", "it takes longer than allowed (limits.max_message_seconds)")
        return Rejected("crashed", "the process that scrubbed it died")

    def _start(self) -> None:
        (self._pipe, pipe), (lifeline, self._lifeline) = Pipe(), Pipe(duplex=False)
        if not (child := os.fork()):
            self._serve(pipe, lifeline)
        self._child, self._owner, self._owed = child, os.getpid(), 0
        pipe.close()
        lifeline.close()

    def _serve(self, pipe: Connection, lifeline: Connection) -> NoReturn:
        try:
            _detach(pipe.fileno(), lifeline.fileno())
            self._warm_up()  # while the parent is still starting
            while True:
                for call in pipe.recv():
                    _limit(call.budget)
                    answer = run(self._state, call)
                    _limit(None)
                    pipe.send(answer)
        finally:
            os._exit(0)


def _detach(pipe: int, lifeline: int) -> None:
    gc.freeze()  # leave the parent's objects, and so its pages, alone
    gc.set_threshold(50_000)  # a batch makes many objects and no cycles
    signal.set_wakeup_fd(-1)
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):  # the parent may want to drain first
        signal.signal(stop, signal.SIG_IGN)
    for fatal in (signal.SIGIO, signal.SIGPROF, signal.SIGALRM):
        signal.signal(fatal, signal.SIG_DFL)
    kept = [-1, *sorted([2, pipe, lifeline]), os.sysconf("SC_OPEN_MAX")]
    for below, above in pairwise(kept):
        if above > below + 1:
            os.closerange(below + 1, above)
    # When the parent goes, the kernel signals that its end has closed. That ends even a child busy in C.
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _limit(budget: Budget | None) -> None:
    seconds = budget.seconds if budget else 0
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, 10 * seconds)  # a deadlock uses no CPU
    limit = hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
    if budget:
        used = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize()
        limit = used + budget.memory_bytes if hard < 0 else min(hard, used + budget.memory_bytes)
    resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))
