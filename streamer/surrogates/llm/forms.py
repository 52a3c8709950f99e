"""How each class of value is written for the model: examples, a grammar, and the check of an answer."""

from calendar import month_abbr, month_name
from collections.abc import Callable
from string import Formatter

from streamer.surrogates.dice import Dice
from streamer.surrogates.kinds.addresses import Address
from streamer.surrogates.kinds.dates import read_date
from streamer.surrogates.kinds.names import Name
from streamer.surrogates.kinds.places import places
from streamer.surrogates.lexicon import lexicon
from streamer.surrogates.value import Shelf, Value

_ADDRESSES = {
    "en_US": "{number} {street} Street, {town}",
    "en_IN": "{number} {street} Marg, {town}",
    "de_DE": "{street}straße {number}, {town}",
    "es_MX": "Calle {street} {number}, {town}",
    "ja_JP": "{town}市{street}町{number}番地",
    "zh_CN": "{town}市{street}路{number}号",
}
_DATES = {
    "ymd": "{year}-{month}-{day}",
    "mdy": "{month}/{day}/{year}",
    "dmy": "{day}.{month}.{year}",
    "named": "{name} {day}, {year}",
    "dashed": "{day}-{short}-{year}",
    "units": "{year}年{month}月{day}日",
}
_READERS: dict[str, Callable[[str], Value | None]] = {"PERSON": Name, "ADDRESS": Address, "DATE": read_date}
_UNSPACED_LOCALES = ("ja_JP", "zh_CN")
_LANGUAGES = {
    "en_US": "American",
    "en_IN": "Indian",
    "de_DE": "German",
    "es_MX": "Mexican",
    "ja_JP": "Japanese",
    "zh_CN": "Chinese",
}
_HAN = "[\u4e00-\u9fff]"
_WORDS = {
    "de_DE": "[A-ZÄÖÜ] [a-zäöüß]{2,11}",
    "es_MX": "[A-ZÁÉÍÓÚ] [a-záéíóúñ]{2,11}",
    "ja_JP": _HAN + "{1,3}",
    "zh_CN": _HAN + "{1,2}",
}


def described(shelf: Shelf) -> str:
    if shelf.type == "DATE":
        return "date"
    noun = (
        "address"
        if shelf.type == "ADDRESS"
        else {"f": "woman's name", "m": "man's name"}.get(shelf.shape, "name")
    )
    return f"{_LANGUAGES[shelf.locale]} {noun}"


def example(shelf: Shelf, dice: Dice) -> str:
    """A made-up value of this class, from Faker's lists."""
    length = dice.between(2, 3) if shelf.locale in _UNSPACED_LOCALES else dice.between(5, 8)
    fields: dict[str, object]
    if shelf.type == "PERSON":
        names, gender = lexicon(shelf.locale), dice.pick("fm") if shelf.shape == "any" else shelf.shape
        fields = {
            "given": names.given[gender].draw(dice, length),
            "family": names.family[gender].draw(dice, length),
        }
    elif shelf.type == "ADDRESS":
        source = places(shelf.locale)
        fields = {
            "number": dice.between(2, 199),
            "street": source.streets.draw(dice, length),
            "town": source.towns.draw(dice, length),
        }
    else:
        month = dice.between(1, 12)
        fields = {
            "year": f"{shelf.shape[:3]}{dice.below(10)}",
            "month": f"{month:02}",
            "name": month_name[month],
            "short": month_abbr[month],
            "day": f"{dice.between(13, 28) if shelf.shape.endswith('late') else dice.between(1, 12):02}",
        }
    return _template(shelf).format(**fields)


def grammar(shelf: Shelf) -> str:
    """GBNF for one value and the end of its line."""
    word = _WORDS.get(shelf.locale, "[A-Z] [a-z]{2,11}")
    place = _HAN + "{2,3}" if shelf.locale in _UNSPACED_LOCALES else word
    to_twelve = '"0" [1-9] | "1" [0-2]'
    rules = {
        "given": word,
        "family": word,
        "street": place,
        "town": place,
        "number": "[1-9] [0-9]{0,2}",
        "year": f'"{shelf.shape[:3]}" [0-9]',
        "month": to_twelve,
        "name": " | ".join(f'"{name}"' for name in month_name[1:]),
        "short": " | ".join(f'"{name}"' for name in month_abbr[1:]),
        "day": '"1" [3-9] | "2" [0-8]' if shelf.shape.endswith("late") else to_twelve,
    }
    parts = [
        f'"{literal}"' + (f" ({rules[field]})" if field else "")
        for literal, field, _, _ in Formatter().parse(" " + _template(shelf))
    ]
    return f'root ::= {" ".join(parts)} "\\n"'


def fits(shelf: Shelf, answer: str) -> bool:
    """Whether the answer, read as any mention would be, is a real-looking value of this class."""
    if not any(map(str.isalnum, answer)):
        return False
    value = _READERS[shelf.type](answer)
    if value is None or (own := value.shelf()) is None or own.locale != shelf.locale:
        return False
    return (own.shape == shelf.shape or "any" in (own.shape, shelf.shape)) and value.reads_as_real()


def _template(shelf: Shelf) -> str:
    if shelf.type == "PERSON":
        return "{family} {given}" if shelf.locale in _UNSPACED_LOCALES else "{given} {family}"
    return (_ADDRESSES if shelf.type == "ADDRESS" else _DATES)[shelf.locale]
