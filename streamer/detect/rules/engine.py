"""Matches rules in linear time."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from streamer.detect.rules.checks import check_named
from streamer.detect.rules.prefilter import Prefilter, for_shapes
from streamer.policy.schema import Rule, compile_pattern
from streamer.spans import Span
from streamer.text import any_whole_phrase, plain_form, shape_of

_NEAR_BEFORE, _NEAR_AFTER = 56, 20  # characters between a value and a word that vouches for it
_RETRY_UP_TO = 80  # a longer failed match is not searched again, which keeps the time linear
# RE2 may read to the end to settle one match, so a long text is searched in overlapping windows.
_WINDOW, _OVERLAP = 2048, 512
_LONGEST_REMEMBERED = 400
_JOINED_BEFORE = re.compile(rb"(?:[0-9][-.,/:]|[A-Za-z_][-_]|[_$#]|\xe2\x82\xac)\Z")
_JOINED_AFTER = re.compile(rb"[-_][0-9A-Za-z]|[.:/][0-9]|%")


_compiled = lru_cache(maxsize=None)(compile_pattern)  # on first use: most rules never meet their text


_Match = tuple[int, int, int]  # the start of all that the pattern took in, and the value's start and end


def _search(pattern: str, data: bytes, position: int) -> _Match | None:
    compiled = _compiled(pattern)
    match = len(data) - position > _WINDOW and compiled.search(data, position, position + _WINDOW)
    if not match or match.end() > position + _WINDOW - _OVERLAP:
        match = compiled.search(data, position)
    if not match:
        return None
    begin, end = match.span()
    for group in range(1, compiled.groups + 1):
        if (span := match.span(group))[0] >= 0:
            return begin, *span
    return begin, begin, end


# Shapes recur in logs, and so does what stands beside a value. A call into RE2 is dear.
_remembered = lru_cache(maxsize=16_384)(_search)


class _Matcher:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._not_after = f"(?:{rule.not_after})$" if rule.not_after else ""
        self._not_before = f"^(?:{rule.not_before})" if rule.not_before else ""
        self._check = check_named(rule.check) if rule.check else None

    @cached_property
    def _for_shapes(self) -> str:
        return for_shapes(self.rule.pattern)

    @cached_property
    def _goes_by_shape(self) -> bool:
        return self._for_shapes == self.rule.pattern

    @cached_property
    def _near(self) -> str:
        return f"(?i){any_whole_phrase(map(shape_of, self.rule.near))}"

    def may_match(self, shape: bytes) -> bool:
        """The prefilter has tried a rule's words if it has any, and otherwise its pattern."""
        is_worth_trying = (self.rule.keywords or self.rule.near) and len(shape) <= _LONGEST_REMEMBERED
        return not is_worth_trying or _remembered(self._for_shapes, shape, 0) is not None

    def find(self, data: bytes, shape: bytes, context: str) -> list[Span]:
        rule, spans, position = self.rule, [], 0
        search = _remembered if len(data) <= _LONGEST_REMEMBERED else _search
        searched = shape if self._goes_by_shape else data
        while position < len(data) and (match := search(rule.pattern, searched, position)):
            begin, start, end = match
            if length := self._confirm(data, shape, start, end, context):
                spans.append(Span(start, start + length, rule.type, "rule", 1.0, rule.id, rule.uncommon))
            # A failed or shortened match may hide a true one that starts inside it.
            retry = length < end - start <= _RETRY_UP_TO
            position = max(begin + 1, start + 1 if retry else end)
        return spans

    def _confirm(self, data: bytes, shape: bytes, start: int, end: int, context: str) -> int:
        rule = self.rule
        if rule.standalone and _JOINED_BEFORE.search(data, max(0, start - 3), start):
            return 0
        if self._check:
            value = data[start:end].decode(errors="ignore")
            end = start + len(value[: self._check(value)].encode())
        if end == start or (rule.standalone and _JOINED_AFTER.match(data, end)):
            return 0
        if rule.near and not self._is_near(shape, start, end, context):
            return 0
        if self._not_after and _remembered(self._not_after, data[max(0, start - _NEAR_BEFORE) : start], 0):
            return 0
        if self._not_before and _remembered(self._not_before, data[end : end + _NEAR_AFTER], 0):
            return 0
        if rule.not_under and context and start == 0 and _remembered(rule.not_under, context.encode(), 0):
            return 0
        return end - start

    def _is_near(self, shape: bytes, start: int, end: int, context: str) -> bool:
        before = shape[max(0, start - 3 * _NEAR_BEFORE) : start].decode(errors="ignore")
        after = shape[end : end + 3 * _NEAR_AFTER].decode(errors="ignore")[:_NEAR_AFTER]
        around = before[-_NEAR_BEFORE:].encode() + shape[start:end] + after.encode()
        return bool(
            _remembered(self._near, around, 0)
            or (
                context
                and len(before) <= _NEAR_BEFORE
                and _remembered(self._near, shape_of(context).encode(), 0)
            )
        )


Selection = list[_Matcher]


class RuleSet:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._matchers = [_Matcher(rule) for rule in rules]
        self._prefilter = Prefilter([matcher.rule for matcher in self._matchers])
        self._selected = lru_cache(maxsize=4096)(
            lambda bits: [matcher for place, matcher in enumerate(self._matchers) if bits >> place & 1]
        )

    def warm_up(self) -> None:
        """Compiles every rule now, by trying it on its examples. The larger ones take milliseconds each."""
        for matcher in self._matchers:
            for example in matcher.rule.examples.match:
                shape = shape_of(text := unmarked(example))
                self.select(shape)
                matcher.find(text.encode(), shape.encode(), "")

    def select(self, shape: str, context: str = "") -> Selection:
        """The rules that may match a text of this shape."""
        if not (bits := self._prefilter.select(shape, context)):
            return []
        data = shape.encode()
        return [matcher for matcher in self._selected(bits) if matcher.may_match(data)]

    def find(self, text: str, context: str = "", selection: Selection | None = None) -> list[Span]:
        """Both are in plain form. `context` is what came just before the text: a field's name or the last turn."""
        data, shape, spans = text.encode(), shape_of(text).encode(), list[Span]()
        for matcher in self.select(shape.decode(), context) if selection is None else selection:
            spans += matcher.find(data, shape, context)
        return spans if len(data) == len(text) or not spans else _in_characters(data, spans)


def unmarked(example: str) -> str:
    """A rule's example as the rule would meet it."""
    return plain_form(example.replace("«", "").replace("»", ""))


def _in_characters(data: bytes, spans: list[Span]) -> list[Span]:
    characters, previous = {0: 0}, 0
    for edge in sorted({edge for span in spans for edge in span[:2]}):
        characters[edge] = characters[previous] + len(data[previous:edge].decode(errors="ignore"))
        previous = edge
    return [span.at(characters[span.start], characters[span.end]) for span in spans]
