"""Labelled text: one JSON object a line."""

from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from streamer import pii
from streamer.errors import ConfigError


class Label(BaseModel):
    start: int = Field(ge=0)
    end: int
    type: str = pii.ACCOUNT


class Document(BaseModel):
    text: str = Field(repr=False)
    pii: list[Label]
    # Arguable stretches: changing them is no damage, and leaving them is no leak.
    ignore: list[Label] = []
    # False if some personal data may be unlabelled, so that damage cannot be judged.
    complete: bool = True
    locale: str = ""
    # The true values as the paper lists them, including any that noise has broken up in the text.
    pii_gt: dict[str, str | list[str]] | None = Field(default=None, repr=False)

    def true_values(self) -> list[str]:
        if self.pii_gt is None:
            return list(dict.fromkeys(self.text[label.start : label.end] for label in self.pii))
        listed = [[value] if isinstance(value, str) else value for value in self.pii_gt.values()]
        return [value for values in listed for value in values if value]

    def separate_labels(self) -> list[Label]:
        """In order, without those that overlap an earlier one."""
        kept: list[Label] = []
        for label in sorted(self.pii, key=lambda label: (label.start, -label.end)):
            if not kept or label.start >= kept[-1].end:
                kept.append(label)
        return kept


def load_corpus(path: Path) -> list[Document]:
    try:
        lines = path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
    except OSError as error:
        raise ConfigError(f"cannot read {path}: {error.strerror}") from None
    documents = [_parsed(line, f"{path}:{number}") for number, line in enumerate(lines, 1) if line.strip()]
    if not documents:
        raise ConfigError(f"{path} holds no documents")
    return documents


def _parsed(line: bytes, place: str) -> Document:
    try:
        document = Document.model_validate_json(line)
        if all(label.start < label.end <= len(document.text) for label in document.pii + document.ignore):
            return document
        fault = "a label is empty, or ends beyond the text"
    except ValidationError as error:
        first = error.errors()[0]
        fault = f"{first['loc'][0]}: {first['msg']}" if first["loc"] else "not a JSON object"
    raise ConfigError(f"{place}: {fault}")  # outside the handler: the validator's error quotes the line
