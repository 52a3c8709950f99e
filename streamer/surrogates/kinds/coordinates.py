"""Latitudes and longitudes in decimal degrees. Each number is an entity, so a pair agrees with two columns."""

import math
import re

from streamer.spans import Mention
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.value import Attempt, Piece, Value

_DEGREES = re.compile(r"(?<!\d)(\d{1,3}[.,]\d+)")
_BETWEEN = re.compile(r"(?:[\W_]|[nsewo]\b|lat(?:itude)?|lng|lon(?:g|gitude)?|geo)*", re.IGNORECASE)
# Drawn anywhere in the original's band. A random shift would not do: the mean of many would give the place away.
_BAND = 5
_STORED_DECIMALS = 15


def read_coordinates(text: str, mention: Mention) -> list[Piece] | None:
    """Signs, compass letters and punctuation stay."""
    parts = _DEGREES.split(text)
    if len(parts) == 1 or not all(map(_BETWEEN.fullmatch, parts[::2])):
        return None
    return [Degrees(part) if place % 2 else part for place, part in enumerate(parts)]


class Degrees(Value):
    family = "degrees"
    unique = False

    def __init__(self, text: str) -> None:
        whole, self._point, self._decimals = re.split("([.,])", text)
        self.canonical = f"{int(whole)}.{self._decimals.rstrip('0') or 0}"

    def propose(self, attempt: Attempt) -> str | None:
        band = max(math.ceil(float(self.canonical)) - 1, 0) // _BAND  # 90.0 is in the band below it
        return f"{band * _BAND + attempt.rng.below(_BAND)}.{attempt.rng.digits(_STORED_DECIMALS)}"

    def leaks_original(self, surrogate: str) -> bool:
        return surrogate.startswith(self.canonical)

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        whole, decimals = surrogate.split(".")
        size = len(self._decimals)
        return whole + self._point + decimals[:size] + rng.digits(size - len(decimals))
