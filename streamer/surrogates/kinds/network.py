"""IP and MAC addresses, always from ranges that no host on the internet has."""

import re
import socket

from streamer.surrogates.dice import Dice
from streamer.surrogates.value import Draft, Piece, Value

_OCTET = r"(?:25[0-5]|2[0-4]\d|[01]?\d?\d)"
_IPV4 = re.compile(
    rf"(\W*(?:::ffff:)?)({_OCTET}([.-]){_OCTET}\3{_OCTET}\3{_OCTET})((?:[:/]\d{{1,5}})?\W*)", re.IGNORECASE
)
_IPV6 = re.compile(
    r"(\[?)([0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*)((?:%\w{1,8})?(?:\](?::\d{1,5})?|/\d{1,3})?)", re.IGNORECASE
)
_MAC = re.compile(
    r"[0-9a-f]{2}([:-]?)(?:[0-9a-f]{2}\1){4}[0-9a-f]{2}|(?:[0-9a-f]{4}\.){2}[0-9a-f]{4}", re.IGNORECASE
)
_PRIVATE = re.compile(r"10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.")
_HEX_DIGIT = re.compile("[0-9a-fA-F]")
_ATTEMPTS_IN_PRIVATE_RANGE = 8


def read_network(text: str, type: str) -> list[Piece] | None:
    """Ports, prefix lengths and brackets stay."""
    if (found := _IPV4.fullmatch(text)) and (type == "IP" or (found[3] == "." and type != "PHONE")):
        return [found[1], Ipv4(found[2], found[3]), found[4]]
    if (type == "MAC" or ":" in text) and _MAC.fullmatch(text):
        return [Mac(text)]
    if ":" in text and (found := _IPV6.fullmatch(text)):
        try:
            return [found[1], Ipv6(found[2], socket.inet_pton(socket.AF_INET6, found[2])), found[3]]
        except (OSError, ValueError):
            return None
    return None


class Ipv4(Value):
    family = "ipv4"

    def __init__(self, text: str, separator: str) -> None:
        self._separator = separator
        self._octets = [str(int(octet)) for octet in text.split(separator)]
        self.canonical = ".".join(self._octets)

    def propose(self, draft: Draft) -> str | None:
        # The documentation ranges hold 768 addresses in all; the reserved 240.0.0.0/4 holds 268 million.
        dice = draft.dice
        private = draft.attempt < _ATTEMPTS_IN_PRIVATE_RANGE and _PRIVATE.match(self.canonical)
        first = 10 if private else 240 + dice.below(15)
        return f"{first}.{dice.below(256)}.{dice.below(256)}.{1 + dice.below(254)}"

    def echoes(self, surrogate: str) -> bool:
        new, old = surrogate.split("."), self._octets
        return new[1] == old[1] or new[2] == old[2] or new[3] == old[3]

    def write(self, surrogate: str, dice: Dice) -> str:
        return surrogate.replace(".", self._separator)


class Ipv6(Value):
    family = "ipv6"

    def __init__(self, text: str, packed: bytes) -> None:
        self._text = text
        self.canonical = packed.hex()

    def propose(self, draft: Draft) -> str | None:
        groups = [self.canonical[start : start + 4] for start in range(8, 32, 4)]
        # Zero groups stay, so that a short address stays short.
        drawn = [
            "0000"
            if group == "0000" and draft.attempt < 2 and place < 5
            else f"{draft.dice.between(1, 0xFFFF):04x}"
            for place, group in enumerate(groups)
        ]
        return ("fe800000" if self.canonical.startswith("fe80") else "20010db8") + "".join(drawn)

    def echoes(self, surrogate: str) -> bool:
        return surrogate[-4:] == self.canonical[-4:]

    def write(self, surrogate: str, dice: Dice) -> str:
        if len(self._text) == 39:
            text = ":".join(surrogate[start : start + 4] for start in range(0, 32, 4))
        else:
            text = socket.inet_ntop(socket.AF_INET6, bytes.fromhex(surrogate))
        return text.upper() if self._text.isupper() else text


class Mac(Value):
    family = "mac"

    def __init__(self, text: str) -> None:
        self._text = text
        self.canonical = "".join(_HEX_DIGIT.findall(text)).lower()

    def propose(self, draft: Draft) -> str | None:
        return f"02{draft.dice.below(1 << 40):010x}"  # locally administered: no maker's

    def write(self, surrogate: str, dice: Dice) -> str:
        digits = iter(surrogate.upper() if self._text.isupper() else surrogate)
        return _HEX_DIGIT.sub(lambda _: next(digits), self._text)
