"""Loads a policy, and tries its rules on their own examples."""

from collections.abc import Iterator
from pathlib import Path

from streamer.detect.rules.builtin import built_in_rules
from streamer.detect.rules.engine import RuleSet, unmarked
from streamer.policy.loader import Mistake, read_policy
from streamer.policy.schema import Policy, Rule
from streamer.text import plain_form


def load_policy(path: str | Path | None) -> Policy:
    return read_policy(path, _mistakes)


def _mistakes(policy: Policy) -> Iterator[Mistake]:
    # A policy's rule may share its id with a built-in one, which a later release could have added.
    ids: set[str] = set()
    for index, rule in enumerate(policy.rules):
        if rule.id in ids:
            yield ("rules", index, "id"), "another rule has this id"
        ids.add(rule.id)
        for kind, number, why in failed_examples(rule):
            yield ("rules", index, "examples", kind, number), why
    for name in policy.disable.keys() - ids - {"model", *(rule.id for rule in built_in_rules())}:
        yield ("disable", name), "neither `model` nor a rule's id, which `streamer scan` shows"


def failed_examples(rule: Rule) -> Iterator[tuple[str, int, str]]:
    """For each example that the rule gets wrong: its list, its index and what happened."""
    rules = RuleSet([rule])
    for index, example in enumerate(rule.examples.match):
        spans = rules.find(unmarked(example))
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
