"""Names the items of a list by where they stand: a row by its columns, and bound values by their statement."""

from collections.abc import Sequence

from streamer.codecs.fields import Field, Path

_LONGEST_GAP = 500  # characters before a list's first value


def name_items(items: list[Field], names: Sequence[Path]) -> None:
    """An empty name leaves its item as it is."""
    for item, place in zip(items, _places(items, len(names)), strict=False):
        if place < len(names) and names[place]:
            item.path, item.written = (*item.path, *names[place]), item.written or item.path


def _places(items: list[Field], count: int) -> Sequence[int]:
    """A null or a boolean makes no field, so in a short list the commas tell."""
    first = items[0]
    if len(items) >= count or not first.parent:
        return range(count) if len(items) == count else ()
    text, places, place = first.parent.text, [], 0
    position = max(text.rfind(bracket, max(0, first.offset - _LONGEST_GAP), first.offset) for bracket in "[(")
    for item in items if position >= 0 else ():
        places.append(place := place + text.count(",", position, item.offset))
        position = item.offset + len(item.raw)
    return places
