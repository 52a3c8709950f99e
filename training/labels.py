"""Soft labels for names, from the teacher or from an earlier student, and how they complete a record."""

import math
from collections.abc import Iterable

from streamer import lang
from streamer.detect.tagger.model import Model
from streamer.detect.tagger.tagger import likely_tokens
from streamer.text import is_unspaced
from training.records import Label, Record, Work, read_records, write_lines

SURE = 0.8
_NEGLIGIBLE, _SHARPNESS = 0.02, 1.5
_GUESSED_AT_ONCE = 20_000


def name_labels(text: str, tokens: Iterable[tuple[int, int, float]]) -> list[Label]:
    """Sure tokens join into one name, which can then be swapped for another."""
    labels: list[Label] = []
    for start, end, probability in tokens:
        if probability < _NEGLIGIBLE:
            continue
        last = labels[-1] if labels else None
        if last and min(last.probability, probability) >= SURE and text[last.end : start] in ("", " "):
            labels[-1] = last._replace(end=end, probability=round((last.probability + probability) / 2, 3))
        else:
            labels.append(Label(start, end, "PERSON", round(probability, 3)))
    return labels


def guess(work: Work, student: Model) -> None:
    """Has a student read all incomplete text, so that the teacher need only read what is in doubt."""
    records = {each.text: each for each in read_records(work.records) if not each.complete}
    texts, rows = list(records), []
    for first in range(0, len(texts), _GUESSED_AT_ONCE):
        chunk = texts[first : first + _GUESSED_AT_ONCE]
        for text, tokens in zip(
            chunk, likely_tokens(student, [("", each) for each in chunk], 0.002), strict=True
        ):
            names = [(start + (text[start] == " "), end, float(row[0])) for start, end, _, row in tokens]
            entropy = sum(_entropy(p) for start, end, p in names if _is_free(records[text], start, end))
            rows.append((text, name_labels(text, names), round(entropy / math.sqrt(len(text) + 20), 5)))
    write_lines(work.guessed, rows)


def completed(work: Work) -> dict[str, list[Record]]:
    """The training records by who labelled them. Those that nobody is sure of are left out."""
    taught, guessed = work.names_by_text(work.taught), work.names_by_text(work.guessed)
    groups: dict[str, list[Record]] = {"given": [], "taught": [], "guessed": []}
    for record in read_records(work.records):
        if record.split != "train":
            continue
        if record.complete:
            groups["given"].append(record)
        elif record.text in taught:
            groups["given" if record.labels else "taught"].append(_with_names(record, taught[record.text]))
        elif record.labels:
            groups["given"].append(_with_names(record, guessed.get(record.text, [])))
        elif (names := guessed.get(record.text)) is not None and all(
            each.probability > 0.95 for each in names
        ):
            groups["guessed"].append(_with_names(record, names))
    return groups


def _with_names(record: Record, names: list[Label]) -> Record:
    trimmed = (_without_title(record.text, name) for name in names)
    free = [_sharpened(name) for name in trimmed if name.start < name.end and _is_free(record, *name[:2])]
    return record._replace(labels=sorted(record.labels + free))


def _without_title(text: str, name: Label) -> Label:
    """The teacher often takes さん and 님 for part of a name."""
    titles = (title for title in lang.titles("attached") if text.endswith(title, name.start, name.end))
    return name._replace(end=name.end - max((len(each) for each in titles if is_unspaced(each)), default=0))


def _sharpened(label: Label) -> Label:
    """In languages that it was not tuned on, the teacher has a faint doubt about every rare word."""
    odds = (label.probability / (1.001 - label.probability)) ** _SHARPNESS
    return label._replace(probability=odds / (1 + odds))


def _is_free(record: Record, start: int, end: int) -> bool:
    return not any(start < label.end and label.start < end for label in record.labels)


def _entropy(probability: float) -> float:
    return -sum(p * math.log(p) for p in (probability, 1 - probability) if p > 0)
