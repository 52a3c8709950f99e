"""Turns log records and code into the lines and fields that the tagger is given."""

import json
import re
from collections.abc import Iterator
from typing import Any

from training.records import SETTLED, UNKNOWN, Label, Record, split_of

_TYPES = {"person": "PERSON", "username": "USERNAME"}
_PAIR = re.compile(r"""([A-Za-z][\w.-]*)=(?:"([^"]*)"|([^\s,;"]+))""")
_KEY_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
# Labels of logs are incomplete: where a person could stand unlabelled, nothing is taught.
_PERSONAL_KEY = re.compile(
    r"\b(?:[sd]?user(?:name)?|usr|acct|login|actor|owner|author|by|mail|email|password|secret|token|phone|street"
    r"|(?:first|last|full|display|given|family|real|account|principal|nick) ?name)(?: name| id)?:$"
)
_AFTER_CUE = re.compile(r"(?i)(?:user(?:name)?|login|acct|password)(?:[=:] ?| ?['\"<\[(])['\"]?([\w.@\\-]+)")
_FOUND_BY_RULES = re.compile(r"[\w.+-]+@[\w-]+\.[\w.]+|(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?![\w.])")
_LONGEST = 600


def log_records(source: str, rows: list[dict[str, Any]]) -> Iterator[Record]:
    for row in rows:
        text, split = row["text"], split_of(row.get("family") or row["text"])
        known = {text[span["start"] : span["end"]]: UNKNOWN for span in row.get("ignore", ())}
        for span in row.get("pii", ()):
            known[text[span["start"] : span["end"]]] = _TYPES.get(span["type"], SETTLED)
        for key, value in _fields(text) if row.get("raw") else [("", text)]:
            context = " ".join(_KEY_WORDS.findall(key)).lower() + ":" if key else ""
            labels = _labels(value[:_LONGEST], known)
            if labels or not _PERSONAL_KEY.search(context):
                yield Record(
                    value[:_LONGEST],
                    labels,
                    source,
                    row.get("locale", "en")[:2],
                    split,
                    context,
                    machine=True,
                )


def _fields(text: str) -> Iterator[tuple[str, str]]:
    try:
        yield from _leaves("", json.loads(text))
    except ValueError:
        yield "", text
        yield from ((key, quoted or bare) for key, quoted, bare in _PAIR.findall(text))


def _leaves(key: str, value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for name, child in value.items():
            yield "", name
            yield from _leaves(name, child)
    elif isinstance(value, list):
        for child in value:
            yield from _leaves(key, child)
    elif value is not None:
        yield "" if key in ("message", "msg") else key, str(value)


def _labels(text: str, known: dict[str, str]) -> list[Label]:
    found = [Label(*match.span(), SETTLED) for match in _FOUND_BY_RULES.finditer(text)]
    for value, type in known.items():
        found += [
            Label(*match.span(), type) for match in re.finditer(rf"(?<!\w){re.escape(value)}(?!\w)", text)
        ]
    found += [Label(*match.span(1), UNKNOWN) for match in _AFTER_CUE.finditer(text)]
    labels: list[Label] = []
    for label in found:
        if not any(label.start < each.end and each.start < label.end for each in labels):
            labels.append(label)
    return sorted(labels)
