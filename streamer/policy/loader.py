"""Reads a policy file, and names each mistake with its place."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import yaml
from pydantic import ValidationError

from streamer.errors import ConfigError
from streamer.pii import TYPES
from streamer.policy.schema import Policy

# Every scalar is read as text and typed by the schema, so `no`, `off` and `0123` stay as written.
_LOADER = yaml.CBaseLoader
Mistake = tuple[Sequence[str | int], str]


def read_policy(path: str | Path | None, rule_mistakes: Callable[[Policy], Iterator[Mistake]]) -> Policy:
    if path is None:
        return Policy()
    try:
        source = Path(path).read_bytes()
        root, written = yaml.compose(source, _LOADER), yaml.load(source, _LOADER)
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from None
    except yaml.MarkedYAMLError as error:  # its own text would quote the line, which may list people
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise ConfigError(f"{path}:{line}: not valid YAML: {error.problem}") from None
    except yaml.YAMLError:
        raise ConfigError(f"{path}: not UTF-8 or UTF-16 text") from None
    mistakes = list(_repeated_keys(root, []))
    try:
        policy = Policy.model_validate(written or {})
        mistakes += [*_contradictions(policy), *rule_mistakes(policy)]
    except ValidationError as error:
        mistakes += [(found["loc"], _plain(found["type"], found["msg"])) for found in error.errors()]
    if root and mistakes:
        lines = (
            f"{path}:{_line(root, at)}: {'.'.join(map(str, at)) or 'policy'}: {why}" for at, why in mistakes
        )
        raise ConfigError("\n".join(lines))
    return policy


def _plain(kind: str, message: str) -> str:
    known = {"extra_forbidden": "unknown setting", "model_type": "expected settings, as name: value"}
    return known.get(kind, message.removeprefix("Value error, "))


def _contradictions(policy: Policy) -> Iterator[Mistake]:
    for name in policy.unknown_types():
        yield ("types", name), f"unknown type; the built-in ones are {', '.join(TYPES)}"
    denied = {value.casefold() for values in policy.deny.values() for value in values}
    for index, value in enumerate(policy.allow):
        if value.casefold() in denied:
            yield ("allow", index), "this value is on the deny list too"


def _repeated_keys(node: yaml.Node | None, place: list[str | int]) -> Iterator[Mistake]:
    if isinstance(node, yaml.SequenceNode):
        for index, item in enumerate(node.value):
            yield from _repeated_keys(item, [*place, index])
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if key.value in seen:
                yield [*place, key.value], "given twice"
            seen.add(key.value)
            yield from _repeated_keys(value, [*place, key.value])


def _line(node: yaml.Node, place: Sequence[str | int]) -> int:
    line = node.start_mark.line
    for step in place:
        if isinstance(node, yaml.SequenceNode) and isinstance(step, int):
            node = node.value[step]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == step:
                    node, line = value, key.start_mark.line
    return int(line) + 1
