"""The test of whether a surrogate gives away a part of its original."""

from collections.abc import Iterable

from streamer.surrogates.writing import fold


def overlaps(originals: Iterable[str], surrogates: Iterable[str], run: int = 4) -> bool:
    """Whether two words are equal, one holds the other (Ann, Joanna), or they share `run` characters."""
    old = fold(" ".join(originals))
    new = fold(" ".join(surrogates))
    old_words, new_words = old.split(), new.split()
    for word in new_words:
        if word in old_words or (len(word) == 3 and word in old):
            return True
        for start in range(len(word) - run + 1):
            if word[start : start + run] in old:
                return True
    return any(len(word) == 3 and word in new for word in old_words)
