"""The test of whether a surrogate gives away a part of its original."""

from collections.abc import Iterable

from streamer.text import fold

_RUN = 4


def overlaps(originals: Iterable[str], surrogates: Iterable[str], run: int = _RUN) -> bool:
    """Whether two words are equal, one holds the other (Ann, Joanna), or they share a run of characters.

    `run` is for scripts in which fewer characters say as much as four Latin letters.
    """
    old, new = " ".join(map(fold, originals)), " ".join(map(fold, surrogates))
    old_words, new_words = old.split(), new.split()
    for word in new_words:
        if word in old_words or (len(word) == 3 and word in old):
            return True
        size = _RUN if word.isascii() else run
        for start in range(len(word) - size + 1):
            if word[start : start + size] in old:
                return True
    return any(len(word) == 3 and word in new for word in old_words)
