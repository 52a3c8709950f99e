"""Matches rules in linear time: one pass picks the few that can match, then only those run."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import re2

from streamer.policy.checks import CHECKS
from streamer.policy.schema import Rule, compile_pattern
from streamer.spans import Span

_NEAR_BEFORE, _NEAR_AFTER = 56, 20  # bytes between a value and a word that vouches for it
_RETRY_UP_TO = 80  # a longer failed match is not searched again, which keeps the time linear
_JOINED_BEFORE = re.compile(rb"(?:[0-9][-.,/:]|[A-Za-z_][-_]|[_$#]|\xe2\x82\xac)\Z")
_JOINED_AFTER = re.compile(rb"[-_][0-9A-Za-z]|[.:/][0-9]|%")

# One character for one, so that offsets hold: full-width forms, odd spaces and dashes, other scripts' digits.
_PLAIN_FORMS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([0xA0, 0x2009, 0x202F, 0x3000], 0x20),
    **dict.fromkeys([0x2010, 0x2011, 0x2012, 0x2013, 0x2212], 0x2D),
    **{zero + digit: 0x30 + digit for zero in (0x660, 0x6F0, 0x966) for digit in range(10)},
    **dict.fromkeys(range(0xD800, 0xE000), 0xFFFD),
}
_LONG_VOWEL_AS_DASH = re.compile("(?<=[0-9])ー(?=[0-9])")


def plain_form(text: str) -> str:
    return text if text.isascii() else _LONG_VOWEL_AS_DASH.sub("-", text.translate(_PLAIN_FORMS))


def _near_pattern(words: list[str]) -> str:
    """Whole words in any case and joined in any way, where the script has spaces between words."""
    spaced = [re.sub(r"\\ ", r"[ _-]*", re.escape(word)) for word in words if word.isascii()]
    glued = [re.escape(word) for word in words if not word.isascii()]
    return "(?i)" + "|".join(glued + [rf"(?:\b|_)(?:{'|'.join(spaced)})(?:\b|_)"] * bool(spaced))


class _Matcher:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._source = f"rule:{rule.id}"
        self._pattern = compile_pattern(rule.pattern)
        self._near = compile_pattern(_near_pattern(rule.near)) if rule.near else None
        self._not_after = compile_pattern(f"(?:{rule.not_after})$") if rule.not_after else None
        self._check = CHECKS[rule.check] if rule.check else None

    def find(self, data: bytes, context: bytes) -> Iterator[Span]:
        position = 0
        while position < len(data) and (match := self._pattern.search(data, position)):
            whole = match.span()
            groups = (match.span(group) for group in range(1, self._pattern.groups + 1))
            start, end = next((span for span in groups if span[0] >= 0), whole)
            length = self._confirm(data, start, end, context)
            if length:
                yield Span(start, start + length, self.rule.type, self._source)
            # A failed or shortened match may hide a true one that starts inside it.
            retry = length < end - start <= _RETRY_UP_TO
            position = max(whole[0] + 1, start + 1 if retry else end)

    def _confirm(self, data: bytes, start: int, end: int, context: bytes) -> int:
        if self.rule.standalone and _JOINED_BEFORE.search(data, max(0, start - 3), start):
            return 0
        if self._not_after and self._not_after.search(data[max(0, start - _NEAR_BEFORE) : start]):
            return 0
        if self._check:
            value = data[start:end].decode(errors="ignore")
            end = start + len(value[: self._check(value)].encode())
        if end == start or (self.rule.standalone and _JOINED_AFTER.match(data, end)):
            return 0
        if self._near and not self._near.search(data, max(0, start - _NEAR_BEFORE), end + _NEAR_AFTER):
            return end - start if start <= _NEAR_BEFORE and self._near.search(context) else 0
        return end - start


class RuleSet:
    def __init__(self, rules: Iterable[Rule]) -> None:
        self._matchers = [_Matcher(rule) for rule in rules]
        options = re2.Options()
        options.max_mem = 64 << 20
        self._set = re2.Set.SearchSet(options)
        self._ran = self._set.Add("^")  # RE2 reports running out of memory as "nothing matched"
        self._needs = [
            {
                self._set.Add(pattern)
                for pattern in (rule.pattern, rule.near and _near_pattern(rule.near))
                if pattern
            }
            for rule in (matcher.rule for matcher in self._matchers)
        ]
        self._set.Compile()
        self._candidates = lru_cache(maxsize=4096)(self._select)

    def find(self, text: str, context: str = "", prose: bool = True) -> list[Span]:
        """`text` is in plain form. `context` is what came just before it: a field's name or the last turn."""
        data, before = text.encode(), context.encode()
        matched = self._set.Match(data) or ()
        if context and len(matched) > 1:
            matched += self._set.Match(before) or ()
        spans = [
            span for matcher in self._candidates(tuple(matched), prose) for span in matcher.find(data, before)
        ]
        return spans if len(data) == len(text) or not spans else _in_characters(data, spans)

    def _select(self, matched: tuple[int, ...], prose: bool) -> list[_Matcher]:
        return [
            matcher
            for matcher, needs in zip(self._matchers, self._needs, strict=True)
            if (self._ran not in matched or needs.issubset(matched))
            and (prose or not matcher.rule.prose_only)
        ]


def _in_characters(data: bytes, spans: list[Span]) -> list[Span]:
    characters, previous = {0: 0}, 0
    for edge in sorted({edge for span in spans for edge in span[:2]}):
        characters[edge] = characters[previous] + len(data[previous:edge].decode(errors="ignore"))
        previous = edge
    return [span._replace(start=characters[span.start], end=characters[span.end]) for span in spans]


def failed_examples(rule: Rule) -> Iterator[tuple[str, int, str]]:
    """For each example that the rule gets wrong: its list, its index and what happened."""
    rules = RuleSet([rule])
    for index, example in enumerate(rule.examples.match):
        spans = rules.find(plain_form(example.replace("«", "").replace("»", "")))
        if not spans:
            yield "match", index, "the rule finds nothing in this example"
        elif "«" in example and (example.index("«"), example.find("»") - 1) != spans[0][:2]:
            yield (
                "match",
                index,
                f"the rule finds characters {spans[0].start} to {spans[0].end}, not the marked ones",
            )
    for index, example in enumerate(rule.examples.ignore):
        if rules.find(plain_form(example)):
            yield "ignore", index, "the rule matches this example"
