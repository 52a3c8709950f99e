"""The formats that are found within text, a module each.

A splitter yields the pieces of a field's text that are in its format, in time linear in the text. Where pieces
overlap, the one that begins first wins, and then the one listed first. Its fields, and the text that is left
between pieces, are split again.
"""

import re
from collections.abc import Callable, Iterable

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
    sql,
    syslog,
    urls,
)
from streamer.codecs.splitters.piece import Paths, Piece

Splitter = Callable[[Field, Paths], Iterable[Piece]]

# A text without any of these is not looked at.
may_split = re.compile(rf"[{{\[(<=%&#\\\x1b{INVISIBLE}{ACCENTS}']").search

# A splitter runs only on a text that holds one of the strings before it.
SPLITTERS: list[tuple[tuple[str, ...], Splitter]] = [
    (("",), escapes.styled),
    (("#0",), escapes.octal),
    (("ncoding:", "NCODING:"), mime.bodies),
    (("EF:",), cef.split),
    (('="',), syslog.split),
    (("=",), logfmt.split),
    (("=",), delimited.split),
    (('"',), json.split),
    (("{'", "{u'", "['", "[u'"), python.split),
    (("<",), markup.split),
    (("=", "("), sql.statements),
    ((")=(", "Duplicate entry '"), sql.duplicate_keys),
    (("?=",), mime.words),
    (("\\",), escapes.quoted),
    (("&",), escapes.entities),
    (("?", "&", "%"), urls.split),
    (("\\x",), escapes.hexadecimal),
    (("=C", "=D", "=E", "=F"), mime.printable),
    (("%",), urls.percent),
]
