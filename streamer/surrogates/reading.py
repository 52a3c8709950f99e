"""Decides which kind of value a mention is. Its text counts for more than its type, which may be wrong.

The kind is part of an entity's identity, so a value that is read today must always be read as the same kind.
"""

import re
from collections.abc import Callable

from streamer import pii
from streamer.spans import Mention
from streamer.surrogates.identity.spelling import normalized
from streamer.surrogates.kinds.addresses import read_address
from streamer.surrogates.kinds.codes import PARTLY_MASKED, Code, read_code
from streamer.surrogates.kinds.coordinates import read_coordinates
from streamer.surrogates.kinds.credentials import Secret
from streamer.surrogates.kinds.dates import read_date, read_epoch
from streamer.surrogates.kinds.handles import Handle, read_handle
from streamer.surrogates.kinds.names import read_names
from streamer.surrogates.kinds.network import read_network
from streamer.surrogates.kinds.urls import read_url
from streamer.surrogates.value import Piece

LONGEST_PARSED = 300  # characters; anything longer is no name, date or address, and is scrambled

# Each takes the normalized text. What has no reader, or what its reader cannot read, is a code.
_READERS: dict[pii.Type, Callable[[str, Mention], list[Piece] | None]] = {
    pii.PERSON: read_names,
    pii.EMAIL: read_handle,
    pii.USERNAME: read_handle,
    pii.ADDRESS: read_address,
    pii.DATE: read_date,
    pii.BIRTH_DATE: read_date,
    pii.URL: read_url,
    pii.LOCATION: read_coordinates,
}
_EMAIL = re.compile(r"[\w.+'%-]+@[\w-]+(?:\.[\w-]+)+")
_NUMBER = re.compile(r"(-?[\d.]+)(.*)", re.DOTALL)
_STAYS_A_NUMBER = {read_date: r"(?:19|20)\d\d(?:\d{4})?", read_coordinates: r"-?\d+\.\d+"}


def read(mention: Mention) -> list[Piece]:
    """The values in the mention, and the text between them."""
    text, reader = normalized(mention.text), _READERS.get(mention.type)
    if not text.strip():
        return [text]
    if mention.numeric and (number := _NUMBER.fullmatch(text)):
        if mention.type == pii.BIRTH_DATE and (epoch := read_epoch(text)):
            return [epoch]
        fits = reader in _STAYS_A_NUMBER and re.fullmatch(_STAYS_A_NUMBER[reader], text)
        pieces = reader(text, mention) if reader and fits else None
        return pieces or [Code(number[1], mention.type), number[2]]  # the exponent stays
    if mention.type == pii.SECRET:
        return [Code(text, mention.type) if text.isdecimal() else Secret(text)]
    if len(text) <= LONGEST_PARSED and "@" in text and _EMAIL.fullmatch(text):
        return [Handle(text, mention.context)]
    if len(text) > LONGEST_PARSED or PARTLY_MASKED.fullmatch(text):
        return read_code(text, mention.type)
    if reader is not read_date:
        if network := read_network(text, mention):
            return network
        if "://" in text:
            reader = read_url
    return (reader and reader(text, mention)) or read_code(text, mention.type)


def canonical(type: str, text: str) -> str:
    """Equal for two texts that name one entity, such as `ANNA LEE` and `Lee, Anna`."""
    values = [piece.canonical for piece in read(Mention(pii.Type(type), text)) if not isinstance(piece, str)]
    return "\n".join(values) or text
