"""The formats that are found within text, a module each.

A splitter yields the pieces of a field's text that are in its format, in time linear in the text. Where pieces
overlap, the one that begins first wins, and then the one listed first. Its fields, and the text that is left
between pieces, are split again.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache

from streamer.codecs.codings import ACCENTS, INVISIBLE
from streamer.codecs.fields import Field
from streamer.codecs.splitters import (
    cef,
    delimited,
    escapes,
    json,
    logfmt,
    markup,
    mime,
    python,
    segments,
    sql,
    sql_parameters,
    syslog,
    tables,
    urls,
)
from streamer.codecs.splitters.piece import Paths, Piece

Splitter = Callable[[Field, Paths], Iterable[Piece]]

# A text without any of these is not looked at, unless it opens a list.
may_split = re.compile(rf"""[{{(<=%&#|*"'\\\x1b{INVISIBLE}{ACCENTS}]""").search

# A splitter runs only on a text that holds one of the strings before it.
_SPLITTERS: list[tuple[tuple[str, ...], Splitter]] = [
    (("#0",), escapes.octal),
    (("\n\n", "\n\r\n"), mime.bodies),
    (('"\n\n', '"\r\n\r\n'), mime.form_fields),
    (("|",), cef.split),
    (("\n|", "\n-", "\n+", "\n:"), tables.split),
    (segments.MARKS, segments.split),
    (('="',), syslog.split),
    (("=",), logfmt.split),
    (("|", ";", "\t"), delimited.split),
    (('"',), json.split),
    (("{'", "{u'", "['", "[u'", "[('", "[(u'"), python.split),
    (("[type=",), python.invalid_inputs),
    (("<",), markup.split),
    (("=", "("), sql.statements),
    (("aram", "indings", "args", "[generated in", "[cached since"), sql_parameters.split),
    ((")=(", "' for key '"), sql.duplicate_keys),
    (("?=",), mime.words),
    (("\\",), escapes.quoted),
    (("&",), escapes.entities),
    (("=", "%"), urls.split),
    (("\\x",), escapes.hexadecimal),
    (("=C", "=D", "=E", "=F"), mime.printable),
    (("%",), urls.percent),
]
_SIGNS = "\t\n\"#%&'(*;<=?[\\{|"


def pieces(field: Field, paths: Paths) -> list[Piece]:
    text = field.text
    found = [] if text.isascii() and text.isprintable() else escapes.styled(field)
    for marks, split in _possible("".join([sign for sign in _SIGNS if sign in text])):
        for mark in marks:
            if mark in text:
                found += split(field, paths)
                if found and not found[0].rank and found[0].end == len(text):
                    return found[:1]  # nothing can come before it, or after
                break
    return found


@cache
def _possible(signs: str) -> list[tuple[tuple[str, ...], Splitter]]:
    """A search for one character is much the quickest, and rules most splitters out."""
    absent = set(_SIGNS) - set(signs)
    return [(marks, split) for marks, split in _SPLITTERS if any(map(absent.isdisjoint, marks))]
