"""The base model's sentencepiece tokenizer. It is slow to load and never changes, so a process keeps one."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Thread

from sentencepiece import SentencePieceProcessor

_preloading: set[Thread] = set()


def preload_pieces(folder: Path) -> None:
    """Loading needs no GIL, so a thread does it while the rest starts. `load_pieces` ends that thread."""

    def attempt() -> None:
        with suppress(Exception):  # `load_pieces` tries again, and reports it
            _read(folder)

    if not any(map(Thread.is_alive, list(_preloading))):
        (thread := Thread(target=attempt, name="streamer-tokenizer")).start()
        _preloading.add(thread)


def load_pieces(folder: Path) -> SentencePieceProcessor:
    for thread in list(_preloading):
        thread.join()
        _preloading.discard(thread)
    return _read(folder)


@lru_cache(maxsize=1)
def _read(folder: Path) -> SentencePieceProcessor:
    return SentencePieceProcessor(model_file=str(folder / "pieces.model"))
