"""How each class of value is written for the model: examples, a grammar, and the check of an answer."""

from calendar import month_abbr, month_name
from collections.abc import Callable
from string import Formatter

from streamer import pii
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.kinds.addresses import Address
from streamer.surrogates.kinds.dates import parse_date
from streamer.surrogates.kinds.names import Name
from streamer.surrogates.kinds.places import places
from streamer.surrogates.lexicon import lexicon
from streamer.surrogates.locales import HAN_LOCALES, MODEL_LOCALES, UNSPACED_LOCALES, is_family_first
from streamer.surrogates.value import Bucket, Value

_DATES = {
    "ymd": "{year}-{month}-{day}",
    "mdy": "{month}/{day}/{year}",
    "dmy": "{day}.{month}.{year}",
    "named": "{name} {day}, {year}",
    "dashed": "{day}-{short}-{year}",
    "units": "{year}年{month}月{day}日",
}
_READERS: dict[str, Callable[[str], Value | None]] = {
    pii.PERSON: Name,
    pii.ADDRESS: Address,
    pii.DATE: parse_date,
}
_HAN = "[\u4e00-\u9fff]"


def described(bucket: Bucket) -> str:
    if bucket.type == pii.DATE:
        return "date"
    noun = (
        "address"
        if bucket.type == pii.ADDRESS
        else {"f": "woman's name", "m": "man's name"}.get(bucket.shape, "name")
    )
    return f"{MODEL_LOCALES[bucket.locale].adjective} {noun}"


def example(bucket: Bucket, rng: KeyedRandom) -> str:
    """A made-up value of this class, from Faker's lists."""
    length = rng.between(2, 3) if bucket.locale in UNSPACED_LOCALES else rng.between(5, 8)
    fields: dict[str, object]
    if bucket.type == pii.PERSON:
        names, gender = lexicon(bucket.locale), rng.pick("fm") if bucket.shape == "any" else bucket.shape
        fields = {
            "given": names.given[gender].draw(rng, length),
            "family": names.family[gender].draw(rng, length),
        }
    elif bucket.type == pii.ADDRESS:
        source = places(bucket.locale)
        fields = {
            "number": rng.between(2, 199),
            "street": source.streets.draw(rng, length),
            "town": source.towns.draw(rng, length),
        }
    else:
        month = rng.between(1, 12)
        fields = {
            "year": f"{bucket.shape[:3]}{rng.below(10)}",
            "month": f"{month:02}",
            "name": month_name[month],
            "short": month_abbr[month],
            "day": f"{rng.between(13, 28) if bucket.shape.endswith('late') else rng.between(1, 12):02}",
        }
    return _template(bucket).format(**fields)


def grammar(bucket: Bucket) -> str:
    """GBNF for one value and the end of its line."""
    word = "" if bucket.type == pii.DATE else MODEL_LOCALES[bucket.locale].word
    place = _HAN + "{2,3}" if bucket.locale in HAN_LOCALES else word
    to_twelve = '"0" [1-9] | "1" [0-2]'
    rules = {
        "given": word,
        "family": word,
        "street": place,
        "town": place,
        "number": "[1-9] [0-9]{0,2}",
        "year": f'"{bucket.shape[:3]}" [0-9]',
        "month": to_twelve,
        "name": " | ".join(f'"{name}"' for name in month_name[1:]),
        "short": " | ".join(f'"{name}"' for name in month_abbr[1:]),
        "day": '"1" [3-9] | "2" [0-8]' if bucket.shape.endswith("late") else to_twelve,
    }
    parts = [
        f'"{literal}"' + (f" ({rules[field]})" if field else "")
        for literal, field, _, _ in Formatter().parse(" " + _template(bucket))
    ]
    return f'root ::= {" ".join(parts)} "\\n"'


def fits(bucket: Bucket, answer: str) -> bool:
    """Whether the answer, read as any mention would be, is a real-looking value of this class."""
    if not any(map(str.isalnum, answer)):
        return False
    value = _READERS[bucket.type](answer)
    if value is None or (own := value.bucket()) is None or own.locale != bucket.locale:
        return False
    return (own.shape == bucket.shape or "any" in (own.shape, bucket.shape)) and value.reads_as_real()


def _template(bucket: Bucket) -> str:
    if bucket.type == pii.PERSON:
        return "{family} {given}" if is_family_first(bucket.locale) else "{given} {family}"
    return MODEL_LOCALES[bucket.locale].address if bucket.type == pii.ADDRESS else _DATES[bucket.locale]
