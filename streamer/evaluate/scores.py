"""The measures that need only the text before and after."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from streamer import pii
from streamer.edits import apply_edits
from streamer.evaluate import leaks
from streamer.evaluate.corpus import Document
from streamer.spans import Explanation
from streamer.surrogates import canonical


class Scrubbed(NamedTuple):
    document: Document
    explanation: Explanation
    seconds: float

    @property
    def output(self) -> str:
        return apply_edits(self.explanation.text, self.explanation.edits)


class _Change(NamedTuple):
    type: str
    old: str
    new: str


def score(results: Sequence[Scrubbed]) -> dict[str, float]:
    """A measure is left out where the documents give it nothing to measure."""
    changes = [_changes(result) for result in results]
    pooled = [change for each in changes for change in each]
    names = [change for change in pooled if change.type == pii.PERSON]
    shares = leaks.shares(sum(map(_counts, results), Counter[str]()))
    scores = {
        "leak": shares.get("leak"),
        "damage": shares.get("damage"),
        "verbatim": _mean(_verbatim(result) for result in results if result.document.true_values()),
        "consistency": _mean(len(new) == 1 for each in changes for new in _repeated(each)),
        "collisions": _collisions(pooled),
        "variety": len({name.new for name in names}) / len({name.old for name in names}) if names else None,
        "length kept": _mean(
            1 - abs(len(result.output) / len(result.document.text) - 1)
            for result in results
            if result.document.text
        ),
        "seconds a document": _mean(result.seconds for result in results),
    }
    return {name: value for name, value in scores.items() if value is not None}


def _mean(values: Iterable[float]) -> float | None:
    return fmean(listed) if (listed := list(values)) else None


def _verbatim(result: Scrubbed) -> float:
    """The share of true values that are still there whole, ignoring case: what the paper calls leak."""
    output = result.output.casefold()
    return fmean(value.casefold() in output for value in result.document.true_values())


def _counts(result: Scrubbed) -> Counter[str]:
    """As if redacted, since a surrogate may repeat a word by chance."""
    document, findings = result.document, result.explanation.findings
    redacted = apply_edits(document.text, [(found.start, found.end, "[FOUND]") for found in findings])
    values, arguable = (
        [(each.start, each.end) for each in labels] for labels in (document.pii, document.ignore)
    )
    return leaks.count(document.text, redacted, values, arguable, document.complete)


def _changes(result: Scrubbed) -> list[_Change]:
    """What each finding became. One within base64 or the like has no edit of its own, and is passed over."""
    explanation = result.explanation
    types = {(found.start, found.end): found.type for found in explanation.findings}
    return [
        _Change(type, canonical(type, explanation.text[start:end]), canonical(type, new))
        for start, end, new in explanation.edits
        if (type := types.get((start, end)))
    ]


def _repeated(changes: Sequence[_Change]) -> list[set[str]]:
    """The surrogates of each entity that a document names more than once."""
    surrogates = defaultdict(list)
    for change in changes:
        surrogates[change.old].append(change.new)
    return [set(new) for new in surrogates.values() if len(new) > 1]


def _collisions(changes: Sequence[_Change]) -> float | None:
    """The share of entities whose surrogate another entity has too. Dates may share."""
    pairs = {(change.old, change.new) for change in changes if change.type not in (pii.DATE, pii.BIRTH_DATE)}
    holders = Counter(new for _, new in pairs)
    return _mean(holders[new] > 1 for _, new in pairs)
