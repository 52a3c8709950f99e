"""Phone numbers that are possible in a country."""

import re
from functools import cache
from typing import Any

import re2

from streamer.surrogates.value import Attempt

_NORTH_AMERICAN = re.compile(r"(?:0*1\W+)?\(?[2-9]\d\d\W{1,2}\d{3}\W\d{4}")
_UNPUNCTUATED = re.compile(r"1?[2-9]\d{9}")
_FRENCH = re.compile(r"0\d(?:[ .]\d\d){4}")
# What regulators keep for films and books, by country code. # is any digit.
_RESERVED = {
    "33": "19900#### 26191#### 35301#### 46571#### 53649#### 63998####",
    "44": "1632960### 2079460### 7700900###",
    "49": "17139200## 176040690## 2214710### 3023125### 4066969### 6990009### 8999998###",
    "61": "25550#### 35550#### 75550#### 85550####",
}
_TRIES_IN_RESERVED_RANGE = 4
_TRIES_FOR_A_VALID_NUMBER = 12


def number_like(core: str, prefix: str, country: str, text: str, attempt: Attempt) -> str:
    """`prefix` is the digits written before the core."""
    rng, is_early = attempt.rng, attempt.number < _TRIES_IN_RESERVED_RANGE
    lead = prefix.lstrip("0")[len(country) :].lstrip("0")  # a digit of the national number may be among them
    is_bare = bool(_UNPUNCTUATED.fullmatch(text))
    if len(core) == 10 and (country == "1" or is_bare or (not country and _NORTH_AMERICAN.fullmatch(text))):
        # The 555 exchange has no subscribers. Bare digits may be another country's, which their first tells.
        exchange = 555 if is_early else rng.between(200, 999)
        areas = [area for area in _area_codes() if str(area)[0] == core[0]] if is_bare else _area_codes()
        return f"{rng.pick(areas)}{exchange}{rng.digits(4)}"
    if is_early and (ranges := _reserved(lead + core, "33" if _FRENCH.fullmatch(text) else country, prefix)):
        return "".join([rng.digits(1) if digit == "#" else digit for digit in rng.pick(ranges)])[len(lead) :]
    # The first digits tell a mobile from a landline.
    kept = 2 if len(core) > 8 else 1
    number = core[:kept] + rng.digits(len(core) - kept)
    if country and _valid(country, lead + core):
        for _ in range(_TRIES_FOR_A_VALID_NUMBER):
            if _valid(country, lead + number):
                break
            number = core[:kept] + rng.digits(len(core) - kept)
    return number


def _reserved(national: str, country: str, prefix: str) -> list[str]:
    """Ranges of its length and kind. With no country code, two first digits after a trunk prefix must agree."""
    listed = _RESERVED.get(country, "") if country else " ".join(_RESERVED.values()) * prefix.startswith("0")
    start = national[: 1 if country else 2]
    return [form for form in listed.split() if len(form) == len(national) and form.startswith(start)]


def _valid(country: str, national: str) -> bool:
    return any(pattern.fullmatch(national.encode()) for pattern in _patterns(country))


@cache
def _patterns(country: str) -> list[Any]:
    """The library's own patterns; matching them directly is many times faster than its validator."""
    import phonenumbers

    metadata = phonenumbers.PhoneMetadata.metadata_for_region(
        phonenumbers.region_code_for_country_code(int(country))
    )
    kinds = (metadata.mobile, metadata.fixed_line) if metadata else ()
    return [
        re2.compile(kind.national_number_pattern) for kind in kinds if kind and kind.national_number_pattern
    ]


@cache
def _area_codes() -> list[int]:
    return [area for area in range(200, 1000) if _valid("1", f"{area}5550100")]
