"""Decides which kind of value a mention is. Its text counts for more than its type, which may be wrong."""

import re

from streamer.spans import Mention
from streamer.surrogates.kinds.addresses import read_address
from streamer.surrogates.kinds.codes import PARTLY_MASKED, Code, read_code
from streamer.surrogates.kinds.credentials import Secret
from streamer.surrogates.kinds.dates import read_date
from streamer.surrogates.kinds.handles import Handle
from streamer.surrogates.kinds.names import read_names
from streamer.surrogates.kinds.network import read_network
from streamer.surrogates.kinds.urls import read_url
from streamer.surrogates.value import Piece
from streamer.surrogates.writing import LETTER, plain

LONGEST_PARSED = 300  # characters; anything longer is no name, date or address, and is scrambled

_EMAIL = re.compile(r"[\w.+'%-]+@[\w-]+(?:\.[\w-]+)+")
_HAS_LETTER = re.compile(LETTER)
_JSON_NUMBER = re.compile(r"(-?[\d.]+)(.*)", re.DOTALL)


def read(mention: Mention) -> list[Piece]:
    """The values in the mention, and the text between them."""
    type, text = mention.type, plain(mention.text)
    if not text.strip():
        return [text]
    if mention.numeric and (number := _JSON_NUMBER.fullmatch(text)):
        whole_date = read_date(text) if type == "DATE" and text.isdecimal() and text[0] in "12" else None
        if whole_date and text[:2] in ("19", "20") and len(text) in (4, 8):
            return [whole_date]
        return [Code(number[1], type), number[2]]  # the exponent stays
    if type == "SECRET":
        return [Code(text, type) if text.isdecimal() else Secret(text)]
    pieces = _read_by_kind(type, text, mention.context) if len(text) <= LONGEST_PARSED else None
    return pieces or read_code(text, type)


def _read_by_kind(type: str, text: str, context: str) -> list[Piece] | None:
    if "@" in text and _EMAIL.fullmatch(text):
        return [Handle(text, context)]
    if PARTLY_MASKED.fullmatch(text):
        return None
    if type != "DATE" and (network := read_network(text, type)):
        return network
    if type == "DATE":
        return [date] if (date := read_date(text)) else None
    if type == "URL" or "://" in text:
        return read_url(text)
    if type == "ADDRESS":
        return [address] if (address := read_address(text, context)) else None
    if type == "PERSON" and _HAS_LETTER.search(text):
        return read_names(text, context)
    if type in ("EMAIL", "USERNAME") and _HAS_LETTER.search(text):
        return [Handle(text, context)]
    return None
