"""Step 1: reads a folder of JSON lines into records, with our types, contexts and splits."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from streamer.detect.tagger.model import TYPES
from training.logs import log_records
from training.records import NAMED, SETTLED, UNKNOWN, Label, Record, Work, read_lines, split_of, write_lines

log = logging.getLogger(__name__)

# What the corpora's own labels (the `src` of an `ignore` span) mean to us. Any other is harmless.
_SOURCE_LABELS = {
    NAMED: """ORG LOC Org Location LocOrg NEL NEO GPE ORGANISATION FACILITY LOCATION ORGANIZACAO LOCAL TERRITORIO
        PAIS HOSPITAL INSTITUCION PLACE PLC IND ORGANIZATION location group corporation FAC place_name
        business_name departure_city arrival_city current_city company_name""",
    UNKNOWN: """PERpart PERderiv handle hashtag artist_name FECHAS ID_SUJETO_ASISTENCIA CONTACT ZIP
        ID_TITULACION_PERSONAL_SANITARIO""",
    "ACCOUNT": """card_number account_number target_account_number ssn claimid policyid account_id
        booking_confirmation_number""",
    "ADDRESS": "address current_zipcode new_zipcode",
    "EMAIL": "email_address",
    "PHONE": "phone_number phonenumber",
    "SECRET": "password",
}
_MEANINGS = {name: type for type, names in _SOURCE_LABELS.items() for name in names.split()}
_QUESTIONS = {"dob": "What is your date of birth?", "postcode": "What is your postcode?"}
_NUMBER = re.compile(r"\d+")
# The teacher finds only names, so unlabelled text that may hold a phone number or an address is of no use.
_MAY_HOLD_MORE = re.compile(r"(?:\d[ -]?){7}|地址|\d号|\w@\w+\.")
_SHORT_TURN, _CONTEXT_WORDS = 48, 12


def prepare(data: Path, work: Work) -> None:
    records: list[Record] = []
    for path in sorted(data.glob("*/*.jsonl*")):
        source, rows = path.name.partition(".")[0], list(read_lines(path))
        read = log_records if path.parent.name == "machine" or "_code" in source else _text_records
        own = {(each.context, each.text): each for each in read(source, rows) if each.text.strip()}
        log.info("%s: %d records", source, len(own))
        records += own.values()
    write_lines(work.records, records)
    write_lines(work.names, (row for path in data.glob("names.jsonl*") for row in read_lines(path)))


def turn_context(previous: str) -> str:
    return " ".join(previous.split()[-_CONTEXT_WORDS:]) + "\n"


def is_short_turn(text: str) -> bool:
    return len(text) <= _SHORT_TURN


def _text_records(source: str, rows: list[dict[str, Any]]) -> Iterator[Record]:
    previous, previous_group = "", None
    for row in rows:
        text, group, language = row["text"], row.get("group"), row.get("locale", "und").partition("-")[0]
        if "pii" not in row:
            if not _MAY_HOLD_MORE.search(text):
                yield Record(text, [], source, language, complete=False)
            continue
        labels = _labels(row)
        asked = next((_QUESTIONS[each] for each in row.get("asked", ()) if each in _QUESTIONS), "")
        before = asked or (previous if group and group == previous_group else "")
        context = turn_context(before) if before and is_short_turn(text) else ""
        yield Record(text, labels, source, language, split_of(group or text), context, row["complete"])
        previous, previous_group = text, group
        for start, end, type, _ in reversed(labels):
            if type in TYPES:
                previous = f"{previous[:start]}[{type}]{previous[end:]}"


def _labels(row: dict[str, Any]) -> list[Label]:
    """In order, and none overlapping."""
    spans = [(span, span["type"].upper()) for span in row["pii"]]
    spans = [(span, type if type in TYPES else SETTLED) for span, type in spans]
    spans += [
        (span, _MEANINGS.get(span["src"], "") if "src" in span else UNKNOWN) for span in row.get("ignore", ())
    ]
    if not row["complete"]:
        spans += [
            ({"start": each.start(), "end": each.end()}, UNKNOWN) for each in _NUMBER.finditer(row["text"])
        ]
    labels: list[Label] = []
    for span, type in spans:
        if not any(span["start"] < each.end and each.start < span["end"] for each in labels):
            labels.append(Label(span["start"], span["end"], type))
    return sorted(label for label in labels if label.type)
