"""Shorthand for tests that go through surrogates."""

from streamer.metrics import Metrics
from streamer.spans import Mention
from streamer.surrogates import Surrogates


def surrogates_in(vault):
    return Surrogates(vault, metrics=Metrics())


def message(*values, memory=None):
    """The mentions of one message, from pairs of type and text."""
    people = tuple(text for type, text in values if type == "PERSON")
    return [Mention(type, text, people=people, memory=memory) for type, text in values]


def known(vault, values):
    surrogates = surrogates_in(vault)
    return [surrogates.lookup(type, text) for type, text in values]
