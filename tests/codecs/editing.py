"""Parses and edits messages with no detection: `MARK` stands for whatever would be found."""

from hypothesis import settings

from streamer.codecs.fields import outermost_edits
from streamer.codecs.parser import Parser
from streamer.codecs.text import TextCodec

MARK = "Quillon"
seeded = settings(derandomize=True, max_examples=100, deadline=None)


def parse(message, table=None, **policy):
    return Parser(**policy).parse(TextCodec(table=table).decode(message, 1 << 20))


def edit(message, changes):
    return TextCodec().encode(message, outermost_edits(change for change in changes if change[1]))


def marks(field, new):
    return [(at, at + len(MARK), new) for at in range(len(field.text)) if field.text.startswith(MARK, at)]


def replace(message, new, table=None):
    return edit(message, [(field, marks(field, new)) for field in parse(message, table)])


def values(message, **policy):
    """Each value with its dotted path."""
    return [(".".join(f.path), f.text) for f in parse(message, **policy) if not f.is_key and f.text.strip()]


def swap(message, old, new):
    found = [(field, field.text.find(old)) for field in parse(message)]
    return edit(message, [(field, [(at, at + len(old), new)]) for field, at in found if at >= 0])
