"""A file of messages, labelled or not, and the scores of a scrubber's output on it."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_PLACEHOLDER = re.compile(r"[\[<][A-Z][A-Z0-9_]*[\]>]")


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
        """Leak: values of which half the letters and digits survive. Damage: other words lost.

        Touched: messages with nothing personal that changed. None stands for a message that was not run.
        """
        counts: Counter[str] = Counter()
        for record, output in zip(self.records, outputs, strict=True):
            if self.labelled and output is not None:
                counts.update(_count(record, output))
        shares = {"leak": ("leaked", "values"), "damage": ("lost", "words"), "touched": ("changed", "clean")}
        return {name: counts[part] / counts[whole] for name, (part, whole) in shares.items() if counts[whole]}


def _words(text: str, but: list[dict[str, Any]]) -> Counter[str]:
    for span in but:
        text = text[: span["start"]].ljust(span["end"]) + text[span["end"] :]
    return Counter(_WORD.findall(_PLACEHOLDER.sub(" ", text).casefold()))


def _count(record: dict[str, Any], output: str) -> dict[str, int]:
    text, labels, arguable = record["text"], record["pii"], record.get("ignore", [])
    left = _words(output, [])
    unexplained = left - _words(text, labels)
    values = [_words(text[label["start"] : label["end"]], []) for label in labels]
    sizes = [
        (len("".join(value.elements())), len("".join((value & unexplained).elements()))) for value in values
    ]
    counts = {"values": len(values), "leaked": sum(0 < whole <= 2 * kept for whole, kept in sizes)}
    if record.get("complete", True):
        harmless, is_clean = _words(text, labels + arguable), not labels and not arguable
        counts |= {"words": harmless.total(), "lost": (harmless - left).total()}
        counts |= {"clean": is_clean, "changed": is_clean and output != text}
    return counts
