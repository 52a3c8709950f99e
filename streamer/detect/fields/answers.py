"""A question names its answer as a field's name does: after "CVV?", a bare "362" is a secret."""

import re
from collections.abc import Iterator
from functools import lru_cache

from streamer import lang, pii
from streamer.detect.fields.labels import CODE
from streamer.detect.fields.names import Meaning, Reading, meanings_in
from streamer.detect.rules.builtin import cue_pattern, has_cue
from streamer.spans import Span
from streamer.text import is_word_edge

SHORT_ANSWER = 48  # characters
_LAST_SENTENCE = re.compile(r"(?:[^.!?。\n]|\.(?! ))*+[.!?。\s]*+")
_ONE_WORD = re.compile(r"\s*+(\S+?)\.?\s*+")
_PLACEHOLDERS = re.compile(r"(?:[\s,.]*\[[A-Z_]+\])+[\s,.]*\Z")
_NUMBERS = (pii.PHONE, pii.CARD, pii.IBAN, pii.ID, pii.ACCOUNT, pii.ADDRESS, pii.SECRET)
_NUMBER_AT_END = re.compile(rf"\[({pii.PHONE}|{pii.CARD}|{pii.IBAN}|{pii.ID}|{pii.ACCOUNT})\][ .,]*\Z")
_LETTERS = re.compile("[a-z]+")
_has_digit = re.compile("[0-9]").search
_is_digits = re.compile(r"\d[\d -]+\d[. ]*").fullmatch


_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th|er|\.)?", r"(?:,?[-/. ]+(?:de )?\d{2,4})?"
_DATE = rf"(\b{_DAY} (?:of |de )?{{{{month}}}}{_YEAR}|{{{{month}}}} (?:the )?{_DAY}{_YEAR}|\b\d\d?[-/. ]\d\d?{_YEAR})"
_SPOKEN = r"((?:{{digit}}[ ,-]*){2,}{{digit}})"
# A count, or the number of a thing, such as an order.
_HARMLESS = (
    r"{{quantity}}(?:$|\W)|{{reference}} ?(?:{{number}}\b|id\b|#|\d)|\b{{number}}\b.{0,8}?{{reference}}"
)
_THING = r"{{reference}}(?:$|\W)"


def _extents(pattern: str, text: str) -> Iterator[tuple[int, int]]:
    extents = (match.span() for match in cue_pattern(pattern).finditer(text))
    return ((start, end) for start, end in extents if is_word_edge(text, start) and is_word_edge(text, end))


@lru_cache(maxsize=256)
def _question(previous_turn: str) -> str:
    """The last sentence, passing over the parts of an answer that have followed it."""
    sentences = _LAST_SENTENCE.findall(_PLACEHOLDERS.sub("", previous_turn))
    asked = [sentence for sentence in sentences if "?" in sentence] or list(filter(str.strip, sentences))
    return str(asked[-1]) if asked else ""


@lru_cache(maxsize=1024)
def asks_for_a_harmless_number(previous_turn: str) -> bool:
    """Such as a count or an order number, and nothing personal beside it."""
    question = _question(previous_turn)
    is_harmless = has_cue(f"{_HARMLESS}|{_THING}", question)
    return is_harmless and not any(meaning.type in _NUMBERS for meaning in _asked_for(question))


@lru_cache(maxsize=1024)  # agents and bots ask in the same few ways
def _asked_for(question: str) -> tuple[Meaning, ...]:
    return tuple(meaning for meaning in meanings_in(question) if meaning.type != pii.PERSON)


def answer_spans(text: str, previous_turn: str) -> Iterator[Span]:
    if len(text) > SHORT_ANSWER or not _may_be_a_value(text):
        return
    if _is_digits(text) and (cut_short := _NUMBER_AT_END.search(previous_turn)):  # a number read out in parts
        yield Span(0, len(text.rstrip(". ")), pii.Type(cut_short[1]), "repeat")
    question = _question(previous_turn)
    spans = [span for meaning in _asked_for(question) for span in _spans(text, meaning, meaning.readings[0])]
    if spans and not has_cue(_HARMLESS, f"{question} {text}"):
        yield from spans


def _may_be_a_value(text: str) -> bool:
    """Most short turns are a few words, and then the question need not be read."""
    if not text.isascii() or _has_digit(text) or (_ONE_WORD.fullmatch(text) and len(text) > 5):
        return True
    return not lang.digit_words().keys().isdisjoint(_LETTERS.findall(text.lower()))


def _spans(text: str, meaning: Meaning, reading: Reading) -> Iterator[Span]:
    span = Span(0, 0, reading.type, "field", detail=meaning.words)
    if reading.type == pii.BIRTH_DATE:
        yield from (span.at(start, end) for start, end in _extents(_DATE, text))
    if reading.type in _NUMBERS:
        yield from (span.at(start, end) for start, end in _extents(_SPOKEN, text))
        for match in CODE.finditer(text):
            is_amount = text[max(0, match.start() - 1) : match.start()] in ("$", "€", "£")
            if sum(map(str.isdigit, match[0])) >= 3 and not is_amount and reading.shape(match[0]):
                yield span.at(match.start(), match.end())
    word = _ONE_WORD.fullmatch(text)
    if word and reading.type in (pii.SECRET, pii.USERNAME) and len(word[1]) > 5 and reading.shape(word[1]):
        yield span._replace(start=word.start(1), end=word.end(1), uncommon=True)
