"""How a typed value is shown to detection as text, and how changed text becomes a value of that type again."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from streamer.codecs.binary import is_binary
from streamer.codecs.codings import Coding, is_number

MISFIT = (ValueError, ArithmeticError)  # what `show` and `write` raise for what is not of their type
_HASH = re.compile(r"\[\w+_([0-9A-F]{20})\]").fullmatch
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_MOST_DIGITS = 1000
UNCHANGED = "__debezium_unavailable_value"  # a sink keeps the column as it is
DAY, SECOND, MILLI, MICRO, NANO = 86_400 * 10**9, 10**9, 10**6, 10**3, 1


class Number(str):
    """A JSON number, as it was written."""

    __slots__ = ()


class Scalar:
    """Text, unless a subclass says otherwise. `old` is the value that is being replaced."""

    coding: Coding = "plain"
    is_symbol = False
    symbols = frozenset[str]()  # the schema's own words, which are nobody's data

    def show(self, value: Any) -> str | None:
        """None for binary data, and empty if there is nothing to read."""
        return "" if value == UNCHANGED else str(value)

    def write(self, text: str, old: Any) -> Any:
        return text

    def blank(self, old: Any) -> Any:
        """Stands in where the new text, such as a placeholder, does not fit the type."""
        return ""


class Formatted(Scalar):
    """Text that consumers parse."""

    def __init__(self, parse: Callable[[str], object], blank: str) -> None:
        self._parse, self._blank = parse, blank

    def write(self, text: str, old: Any) -> str:
        if self._parse(text) is None:
            raise ValueError
        return text

    def blank(self, old: Any) -> str:
        return self._blank


class Enum(Scalar):
    def __init__(self, symbols: Iterable[str], default: object) -> None:
        self.symbols, self._default = frozenset(symbols), default

    def write(self, text: str, old: Any) -> Any:
        raise ValueError  # another symbol would pass for the truth

    def blank(self, old: Any) -> Any:
        return self._default


class Symbolic(Enum):
    """A number whose digits spell nothing, such as an enum's or a time of day. Only a policy changes it."""

    is_symbol = True

    def __init__(self, default: int = 0, names: Mapping[int, str] | None = None) -> None:
        super().__init__((), default)
        self._names = names or {}

    def show(self, value: Any) -> str:
        return self._names.get(value) or str(value)


class Integer(Scalar):
    coding = "number"

    def __init__(self, bits: int = 64, signed: bool = True) -> None:
        self.most: int = 2 ** (bits - signed) - 1
        self._signed = signed

    def write(self, text: str, old: Any) -> int:
        if digest := _HASH(text):  # equal values still get equal numbers
            return int(digest[1], 16) % self.most
        number = int(text)
        if number < 0 and not self._signed:
            raise ValueError
        if abs(number) <= self.most:
            return number
        least: int = 10 ** (len(str(self.most)) - 1)
        return (least + abs(number) % (self.most - least)) * (-1 if number < 0 else 1)

    def blank(self, old: Any) -> int:
        return 0


class Float(Scalar):
    coding = "number"

    def __init__(self, bits: int = 64) -> None:
        self._most = 3.4e38 if bits == 32 else 1.7e308

    def show(self, value: Any) -> str:
        return str(value).removesuffix(".0")

    def write(self, text: str, old: Any) -> float:
        number = float(int(digest[1], 16) % 2**53 if (digest := _HASH(text)) else text)
        if not abs(number) <= self._most:
            raise ValueError
        return number

    def blank(self, old: Any) -> float:
        return 0.0


class JsonNumber(Scalar):
    """With no schema, it stays whole or fractional, and within the 64 bits that it fitted."""

    coding = "number"

    def write(self, text: str, old: Any) -> Any:
        if not old.lstrip("-").isdigit():
            return FLOAT.write(text, old)
        return Number(text) if is_number(text) and abs(int(old)) > LONG.most else LONG.write(text, old)

    def blank(self, old: Any) -> Any:
        return 0 if old.lstrip("-").isdigit() else 0.0


class Quoted(Scalar):
    """A number in a string, as Protobuf's JSON writes those of 64 bits."""

    coding = "number"

    def __init__(self, inner: Scalar) -> None:
        self._inner = inner

    def show(self, value: Any) -> str:
        if not is_number(value):
            raise ValueError
        return str(value)

    def write(self, text: str, old: Any) -> str:
        return str(self._inner.write(text, old))

    def blank(self, old: Any) -> str:
        return "0"


