"""The one shape that every result has, so that one table and one plot serve them all."""

from typing import NamedTuple

ALL = "all"


class Figure(NamedTuple):
    measure: str
    condition: str  # a mode and perhaps its detector, `original`, or a way of prompting
    locale: str
    value: float
