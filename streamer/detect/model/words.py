"""Fits the model's token spans to whole words of the text."""

import re
import unicodedata

from streamer.detect.repeats import is_word_edge
from streamer.spans import Span

# Without its numbers, a log line shows no other type well enough; rules and field names find those.
_IN_LOGS = ("PERSON", "ADDRESS")
_LOGIN = re.compile(r"[a-z]+(?:[._][a-z]+\d*|\d+)")


def fit_to_words(text: str, span: Span, prose: bool) -> Span | None:
    """None if nothing of substance is in it. In a log's view, numbers are stand-ins and so have none."""
    if not prose and span.type not in _IN_LOGS:
        return None
    start, end = max(span.start, 0), span.end
    while start < end and not (text[start].isalnum() or (text[start] in "+(" and span.type == "PHONE")):
        start += 1
    while start < end and not (text[end - 1].isalnum() or _is_mark(text[end - 1])):
        end -= 1
    if not any(map(str.isalnum if prose else str.isalpha, text[start:end])):
        return None
    while not is_word_edge(text, start):
        start -= 1
    while not is_word_edge(text, end) or (end < len(text) and _is_mark(text[end])):
        end += 1
    if span.type == "PERSON" and text[end - 2 : end] in ("'s", "’s") and end - start > 2:
        end -= 2
    is_login = span.type == "PERSON" and _LOGIN.fullmatch(text, start, end)
    return span._replace(start=start, end=end, type="USERNAME" if is_login else span.type)


def _is_mark(character: str) -> bool:
    """Vowel signs and accents are not letters to Python, but are part of the word."""
    return character >= "\u0300" and unicodedata.category(character)[0] == "M" and character != "\ufe0f"
