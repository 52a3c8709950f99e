"""Phone numbers that are possible in a country."""

import re
from functools import cache

from streamer.surrogates.value import Attempt

_NORTH_AMERICAN = re.compile(r"(?:0*1\W+)?\(?[2-9]\d\d\W{1,2}\d{3}\W\d{4}")
_TRIES_IN_RESERVED_EXCHANGE = 4
_TRIES_FOR_A_VALID_NUMBER = 12


def number_like(core: str, country: str, text: str, attempt: Attempt) -> str:
    rng = attempt.rng
    if len(core) == 10 and (country == "1" or (not country and _NORTH_AMERICAN.fullmatch(text))):
        # The 555 exchange has no subscribers.
        exchange = 555 if attempt.number < _TRIES_IN_RESERVED_EXCHANGE else rng.between(200, 999)
        return f"{rng.pick(_area_codes())}{exchange}{rng.digits(4)}"
    # The first digits tell a mobile from a landline.
    kept = 2 if len(core) > 8 else 1
    number = core[:kept] + rng.digits(len(core) - kept)
    if country:
        digits = "".join(filter(str.isdigit, text))
        prefix = digits[: -len(core)].removeprefix("00")[len(country) :].lstrip("0")
        if _valid(country, prefix + core):
            for _ in range(_TRIES_FOR_A_VALID_NUMBER):
                if _valid(country, prefix + number):
                    break
                number = core[:kept] + rng.digits(len(core) - kept)
    return number


def _valid(country: str, national: str) -> bool:
    return any(pattern.fullmatch(national) for pattern in _patterns(country))


@cache
def _patterns(country: str) -> list[re.Pattern[str]]:
    """The library's own patterns; matching them directly is many times faster than its validator."""
    import phonenumbers

    metadata = phonenumbers.PhoneMetadata.metadata_for_region(
        phonenumbers.region_code_for_country_code(int(country))
    )
    kinds = (metadata.mobile, metadata.fixed_line) if metadata else ()
    return [
        re.compile(kind.national_number_pattern) for kind in kinds if kind and kind.national_number_pattern
    ]


@cache
def _area_codes() -> list[int]:
    return [area for area in range(200, 1000) if _valid("1", f"{area}5550100")]
