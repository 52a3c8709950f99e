"""The built-in rules: those of this folder, which serve every language, and the packs' national ones.

They are written as a policy's rules are, with two additions. `forms` lists a pattern's alternatives, each with
an example. `{{topic}}` stands for any cue of that topic in any language, in a pattern or in a list of words.
"""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast

import re2
import yaml

from streamer import lang
from streamer.policy.schema import Rule
from streamer.text import SPACED, any_phrase, is_unspaced

_MACRO = re.compile(r"\{\{(\w+)\}\}")
_NUMBERED = {"month": lang.months, "day": lang.days, "digit": lang.digit_words}


@cache
def built_in_rules() -> list[Rule]:
    files = sorted(Path(__file__).parent.glob("*.yaml"))
    written = [rule for path in files for rule in yaml.load(path.read_bytes(), yaml.CBaseLoader)]
    # Compiling every pattern would slow each start, so the tests do it.
    return [Rule.model_validate(expand(rule), context={"trusted": True}) for rule in written + lang.rules()]


def expand(written: dict[str, Any]) -> dict[str, Any]:
    rule = dict(written)
    if forms := rule.pop("forms", None):
        rule["pattern"] = "|".join(f"(?:{pattern})" for pattern, _ in forms)
        rule["examples"] = {"match": [example for _, example in forms], "ignore": rule.pop("ignore", [])}
    for name in {"pattern", "not_after", "not_before", "not_under"} & set(rule):
        rule[name] = _with_cues(rule[name])
    for name in {"keywords", "near"} & set(rule):
        lists = [_cues(macro[1]) if (macro := _MACRO.fullmatch(word)) else [word] for word in rule[name]]
        rule[name] = [word for words in lists for word in words]
    return rule


@cache
def cue_pattern(pattern: str) -> Any:
    """A pattern with `{{topic}}` in it, compiled by RE2 to search in any case."""
    return re2.compile(f"(?i){_with_cues(pattern)}")


@lru_cache(maxsize=4096)
def has_cue(pattern: str, text: str) -> bool:
    return cue_pattern(pattern).search(text.encode()) is not None  # in `str`, RE2 takes thrice as long


def _with_cues(pattern: str) -> str:
    return _MACRO.sub(lambda macro: _macro(macro[1]), pattern)


def _cues(topic: str) -> tuple[str, ...]:
    return tuple(_NUMBERED[topic]()) if topic in _NUMBERED else lang.cues(cast(lang.Topic, topic))


@cache
def _macro(name: str) -> str:
    """A cue takes in the character before it, so that it is not the end of a longer word."""
    if name == "gap":  # between a cue and its value
        return rf"(?:[ ,]*{any_phrase(lang.cues('is'))}){{0,2}}[\s:#=.-]{{0,6}}"
    if name in (*_NUMBERED, "is", "number"):  # these are no cues by themselves
        return any_phrase(_cues(name))
    spaced = [cue for cue in _cues(name) if not is_unspaced(cue)]
    unspaced = [cue for cue in _cues(name) if is_unspaced(cue)]
    branches = [f"(?:^|[^{SPACED}]){any_phrase(spaced)}"] + [any_phrase(unspaced)] * bool(unspaced)
    return f"(?:{'|'.join(branches)})"
