"""IP and MAC addresses, from ranges that no host on the internet has unless the policy keeps a prefix."""

import re
import socket

from streamer import pii
from streamer.spans import Mention
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.value import Attempt, Piece, Value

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
_TWO_MACS = re.compile(r"((?:[0-9a-f]{2}:){5}[0-9a-f]{2}):((?:[0-9a-f]{2}:){5}[0-9a-f]{2})", re.IGNORECASE)
# Each range that the internet does not route, and the one that its surrogates are drawn from (two octets each).
_PRIVATE = {
    (first, second): drawn
    for first, seconds, drawn in [
        (10, range(256), (10, range(256))),
        (172, range(16, 32), (10, range(256))),
        (192, [168], (10, range(256))),
        (100, range(64, 128), (100, range(64, 128))),
        (169, [254], (169, range(254, 255))),
    ]
    for second in seconds
}
_HEX_DIGIT = re.compile("[0-9a-fA-F]")
_ATTEMPTS_IN_PRIVATE_RANGE = 8
_FEISTEL_ROUNDS = 10


def read_network(text: str, mention: Mention) -> list[Piece] | None:
    """Ports, prefix lengths and brackets stay."""
    type, kept = mention.type, mention.keep_prefix
    if (found := _IPV4.fullmatch(text)) and (type == pii.IP or (found[3] == "." and type != pii.PHONE)):
        v4 = Ipv4(found[2], found[3])
        return [found[1], InSubnet(v4, kept) if kept else v4, found[4]]
    if (type == pii.MAC or ":" in text) and _MAC.fullmatch(text):
        return [Mac(text)]
    if type == pii.MAC and (found := _TWO_MACS.fullmatch(text)):  # as a firewall logs a frame's header
        return [Mac(found[1]), ":", Mac(found[2])]
    if ":" in text and (found := _IPV6.fullmatch(text)):
        try:
            v6 = Ipv6(found[2], socket.inet_pton(socket.AF_INET6, found[2]))
        except (OSError, ValueError):
            return None
        return [found[1], InSubnet(v6, kept) if kept else v6, found[3]]
    return None


class Ipv4(Value):
    family = "ipv4"

    def __init__(self, text: str, separator: str) -> None:
        self._separator = separator
        self.packed = bytes(map(int, text.split(separator)))
        self.canonical = socket.inet_ntoa(self.packed)

    def propose(self, attempt: Attempt) -> str | None:
        # The documentation ranges hold 768 addresses in all; the reserved 240.0.0.0/4 holds 268 million.
        rng, private = attempt.rng, _PRIVATE.get((self.packed[0], self.packed[1]))
        if private and attempt.number < _ATTEMPTS_IN_PRIVATE_RANGE:
            first, second = private[0], rng.pick(private[1])
        else:
            first, second = 240 + rng.below(15), rng.below(256)
        return f"{first}.{second}.{rng.below(256)}.{1 + rng.below(254)}"

    def leaks_original(self, surrogate: str) -> bool:
        fixed = 2 if self.canonical.startswith("169.254.") else 1
        return any(map(str.__eq__, surrogate.split(".")[fixed:], self.canonical.split(".")[fixed:]))

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        return surrogate.replace(".", self._separator)


class Ipv6(Value):
    family = "ipv6"

    def __init__(self, text: str, packed: bytes) -> None:
        self._text = text
        self.canonical = packed.hex()
        self.packed = packed

    def propose(self, attempt: Attempt) -> str | None:
        groups = [self.canonical[start : start + 4] for start in range(8, 32, 4)]
        # Zero groups stay, so that a short address stays short.
        drawn = [
            "0000"
            if group == "0000" and attempt.number < 2 and place < 5
            else f"{attempt.rng.between(1, 0xFFFF):04x}"
            for place, group in enumerate(groups)
        ]
        if self.canonical.startswith(("fc", "fd")):  # unique local addresses, which are private
            return f"fd{attempt.rng.below(1 << 24):06x}" + "".join(drawn)
        return ("fe800000" if self.canonical.startswith("fe80") else "20010db8") + "".join(drawn)

    def leaks_original(self, surrogate: str) -> bool:
        # Or a search for `::7` would find `::720c`.
        return surrogate[-4:].lstrip("0").startswith(self.canonical[-4:].lstrip("0") or "0")

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        if len(self._text) == 39:
            text = ":".join(surrogate[start : start + 4] for start in range(0, 32, 4))
        else:
            text = socket.inet_ntop(socket.AF_INET6, bytes.fromhex(surrogate))
        return text.upper() if self._text.isupper() else text


class InSubnet(Value):
    """An address that keeps its first bits. Drawing at random could not fill a subnet, so the rest is permuted."""

    unique = False  # the permutation sees to that

    def __init__(self, address: Ipv4 | Ipv6, kept: int) -> None:
        self._address = address
        bits = 8 * len(address.packed)
        self._host_bits = (
            bits - kept if kept < bits else 8
        )  # a prefix meant for IPv6 must not keep all of IPv4
        self.family = f"{address.family}/{bits - self._host_bits}"
        self.canonical = address.canonical

    def propose(self, attempt: Attempt) -> str | None:
        size, low = 1 << self._host_bits, 1 << self._host_bits // 2
        network, host = divmod(int.from_bytes(self._address.packed), size)

        def shuffled(number: int, rounds: range) -> int:
            halves, bounds = list(divmod(number, low)), (size // low, low)
            for round in rounds:
                side = round % 2
                seed = f"{self.family} {network} {round} {halves[1 - side]}".encode()
                halves[side] ^= attempt.rng.for_seed(seed).below(bounds[side])
            return halves[0] * low + halves[1]

        # The next address in a keyed order of the subnet, which is never the same one.
        rounds = range(_FEISTEL_ROUNDS)
        host = shuffled((shuffled(host, rounds) + 1) % size, rounds[::-1])
        packed = (network * size + host).to_bytes(len(self._address.packed))
        return socket.inet_ntoa(packed) if isinstance(self._address, Ipv4) else packed.hex()

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        return self._address.write(surrogate, rng)


class Mac(Value):
    family = "mac"

    def __init__(self, text: str) -> None:
        self._text = text
        self.canonical = "".join(_HEX_DIGIT.findall(text)).lower()

    def propose(self, attempt: Attempt) -> str | None:
        return f"02{attempt.rng.below(1 << 40):010x}"  # locally administered: no maker's

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        digits = iter(surrogate.upper() if self._text.isupper() else surrogate)
        return _HEX_DIGIT.sub(lambda _: next(digits), self._text)
