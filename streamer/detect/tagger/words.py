"""Fits the model's token spans to whole words of the text."""

import re
import unicodedata

from streamer.detect.field_names import is_role
from streamer.detect.repeats import TITLES
from streamer.detect.tagger.template import OPAQUE
from streamer.spans import Span
from streamer.text import is_word_edge

_POSTAL_WORDS = re.compile(
    r"(?<![^\W_])[^\W\d_a-z][^\W\d_A-Z]{2}.* | .*(?<![^\W_])[^\W\d_a-z][^\W\d_A-Z]{2}|[^\x00-\u024f]{3}"
)
_SURE = 0.95
_LOGIN = re.compile(r"[a-z]+(?:[._][a-z]+\d*|\d+)")


def fit_to_words(text: str, span: Span, prose: bool) -> Span | None:
    """None if nothing of substance is in it. In a log's view, numbers are stand-ins and so have none."""
    start, end = max(span.start, 0), span.end
    while start < end and not (text[start].isalnum() or (text[start] in "+(" and span.type == "PHONE")):
        start += 1
    while start < end and not (text[end - 1].isalnum() or _is_mark(text[end - 1])):
        end -= 1
    if span.type == "PERSON" and (title := TITLES.match(text, start, end)):
        start = title.end() if is_word_edge(text, title.end()) else start
    if not _is_plausible(text[start:end], span.type, prose):
        return None
    while not is_word_edge(text, start):
        start -= 1
    while not is_word_edge(text, end) or (end < len(text) and _is_mark(text[end])):
        end += 1
    if span.type == "PERSON" and text[end - 2 : end] in ("'s", "’s") and end - start > 2:
        end -= 2
    # Hundreds of characters are both a family name and part of everyday words.
    if end - start == 1 and span.type == "PERSON" and not text[start].isascii() and span.score < _SURE:
        return None
    is_login = span.type == "PERSON" and _LOGIN.fullmatch(text, start, end)
    return span._replace(start=start, end=end, type="USERNAME" if is_login else span.type)


def _is_plausible(value: str, type: str, prose: bool) -> bool:
    if type == "URL" and (OPAQUE in value or re.match(r"(?!https?:)\w+://", value, re.IGNORECASE)):
        return False  # a service's connection string, whose password a rule has taken
    if type == "PERSON" and is_role(value):
        return False
    if type == "ADDRESS" and not prose:
        return bool(_POSTAL_WORDS.search(value))
    return any(map(str.isalnum if prose else str.isalpha, value))


def _is_mark(character: str) -> bool:
    """Vowel signs and accents are not letters to Python, but are part of the word."""
    return character >= "\u0300" and unicodedata.category(character)[0] == "M" and character != "\ufe0f"