class Instant(Scalar):
    """A count of units since 1970. It is shown in ISO 8601, so a date has one surrogate however it is held."""

    def __init__(self, unit: int) -> None:
        self._unit = unit  # in nanoseconds

    def show(self, value: Any) -> str:
        moment = _EPOCH + _MICROSECOND * (int(value) * self._unit // MICRO)
        return moment.isoformat().removesuffix("+00:00").removesuffix("T00:00:00")

    def write(self, text: str, old: Any) -> Any:
        count = (
            (datetime.fromisoformat(text).replace(tzinfo=UTC) - _EPOCH) // _MICROSECOND * MICRO // self._unit
        )
        if abs(count) > LONG.most:
            raise ValueError
        return count

    def blank(self, old: Any) -> Any:
        return 0


class Bytes(Scalar):
    """Read if they are text."""

    def __init__(self, size: int | None = None) -> None:
        self._size = size

    def show(self, value: Any) -> str | None:
        try:
            text: str = (value.rstrip(b"\0") if self._size else value).decode()
        except UnicodeDecodeError:
            return None
        return None if is_binary(text) else super().show(text)

    def write(self, text: str, old: Any) -> bytes:
        data = text.encode(errors="replace")
        if self._size is None:
            return data
        return data[: self._size].decode(errors="ignore").encode().ljust(self._size, b"\0")

    def blank(self, old: Any) -> bytes:
        return bytes(self._size or 0)


class Binary(Bytes):
    """Known not to be text."""

    def show(self, value: Any) -> None:
        return None


class Packed(Bytes):
    """Flags or counts, such as a duration's. Only a policy changes them."""

    is_symbol = True

    def show(self, value: Any) -> str:
        return str(value.hex())

    def write(self, text: str, old: Any) -> bytes:
        raise ValueError


class BinaryUuid(Bytes):
    def show(self, value: Any) -> str:
        return str(UUID(bytes=value))

    def write(self, text: str, old: Any) -> bytes:
        return UUID(text).bytes


class Unscaled(Scalar):
    """A decimal's digits, as a big-endian integer."""

    coding = "number"

    def __init__(self, scale: int, precision: int = 0, size: int = 0) -> None:
        self._scale, self._precision, self._size = scale, precision, size

    def show(self, value: Any) -> str:
        if max(len(value), abs(self._scale)) > _MOST_DIGITS:
            raise ValueError
        return format(Decimal(f"{int.from_bytes(value, signed=True)}e{-self._scale}"), "f")

    def write(self, text: str, old: Any) -> bytes:
        if not is_number(text) or "e" in text.lower():
            raise ValueError
        digits = int(Decimal(f"{text}e{self._scale}"))
        if self._precision and abs(digits) >= 10 ** min(self._precision, _MOST_DIGITS):
            raise ValueError
        return digits.to_bytes(self._size or digits.bit_length() // 8 + 1, signed=True)

    def blank(self, old: Any) -> bytes:
        return bytes(self._size or 1)


class Base64(Scalar):
    def __init__(self, inner: Scalar) -> None:
        self._inner, self.coding, self.is_symbol = inner, inner.coding, inner.is_symbol

    def show(self, value: Any) -> str | None:
        return self._inner.show(b64decode(value, validate=True))

    def write(self, text: str, old: Any) -> str:
        return b64encode(self._inner.write(text, old)).decode()

    def blank(self, old: Any) -> str:
        return b64encode(self._inner.blank(old)).decode()


TEXT, LONG, FLOAT, BYTES = Scalar(), Integer(), Float(), Bytes()
BOOLEAN, TIME_OF_DAY = Symbolic(False, {False: "false", True: "true"}), Symbolic()
UUID_TEXT = Formatted(UUID, str(UUID(int=0)))
DATE_TEXT = Formatted(datetime.fromisoformat, "1970-01-01")
TIMESTAMP_TEXT = Formatted(datetime.fromisoformat, "1970-01-01T00:00:00Z")
BY_TYPE: dict[type, Scalar] = {
    str: TEXT, int: LONG, float: FLOAT, bool: BOOLEAN, bytes: BYTES, Number: JsonNumber(),
}  # fmt: skip
