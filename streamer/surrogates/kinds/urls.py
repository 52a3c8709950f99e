"""URLs, read as a host and the codes around it, so that one site keeps one surrogate host."""

import re
from dataclasses import replace

from streamer import pii
from streamer.spans import Mention
from streamer.surrogates.kinds.codes import Code
from streamer.surrogates.kinds.hosts import Host
from streamer.surrogates.kinds.network import read_network
from streamer.surrogates.value import Piece

_URL = re.compile(
    r"(?P<scheme>(?:https?|ftps?|wss?|ssh|git)://|)(?P<user>[^\s/@]+@|)(?P<www>www\.|)"
    r"(?P<host>[\w-]+(?:\.[\w-]+)+|\[[0-9a-f:]+\])(?P<port>:\d{1,5}|)"
    r"(?P<rest>[/?#].*?|)(?P<extension>\.(?:html?|php|aspx?|pdf|jpe?g|png|gif|json|xml|txt)|)",
    re.IGNORECASE | re.DOTALL,
)


def read_url(text: str, mention: Mention) -> list[Piece] | None:
    if not (url := _URL.fullmatch(text)):
        return None
    host = read_network(url["host"], replace(mention, type=pii.URL)) or [Host(url["host"])]
    user, rest = (
        Code(part, pii.URL) if any(map(str.isalnum, part)) else part for part in url.group("user", "rest")
    )
    return [url["scheme"], user, url["www"], *host, url["port"], rest, url["extension"]]
