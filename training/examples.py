"""A text as labelled pieces, a form in which parts of it can be swapped and respelled freely."""

from typing import NamedTuple

from training.records import NAMED, SETTLED, Record


class Piece(NamedTuple):
    text: str
    type: str | None = None
    probability: float = 1.0
    masked: bool = False


class Example(NamedTuple):
    pieces: list[Piece]
    context: str = ""
    language: str = "en"
    machine: bool = False

    @property
    def text(self) -> str:
        return "".join([piece.text for piece in self.pieces])

    @property
    def masked(self) -> tuple[tuple[int, int], ...]:
        stretches, start = [], 0
        for piece in self.pieces:
            if piece.masked:
                stretches.append((start, start + len(piece.text)))
            start += len(piece.text)
        return tuple(stretches)


def example_of(record: Record) -> Example:
    pieces, position = [], 0
    for start, end, type, probability in record.labels:
        if type != NAMED:
            value = Piece(record.text[start:end], type, probability, type == SETTLED)
            pieces += [Piece(record.text[position:start]), value]
            position = end
    return Example([*pieces, Piece(record.text[position:])], record.context, record.language, record.machine)
