"""The form in which the steps hand text to each other, and the files of the work folder."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

import orjson

Split = Literal["train", "dev", "test"]

# Labels beside the tagger's types.
UNKNOWN = "UNKNOWN"  # neither taught nor scored
NAMED = "NAMED"  # an organisation or a place: harmless, but a class of its own to the teacher
SETTLED = "SETTLED"  # what rules always find, so that the tagger sees it masked


class Label(NamedTuple):
    start: int
    end: int
    type: str
    probability: float = 1.0


class Record(NamedTuple):
    text: str
    labels: list[Label]
    source: str
    language: str = "en"
    split: Split = "train"
    context: str = ""
    complete: bool = True  # false until someone has looked for names outside the labels
    machine: bool = False


def split_of(key: str) -> Split:
    """By conversation or document, so that none has text on both sides."""
    bucket = zlib.crc32(key.encode()) % 20
    return "test" if bucket == 0 else "dev" if bucket == 1 else "train"


def read_lines(path: Path) -> Iterator[Any]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        yield from (orjson.loads(line) for line in lines if line.strip())


def write_lines(path: Path, rows: Iterable[Any], append: bool = False) -> None:
    with path.open("ab" if append else "wb") as file:
        file.writelines(orjson.dumps(row, default=list) + b"\n" for row in rows)


def read_records(path: Path) -> list[Record]:
    return [
        Record(text, [Label(*each) for each in labels], *rest) for text, labels, *rest in read_lines(path)
    ]


class Work:
    """The work folder. Each step reads what the steps before it wrote."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.records = folder / "records.jsonl"
        self.names = folder / "names.jsonl"
        self.teacher = folder / "teacher"
        self.taught = folder / "taught.jsonl"  # the teacher's names, by text
        self.guessed = folder / "guessed.jsonl"  # an earlier student's
        self.folder = folder

    def stage(self, number: int) -> Path:
        return self.folder / f"student-{number:03}.pt"

    def stages(self) -> list[Path]:
        return sorted(self.folder.glob("student-*.pt"))

    def report(self, detector: str) -> Path:
        return self.folder / f"{detector}.json"

    def names_by_text(self, path: Path) -> dict[str, list[Label]]:
        rows = read_lines(path) if path.exists() else ()
        return {text: [Label(*each) for each in labels] for text, labels, *_ in rows}
