"""A file of messages, labelled or not, and the scores of a scrubber's output on it."""

import json
from collections import Counter
from pathlib import Path

from streamer.evaluate import leaks


class Corpus:
    """A `.jsonl` file holds labelled records, as for `streamer eval`; any other file, one message a line."""

    def __init__(self, path: Path) -> None:
        lines = path.read_text(encoding="utf-8").removesuffix("\n").split("\n")
        self.labelled = path.suffix == ".jsonl"
        self.records = [json.loads(line) if self.labelled else {"text": line, "raw": True} for line in lines]
        self.texts: list[str] = [record["text"] for record in self.records]

    def messages(self) -> list[str]:
        """As a stream would carry them: a log line as it is, anything else as JSON with its conversation."""
        return [
            record["text"]
            if record.get("raw")
            else json.dumps(
                {"conversation_id": record.get("group") or None, "text": record["text"]}, ensure_ascii=False
            )
            for record in self.records
        ]

    def texts_of(self, messages: list[str]) -> list[str]:
        pairs = zip(self.records, messages, strict=True)
        return [message if record.get("raw") else json.loads(message)["text"] for record, message in pairs]

    def score(self, outputs: list[str | None]) -> dict[str, float]:
        """Leak, damage and touched. None stands for a message that was not run."""
        counts: Counter[str] = Counter()
        for record, output in zip(self.records, outputs, strict=True):
            if self.labelled and output is not None:
                values, arguable = (
                    [(s["start"], s["end"]) for s in record.get(n, [])] for n in ("pii", "ignore")
                )
                counts += leaks.count(record["text"], output, values, arguable, record.get("complete", True))
        return leaks.shares(counts)
