"""Makes overlapping spans into one."""

from typing import get_args

from streamer import pii
from streamer.spans import Source, Span

# Where spans overlap, the strongest evidence types their union.
_STRENGTH = {source: strength for strength, source in enumerate(get_args(Source))}


def resolve(text: str, spans: list[Span]) -> list[Span]:
    """Overlapping spans become their union, and so do the neighbouring parts of one name."""
    if len(spans) < 2:
        return spans
    groups: list[list[Span]] = []
    end = -1
    for span in sorted(spans):
        continues_name = (
            groups
            and span.type == groups[-1][-1].type == pii.PERSON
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
    if len(group) == 1:
        return group[0]
    start, end = group[0].start, max(span.end for span in group)
    # A postal code does not type the address around it: only what covers half of the union may.
    large = [span for span in group if 2 * (span.end - span.start) >= end - start] or group
    best = max(large, key=lambda span: (_STRENGTH[span.source], span.end - span.start))
    return best.at(start, end)
