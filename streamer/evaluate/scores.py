"""The measures that need only the text before and after."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from streamer import pii
from streamer.edits import apply_edits
from streamer.evaluate import leaks
from streamer.evaluate.corpus import Document
from streamer.spans import Finding
from streamer.surrogates import canonical


class Scrubbed(NamedTuple):
    document: Document
    output: str
    findings: list[Finding]
    seconds: float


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
        "leak": _mean(_leak(result) for result in results if result.document.true_values()),
        "values missed": shares.get("leak"),
        "damage": shares.get("damage"),
        "consistency": _mean(len(new) == 1 for each in changes for new in _repeated(each)),
        "collisions": _collisions(pooled),
        "variety": len({name.new for name in names}) / len({name.old for name in names}) if names else None,
        "length kept": _mean(
            1 - abs(len(output) - len(document.text)) / len(document.text)
            for document, output, _, _ in results
            if document.text
        ),
        "seconds a document": _mean(result.seconds for result in results),
    }
    return {name: value for name, value in scores.items() if value is not None}


def _mean(values: Iterable[float]) -> float | None:
    return fmean(listed) if (listed := list(values)) else None


def _leak(result: Scrubbed) -> float:
    """The paper's: the share of true values that are still there verbatim, ignoring case."""
    output = result.output.casefold()
    return fmean(value.casefold() in output for value in result.document.true_values())


def _counts(result: Scrubbed) -> Counter[str]:
    """As if redacted, since a surrogate may repeat a word by chance."""
    document = result.document
    redacted = apply_edits(document.text, [(found.start, found.end, "[FOUND]") for found in result.findings])
    values, arguable = (
        [(each.start, each.end) for each in labels] for labels in (document.pii, document.ignore)
    )
    return leaks.count(document.text, redacted, values, arguable, document.complete)


def _changes(result: Scrubbed) -> list[_Change]:
    """What each finding became, read off the output by the unchanged text between findings.

    Findings with no word between them cannot be told apart in that way, and are passed over.
    """
    text, output = result.document.text, result.output
    runs: list[list[Finding]] = []
    for finding in result.findings:
        if runs and sum(map(str.isalnum, text[runs[-1][-1].end : finding.start])) < 3:
            runs[-1].append(finding)
        else:
            runs.append([finding])
    changes, at = [], runs[0][0].start if runs else 0
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        gap = text[run[-1].end : following[0].start if following else len(text)]
        end = output.find(gap, at + 1) if following else len(output) - len(gap)
        if end < 0:  # quoting or escaping has changed around a finding
            break
        if len(run) == 1:
            type, old, new = run[0].type, text[run[0].start : run[0].end], output[at:end]
            changes.append(_Change(type, canonical(type, old), canonical(type, new)))
        at = end + len(gap)
    return changes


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
