"""Whether a record key is evidently a machine's id. When in doubt it is not: a token loses nothing.

A key must map the same way for as long as its topic lives, so this asks no model, and any change to it
needs an upgrade step.
"""

import json
import re
from collections.abc import Iterator

# A long number after one of these is no phone or document number.
_THINGS = set(
    """
    batch build cart checkout entry event invoice item job offer offset order payment product purchase receipt
    refund req request row run sale seq shipment sku span task ticket trace trade transaction tx txn
    """.split()
)
_WORDS = _THINGS | set(
    """
    account acct agent app broker call case channel chat client cluster conv conversation cust customer
    delivery device dialog dialogue doc document group host id instance k key message msg node org partition
    pod post project queue record room sensor server service sess session shard shop site store stream team
    tenant thread topic user uuid vm worker workspace zone
    """.split()
)
_SHORT_DIGITS = 6  # the shortest phone numbers have seven
_LONG_DIGITS = 12  # the shortest card numbers have thirteen
_MOST_NUMBERS = 2  # three could be a date, and four an address

_GENERATED = re.compile(
    r"""
    (?<![a-z0-9])
    (?: [0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}                # UUID
      | (?![a-f]{0,2}\d+(?![a-z0-9]))(?:[0-9a-f]{64}|[0-9a-f]{40}|[0-9a-f]{32}|[0-9a-f]{24})  # not an IBAN
      | 0[01](?=\d*[a-z])[0-9a-hjkmnp-tv-z]{24}                    # ULID
      | (?:af|ap|ca|eu|me|sa|us)-(?:central|(?:north|south)?(?:east|west)|north|south)-?\d[a-f]?  # region
    )
    (?![a-z0-9])
    """,
    re.VERBOSE,
)
# Such as 3fa9c2e1. A letter must follow a digit, unlike in deb1990.
_SHORT_HEX = re.compile(r"(?<=[a-z][_:-])(?=[a-f]*\d+[a-f])[0-9a-f]{6,10}\Z")
_CHARACTERS = re.compile(r"[A-Za-z0-9_.:/|#-]{1,128}")
_INITIAL = re.compile(r"[a-z][_-]?\d{1,4}")
_FIELD_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^_ -]")


def is_machine_id(text: str) -> bool:
    if not text.startswith(("{", "[", '"')):
        return not text or _is_id(text, [])
    try:
        # Objects become tuples of pairs, so that a repeated name hides nothing.
        value = json.loads(text, object_pairs_hook=tuple, parse_int=str)
        return all(_is_id_field(name, leaf) for name, leaf in _leaves("id", _without_schema(value)))
    except (ValueError, RecursionError):
        return False


def _is_id(text: str, field_words: list[str]) -> bool:
    if not _CHARACTERS.fullmatch(text):
        return False
    if _INITIAL.fullmatch(text := text.lower()):
        return True
    rest = _SHORT_HEX.sub("", _GENERATED.sub("", text))
    words, numbers = re.findall("[a-z]+", rest), re.findall(r"\d+", rest)
    if not _WORDS.issuperset(words) or len(numbers) > _MOST_NUMBERS or (rest == text and not numbers):
        return False
    nouns = set(words or field_words) - {"id", "key"}
    return len("".join(numbers)) <= (_LONG_DIGITS if nouns and nouns <= _THINGS else _SHORT_DIGITS)


def _is_id_field(name: str, value: object) -> bool:
    words = [word.lower() for word in _FIELD_WORD.findall(name)]
    names_an_id = _WORDS.issuperset(words) or (words[-1] in ("id", "uuid") and all(map(str.isalpha, words)))
    return names_an_id and (value is None or (isinstance(value, str) and _is_id(value, words)))


def _without_schema(value: object) -> object:
    """Kafka Connect, and so Debezium, wraps a key with the names and types of its columns."""
    match value:
        case tuple((("schema", tuple((("type", _), *_)) | None), ("payload", payload))):
            return payload
    return value


def _leaves(name: str, value: object) -> Iterator[tuple[str, object]]:
    if isinstance(value, tuple):
        yield name, None  # the name of an object could be personal too
        for pair in value:
            yield from _leaves(*pair)
    elif isinstance(value, list) and value:
        for item in value:
            yield from _leaves(name, item)
    else:
        yield name, value
