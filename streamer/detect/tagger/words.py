"""Fits a span of tokens to whole words, and never to part of a machine token."""

import re
from functools import cache

from streamer import lang, pii
from streamer.detect.tagger.template import ID, LINK
from streamer.spans import Span
from streamer.text import any_phrase, is_mark, is_unspaced, is_word_edge

# What a value of each type may begin or end with, beside letters and digits.
_EDGES: dict[str, str] = {
    pii.PHONE: "+(",
    pii.SECRET: f"!@#$%^&*+={ID}",
    pii.ACCOUNT: ID,
    pii.USERNAME: ID,
    pii.URL: f"/{LINK}",
}
_REACH = 200
_JOINED = re.compile(rf"[A-Za-z0-9]{{0,{_REACH}}}+(?:[._-]++[A-Za-z0-9]{{1,{_REACH}}}+){{0,20}}+")
_IS_MACHINE_MADE = re.compile(r"[0-9_]|[a-z]\.[a-z]|[a-z]-[a-z]+-[a-z]").search
_FIRST_WORD = re.compile(r"(\w+)[. ]+").match
_LOGIN = re.compile(r"[a-z]+(?:[._][a-z]+\d*|\d+)")


def fit_to_words(text: str, span: Span) -> Span | None:
    """None if nothing of substance is left."""
    start, end, edges = span.start, span.end, _EDGES.get(span.type, "")
    while start < end and not (text[start].isalnum() or text[start] in edges):
        start += 1
    while start < end and not (
        text[end - 1].isalnum() or is_mark(text[end - 1]) or text[end - 1] in edges.replace("(", "")
    ):
        end -= 1
    while span.type == pii.PERSON and (word := _FIRST_WORD(text, start, end)):
        if word[1].lower() not in lang.titles("before"):
            break
        start = word.end()
    if span.type == pii.PERSON and (title := _attached_title().search(text, max(start + 1, end - 6), end)):
        end = title.start()
    is_substance = str.isalpha if span.type == pii.PERSON else str.isalnum
    if not any(is_substance(each) or each in (ID, LINK) for each in text[start:end]):
        return None
    while not is_word_edge(text, start):
        start -= 1
    while not is_word_edge(text, end):
        end += 1
    if span.type == pii.PERSON and text[end - 2 : end] in ("'s", "’s") and end - start > 2:
        end -= 2
    # A capitalised name stays a name in `Anna_Lee_cv.pdf`.
    if span.type != pii.PERSON or not text[start : start + 2].istitle():
        before, after = _rest_of_token(text, start, end)
        if before + after > end - start:
            return None
        start, end = start - before, end + after
    is_login = span.type == pii.PERSON and _LOGIN.fullmatch(text, start, end)
    return (span._replace(type=pii.USERNAME) if is_login else span).at(start, end)


@cache
def _attached_title() -> re.Pattern[str]:
    """With the particle after it, since `さんに` is one token."""
    return re.compile(any_phrase(filter(is_unspaced, lang.titles("attached"))) + r"[ぁ-ん]{0,2}\Z")


def _rest_of_token(text: str, start: int, end: int) -> tuple[int, int]:
    """How far a token such as `core.4711` or `db-2_eu` reaches past each end of the span."""
    left, right = text[max(0, start - _REACH) : start + 1][::-1], text[end - 1 : end + _REACH]
    return _reach(left), _reach(right)


def _reach(outwards: str) -> int:
    match = _JOINED.match(outwards)
    if not match or not outwards[0].isalnum() or not _IS_MACHINE_MADE(match[0]):
        return 0
    return max(0, match.end() - 1)
