"""Pauses the garbage collector during a batch, which makes many objects and no cycles."""

import gc
import os
import threading

_turn = threading.Lock()  # held by the batch that will end the pause


class Pause:
    """Of several that overlap, the first ends the pause, so busy threads cannot keep the collector off."""

    def __enter__(self) -> None:
        self._began = gc.isenabled() and _turn.acquire(blocking=False)
        if self._began:
            gc.disable()

    def __exit__(self, *_: object) -> None:
        if self._began:
            _end()


def _end() -> None:
    if _turn.locked():
        gc.enable()
        _turn.release()


if hasattr(os, "register_at_fork"):  # in a child, the thread that would end the pause is gone
    os.register_at_fork(after_in_child=_end)
