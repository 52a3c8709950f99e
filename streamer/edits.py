"""Replacing stretches of a text, and finding one's way back from the result."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

Edit = tuple[int, int, str]  # start, end and the new text


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """They are in order, and do not overlap."""
    pieces, position = [], 0
    for start, end, new in edits:
        pieces += [text[position:start], new]
        position = end
    return "".join([*pieces, text[position:]])


class OffsetMap:
    """Carries positions in an edited text back to the text as it was."""

    def __init__(self, edits: Iterable[Edit]) -> None:
        # After each edit: where it ends in the edited text, and how much longer the original is by then.
        self._ends, self._shifts, self._is_deletion = [0], [0], [False]
        for start, end, new in edits:
            self._ends.append(start - self._shifts[-1] + len(new))
            self._shifts.append(end - self._ends[-1])
            self._is_deletion.append(not new)

    def __call__(self, position: int) -> int:
        return position + self._shifts[bisect_right(self._ends, position) - 1]

    def end(self, position: int) -> int:
        """For the end of a value: what was deleted just after it, such as a colour code, is not part of it."""
        passed = bisect_right(self._ends, position) - 1
        if self._is_deletion[passed]:
            passed = max(bisect_left(self._ends, position) - 1, 0)
        return position + self._shifts[passed]
