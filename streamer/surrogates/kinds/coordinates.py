"""Latitudes and longitudes. Each decimal number is an entity, so a pair agrees with two columns."""

import math
import re

from streamer import pii
from streamer.spans import Mention
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.kinds.codes import Code
from streamer.surrogates.value import Attempt, Piece, Value

_DEGREES = re.compile(r"(?<!\d)(\d{1,3}[.,]\d+)")
_BETWEEN = re.compile(r"(?:[\W_]|[nsewo]\b|lat(?:itude)?|lng|lon(?:g|gitude)?|geo)*", re.IGNORECASE)
_SEXAGESIMAL = re.compile(r"(\d{1,3})° ?(\d\d?)['′] ?(\d\d?)([.,]\d+)?\W{0,3}([NSEW])\W*")
# Drawn anywhere in the original's band. A random shift would not do: the mean of many would give the place away.
_BAND = 5
_STORED_DECIMALS = 15


def read_coordinates(text: str, mention: Mention) -> list[Piece] | None:
    """Signs, compass letters and punctuation stay."""
    parts = _DEGREES.split(text)
    if len(parts) == 1 or not all(map(_BETWEEN.fullmatch, parts[::2])):
        return [Sexagesimal(text)] if not _SEXAGESIMAL.sub("", text) else None
    return [Degrees(part) if place % 2 else part for place, part in enumerate(parts)]


def _in_band(degrees: float, rng: KeyedRandom) -> int:
    band = max(math.ceil(degrees) - 1, 0) // _BAND  # 90.0 is in the band below it
    return band * _BAND + rng.below(_BAND)


class Sexagesimal(Code):
    """48°51′29.6″N. Vaults know it as a code, so it is stored as one."""

    def __init__(self, text: str) -> None:
        super().__init__(text, pii.LOCATION)

    def propose(self, attempt: Attempt) -> str | None:
        rng, drawn = attempt.rng, ""
        for degrees, minutes, seconds, fraction, side in _SEXAGESIMAL.findall(self._text):
            drawn += str(_in_band(int(degrees) + 0.5, rng)).zfill(len(degrees))
            for part in (minutes, seconds):
                drawn += str(rng.below(60 if len(part) > 1 else 10)).zfill(len(part))
            drawn += rng.digits(len(fraction[1:])) + side.lower()
        return drawn

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        return super().write(surrogate, rng).replace("′′", "″")  # which normalising takes apart


class Degrees(Value):
    family = "degrees"
    unique = False

    def __init__(self, text: str) -> None:
        whole, self._point, self._decimals = re.split("([.,])", text)
        self.canonical = f"{int(whole)}.{self._decimals.rstrip('0') or 0}"

    def propose(self, attempt: Attempt) -> str | None:
        return f"{_in_band(float(self.canonical), attempt.rng)}.{attempt.rng.digits(_STORED_DECIMALS)}"

    def leaks_original(self, surrogate: str) -> bool:
        return surrogate.startswith(self.canonical)

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        whole, decimals = surrogate.split(".")
        size = len(self._decimals)
        return whole + self._point + decimals[:size] + rng.digits(size - len(decimals))
