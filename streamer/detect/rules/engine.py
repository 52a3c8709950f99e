"""Matches rules in linear time."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any

from streamer.detect.rules.checks import check_named
from streamer.detect.rules.prefilter import Prefilter
from streamer.policy.schema import Rule, compile_pattern
from streamer.spans import Span
from streamer.text import any_whole_phrase

_NEAR_BEFORE, _NEAR_AFTER = 56, 20  # characters between a value and a word that vouches for it
_RETRY_UP_TO = 80  # a longer failed match is not searched again, which keeps the time linear
# RE2 may read to the end to settle one match, so a long text is searched in overlapping windows.
_WINDOW, _OVERLAP = 2048, 512
_JOINED_BEFORE = re.compile(rb"(?:[0-9][-.,/:]|[A-Za-z_][-_]|[_$#]|\xe2\x82\xac)\Z")
_JOINED_AFTER = re.compile(rb"[-_][0-9A-Za-z]|[.:/][0-9]|%")


_compiled = lru_cache(maxsize=None)(compile_pattern)  # on first use: most rules never meet their text


class _Matcher:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._not_after = f"(?:{rule.not_after})$" if rule.not_after else ""
        self._check = check_named(rule.check) if rule.check else None

    @cached_property
    def _pattern(self) -> Any:
        return compile_pattern(self.rule.pattern)

    @cached_property
    def _groups(self) -> range:
        return range(1, self._pattern.groups + 1)

    @cached_property
    def _near(self) -> Any:
        return _compiled(f"(?i){any_whole_phrase(self.rule.near)}")

    def find(self, data: bytes, context: bytes) -> Iterator[Span]:
        position = 0
        while position < len(data) and (match := self._search(data, position)):
            whole = match.span()
            start, end = next((span for span in map(match.span, self._groups) if span[0] >= 0), whole)
            length = self._confirm(data, start, end, context)
            if length:
                yield Span(
                    start, start + length, self.rule.type, "rule", 1.0, self.rule.id, self.rule.uncommon
                )
            # A failed or shortened match may hide a true one that starts inside it.
            retry = length < end - start <= _RETRY_UP_TO
            position = max(whole[0] + 1, start + 1 if retry else end)

    def _search(self, data: bytes, position: int) -> Any:
        match = len(data) - position > _WINDOW and self._pattern.search(data, position, position + _WINDOW)
        if match and match.end() <= position + _WINDOW - _OVERLAP:
            return match
        return self._pattern.search(data, position)

    def _confirm(self, data: bytes, start: int, end: int, context: bytes) -> int:
        rule = self.rule
        if rule.standalone and _JOINED_BEFORE.search(data, max(0, start - 3), start):
            return 0
        if self._check:
            value = data[start:end].decode(errors="ignore")
            end = start + len(value[: self._check(value)].encode())
        if end == start or (rule.standalone and _JOINED_AFTER.match(data, end)):
            return 0
        before = data[max(0, start - _NEAR_BEFORE) : start]
        if self._not_after and _compiled(self._not_after).search(before):
            return 0
        if rule.not_before and _compiled(rule.not_before).match(data[end : end + _NEAR_AFTER]):
            return 0
        if rule.not_under and context and start == 0 and _compiled(rule.not_under).search(context):
            return 0
        return end - start if not rule.near or self._is_near(data, start, end, context) else 0

    def _is_near(self, data: bytes, start: int, end: int, context: bytes) -> bool:
        before = data[max(0, start - 3 * _NEAR_BEFORE) : start].decode(errors="ignore")
        after = data[end : end + 3 * _NEAR_AFTER].decode(errors="ignore")[:_NEAR_AFTER]
        around = before[-_NEAR_BEFORE:].encode() + data[start:end] + after.encode()
        return bool(self._near.search(around) or (len(before) <= _NEAR_BEFORE and self._near.search(context)))


class RuleSet:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._matchers = [_Matcher(rule) for rule in rules]
        self._prefilter = Prefilter([matcher.rule for matcher in self._matchers])
        self._selected = lru_cache(maxsize=4096)(
            lambda bits: [matcher for place, matcher in enumerate(self._matchers) if bits >> place & 1]
        )

    def find(self, text: str, context: str = "") -> list[Span]:
        """Both are in plain form. `context` is what came just before the text: a field's name or the last turn."""
        data = text.encode()
        if not (bits := self._prefilter.select(text, data, context)):
            return []
        spans = [span for matcher in self._selected(bits) for span in matcher.find(data, context.encode())]
        return spans if len(data) == len(text) or not spans else _in_characters(data, spans)


def _in_characters(data: bytes, spans: list[Span]) -> list[Span]:
    characters, previous = {0: 0}, 0
    for edge in sorted({edge for span in spans for edge in span[:2]}):
        characters[edge] = characters[previous] + len(data[previous:edge].decode(errors="ignore"))
        previous = edge
    return [span._replace(start=characters[span.start], end=characters[span.end]) for span in spans]
