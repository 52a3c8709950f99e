"""What detection hands to the rest of the core."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple

from streamer import pii

Mode = Literal["redact", "faker", "hybrid"]
Format = Literal["auto", "lines", "json", "csv", "tsv", "text"]

# What proposed a span, from the weakest evidence to the strongest. The last four are the policy's lists.
Source = Literal["repeat", "model", "field", "rule", "tag", "deny", "force", "private", "drop"]


class Span(NamedTuple):
    """A stretch of one field's text."""

    start: int
    end: int
    type: pii.Type
    source: Source
    score: float = 1.0
    detail: str = ""  # the rule's id, or the field's name
    uncommon: bool = False  # it holds only if the value is not an everyday word

    def at(self, start: int, end: int) -> "Span":
        """`_replace` takes four times as long."""
        return self if start == self[0] and end == self[1] else Span(start, end, *self[2:])

    @property
    def reason(self) -> str:
        """As a `Finding` gives it: `model`, `rule:ipv4`, `policy:force`."""
        if self.source in ("deny", "force", "private", "drop"):
            return f"policy:{self.source}"
        return f"{self.source}:{self.detail}" if self.detail else self.source


@dataclass(frozen=True, slots=True)
class Finding:
    """A stretch of a message, in characters of the message as written, and why it would change."""

    start: int
    end: int
    type: str
    field: str  # dotted path; empty in plain text
    source: str
    score: float
    operator: str  # surrogate, redact, mask, hash, or drop for a whole field


@dataclass(frozen=True, slots=True)
class Explanation:
    """A message, its findings, and the edits (start, end, new text) that scrubbing makes."""

    text: str = field(repr=False)
    findings: list[Finding]
    edits: list[tuple[int, int, str]] = field(repr=False)


@dataclass(slots=True)  # a frozen one takes five times as long to make
class Mention:
    """One value to replace, decoded: free of JSON escapes and percent-encoding."""

    type: pii.Type
    text: str = field(repr=False)
    # Up to 60 characters on each side, for judging the locale.
    context: str = field(default="", repr=False)
    # The people named in this message, in order. Its mentions share one tuple.
    people: tuple[str, ...] = field(default=(), repr=False)
    # It stands as a JSON number, so its surrogate must be one too.
    numeric: bool = False
    # The people of its conversation, as keyed fingerprints. `Surrogates.assign` reads and updates it, so the
    # mentions of one conversation share one dictionary, whose last entries are the latest.
    memory: dict[str, str] | None = field(default=None, repr=False, compare=False)
    # The leading bits that an IP address keeps.
    keep_prefix: int = 0
    # For a name, the word just before it, which may be a title: after "Ms." stands a woman's family name.
    word_before: str = field(default="", repr=False)
    # For a given or a family name in a field of its own, both of them.
    halves: tuple[str, ...] = field(default=(), repr=False)
    # For a date that is not a birth date, a keyed digest of its conversation or message.
    timeline: bytes = field(default=b"", repr=False)

    def __reduce__(self) -> tuple[object, ...]:
        """Each one crosses between processes, and a dataclass's own way takes several times as long."""
        return Mention, _MENTION_FIELDS(self)


_MENTION_FIELDS = attrgetter(*Mention.__match_args__)
