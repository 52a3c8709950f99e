"""Tells binary data from text. Protobuf and Avro with much text in them are valid UTF-8 but for a few bytes."""

import re
from bisect import bisect_left

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_CONTROL_BYTE = re.compile(_CONTROL.pattern.encode())
_FIXED_SIZES = {1: 8, 5: 4}  # by Protobuf's wire type
_PRINTABLE_NUMBERS = 2  # in one Avro record; with more, any text would fit


def is_binary(text: str) -> bool:
    """A log line may hold a stray control character, so a few count only if they frame the text around them."""
    if text.isprintable():
        return False
    controls = len(_CONTROL.findall(text))
    if text[0] == "\0" or (controls > 1 and controls * 50 > len(text)):
        return True
    # A line feed is Protobuf's tag for field 1, and Avro's length of a five-letter string.
    if not controls and text[0] not in "\n\f":
        return False
    data = text.encode(errors="replace")
    return _is_protobuf(data) or _is_avro(data, _PRINTABLE_NUMBERS if controls else 0)


def varint(data: bytes, position: int) -> tuple[int, int]:
    """Its value and its end, which lies past the data if it is cut short."""
    value = 0
    for place, byte in enumerate(data[position : position + 10]):
        value |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            return value, position + place + 1
    return 0, len(data) + 1


def _is_protobuf(data: bytes) -> bool:
    position = previous = 0
    while position < len(data):
        tag, position = varint(data, position)
        number, wire_type = divmod(tag, 8)
        if number < max(previous, 1) or wire_type not in (0, 1, 2, 5):  # writers put fields in order
            return False
        previous = number
        if wire_type in _FIXED_SIZES:
            position += _FIXED_SIZES[wire_type]
        else:
            value, position = varint(data, position)
            position += value if wire_type == 2 else 0
    return position == len(data)


def _is_avro(data: bytes, printable_numbers: int) -> bool:
    """Whether it is wholly strings behind their lengths and small numbers, with no control byte in a string."""
    controls = [match.start() for match in _CONTROL_BYTE.finditer(data)] + [len(data)]
    open_ends, seen = [(0, printable_numbers)], set()
    while open_ends:
        position, spare = state = open_ends.pop()
        if position == len(data):
            return True
        if state in seen or spare < 0:
            continue
        seen.add(state)
        value, start = varint(data, position)
        if start > len(data):
            continue
        open_ends.append((start, spare - (data[position] >= 0x20 or data[position] in b"\t\n\r")))
        if value % 2 == 0 and (end := start + value // 2) <= controls[bisect_left(controls, start)]:
            open_ends.append((end, spare))
    return False
