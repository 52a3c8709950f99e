"""Tokens for the fields of a typed key: of the field's own type, and one to one."""

from collections.abc import Callable
from datetime import date
from math import prod
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any
from uuid import UUID

from streamer.codecs.typed.document import BinaryField, TypedField
from streamer.codecs.typed.scalars import MISFIT
from streamer.errors import Rejected
from streamer.store.keys import Key

_ALPHABETS = {each: alphabet for alphabet in (digits, ascii_lowercase, ascii_uppercase) for each in alphabet}
_FOUR_YEARS = 1461  # days
_ROUNDS = 10
_LONGEST_SHUFFLED = 64
_MOST_TRIES = 1000


def typed_token(key: Key, field: TypedField, stays: Callable[[str], bool]) -> Any:
    """`stays` tells the texts that pass as they are in this field, which no token may equal."""
    if isinstance(field, BinaryField):
        return _binary_token(key, field.value)
    digest = key.digest("kafka token", field.text.encode(errors="surrogatepass"))[:16]
    if field.coding != "number":
        token = f"pii-{digest.hex()}"
        for text in (token, str(UUID(bytes=digest, version=4)), f"{token}@example.invalid", f'"{token}"'):
            if _fits(field, text):
                return field.scalar.write(text, field.value)
    if (text := field.text).isascii() and len(text) <= _LONGEST_SHUFFLED:
        other = _other_date if _starts_with_date(text) else _shuffle
        # Going on to the next text that will do keeps a permutation one to one.
        for _ in range(_MOST_TRIES):
            text = other(key, text)
            if _fits(field, text) and not stays(text):
                return field.scalar.write(text, field.value)
    raise Rejected("misfit", "no token fits the type of a field in its key")


def _fits(field: TypedField, text: str) -> bool:
    try:
        return field.scalar.show(field.scalar.write(text, field.value)) == text
    except MISFIT:
        return False


def _binary_token(key: Key, value: bytes | str) -> bytes | str:
    if isinstance(value, str):  # hex is valid base64 too
        return key.digest("kafka token", value.encode())[:16].hex()
    pieces = [value[at : at + 32] for at in range(0, len(value), 32)]
    return b"".join(
        _permute(key, int.from_bytes(each), 256 ** len(each)).to_bytes(len(each)) for each in pieces
    )


def _starts_with_date(text: str) -> bool:
    try:
        return date.fromisoformat(text[:10]).isoformat() == text[:10]
    except ValueError:
        return False


def _other_date(key: Key, text: str) -> str:
    day = date.fromisoformat(text[:10]).toordinal()
    first = day - (day - 1) % _FOUR_YEARS
    size = min(_FOUR_YEARS, date.max.toordinal() + 1 - first)
    return date.fromordinal(first + _permute(key, day - first, size)).isoformat() + text[10:]


def _shuffle(key: Key, text: str) -> str:
    """Other digits and letters in the same places."""
    alphabets, number = [_ALPHABETS.get(each, each) for each in text], 0
    for each, alphabet in zip(text, alphabets, strict=True):
        number = number * len(alphabet) + alphabet.index(each)
    number, characters = _permute(key, number, prod(map(len, alphabets))), []
    for alphabet in reversed(alphabets):
        number, index = divmod(number, len(alphabet))
        characters.append(alphabet[index])
    return "".join(reversed(characters))


def _permute(key: Key, number: int, size: int) -> int:
    """A keyed permutation of `range(size)`: a Feistel network, applied until its result is in range."""
    bits = (size.bit_length() + 1) // 2
    while True:
        left, right = divmod(number, 1 << bits)
        for round in range(_ROUNDS):
            mask = int.from_bytes(key.digest("kafka permutation", b"%d %d %d" % (size, round, right)))
            left, right = right, left ^ mask % (1 << bits)
        if (number := left << bits | right) < size:
            return number
