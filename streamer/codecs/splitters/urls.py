"""Query strings, forms and other percent-encoded text."""

import re
from collections.abc import Iterator

from streamer.codecs.codings import Coding
from streamer.codecs.fields import Field, Scope
from streamer.codecs.splitters.piece import NAME, Paths, Piece, decoded, pair, path_by_label

_LOGIN = re.compile(r"://[^\s/@]{1,300}+@")
_ENCODED = re.compile(
    rf"{_LOGIN.pattern}"  # passed over: a rule finds a URL's password by what stands around it, encoded or not
    rf"|(?:(?<=[?&])|(?<![^\s:=\"'#])(?={NAME}=[^\s&]{{0,500}}+&{NAME}=))"
    rf"""(?P<name>{NAME})=(?P<value>[^\s&#"<>]*+)"""
    r"""|(?<![^\s/"'=?&:;,(<])(?P<percent>[^\s/"'=?&:;,(<%]*+%[0-9A-Fa-f]{2}[^\s/"'?&;,)>]*+)"""
)


def split(field: Field, paths: Paths) -> Iterator[Piece]:
    if not ("?" in field.text or "&" in field.text or "%" in field.text):
        return
    scope = Scope(field.scope, field.path)
    for match in _ENCODED.finditer(field.text):
        start, end = match.span()
        if match["name"]:
            raw = match["value"]
            # In a bare address, a plus is the address's own; a bare one needs no encoding back.
            coding: Coding = "query" if "%" in raw or ("+" in raw[1:] and "@" not in raw) else "plain"
            yield Piece(
                start,
                end,
                pair(field, paths, scope, match["name"], (start, end), match.span("value"), coding),
            )
        elif match["percent"]:
            path = path_by_label(field, start)
            if field.text[start - 1 : start] == "/" or (path and paths.is_whole(path)):
                value = field.child(start, end, "percent", path)
                yield Piece(start, end, [value])


def percent(field: Field, _: Paths) -> list[Piece]:
    """Outside a URL, an encoded value is read together with the words before it, such as "Bearer"."""
    return [] if _LOGIN.search(field.text) else decoded(field, "percent", len(field.text))
