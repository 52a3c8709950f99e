"""From all that was proposed for a field to the spans that the policy changes."""

from streamer.detect.repeats import Phrases
from streamer.policy.rules import plain_form
from streamer.policy.schema import Policy, compile_pattern
from streamer.spans import Span

# Where spans overlap, the strongest evidence types their union.
_STRENGTH = {"policy": 4, "rule": 3, "field": 2, "model": 1, "repeat": 0}


class Verdict:
    def __init__(self, policy: Policy) -> None:
        self._spared = {
            type for type, treatment in policy.types.items() if treatment.operator in ("off", "keep")
        }
        self._allowed = (
            Phrases(dict.fromkeys(map(plain_form, policy.allow), ""), "") if policy.allow else None
        )
        self._allowed_patterns = [compile_pattern(pattern) for pattern in policy.allow_patterns]

    def admit(self, text: str, spans: list[Span]) -> list[Span]:
        """Leaves out a span only if all of it is allowed, so that an allowed value shields nothing else."""
        if self._spared:
            spans = [
                span for span in spans if span.type not in self._spared or span.source.startswith("policy:f")
            ]
        if self._allowed and spans:
            covered = bytearray(len(text))
            for start, end, *_ in self._allowed.find(text):
                covered[start:end] = b"\1" * (end - start)
            spans = [span for span in spans if 0 in covered[span.start : span.end]]
        for pattern in self._allowed_patterns:
            spans = [span for span in spans if not pattern.fullmatch(text[span.start : span.end].encode())]
        return spans


def merge(text: str, spans: list[Span]) -> list[Span]:
    """Overlapping spans become their union, and so do the neighbouring parts of one name."""
    if len(spans) < 2:
        return spans
    groups: list[list[Span]] = []
    end = -1
    for span in sorted(spans):
        continues_name = (
            groups
            and span.type == groups[-1][-1].type == "PERSON"
            and "repeat" in (span.source, groups[-1][-1].source)
            and text[end : span.start] in ("", " ", "-")
        )
        if span.start < end or continues_name:
            groups[-1].append(span)
        else:
            groups.append([span])
        end = max(end, span.end)
    return [_union(group) for group in groups]


def _union(group: list[Span]) -> Span:
    start, end = group[0].start, max(span.end for span in group)
    # A postal code does not type the address around it: only what covers half of the union may.
    large = [span for span in group if 2 * (span.end - span.start) >= end - start] or group
    best = max(large, key=lambda span: (_STRENGTH[span.source.partition(":")[0]], span.end - span.start))
    return Span(start, end, best.type, best.source, best.score)
