import re

import pytest

from streamer import ConfigError, Scrubber
from streamer.detect.rules.validation import load_policy
from streamer.policy.paths import PathPatterns

POLICY = """
version: 1
types:
  IP: off
  MAC: keep
  CARD: {operator: mask, keep_last: 4}
  EMAIL: hash
  PHONE: redact
fields:
  force: {"**.nick": USERNAME, badge: BADGE}
  skip: [support.*]
  drop: [debug, "*.blob"]
allow: [helpdesk@example.org, Ada]
allow_patterns: ['.*@bots\\.example\\.org']
deny:
  PROJECT: [Blue Heron, 0123]
rules:
  - id: ticket
    type: TICKET
    pattern: 'T-\\d{4}'
    examples: {match: ['see «T-1234»'], ignore: [T-12]}
"""
KEY = "a key for tests, 0123456789"


@pytest.fixture(scope="module")
def scrubber(tmp_path_factory):
    path = tmp_path_factory.mktemp("policy") / "policy.yaml"
    path.write_text(POLICY, encoding="utf-8")
    with Scrubber(mode="redact", policy=path, key=KEY, cores=1) as scrubber:
        yield scrubber


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("from 203.0.113.7 at 3c:22:fb:0a:91:7e", "from 203.0.113.7 at 3c:22:fb:0a:91:7e"),
        ("card 4111 1111 1111 1111", "card **** **** **** 1111"),
        ('{"a":{"b":[{"nick":"root"}]},"badge":17}', '{"a":{"b":[{"nick":"[USERNAME]"}]},"badge":"[BADGE]"}'),
        ("scanned badge=17 at the door", "scanned badge=[BADGE] at the door"),
        (
            '{"support":{"tel":"+1 415 555 0132"},"tel":"+1 415 555 0132"}',
            '{"support":{"tel":"+1 415 555 0132"},"tel":"[PHONE]"}',
        ),
        ('{"debug":{"x":[1]},"a":{"k":1,"blob":"z"},"n":2}', '{"a":{"k":1},"n":2}'),
        ('level=info debug="a b" n=2', "level=info n=2"),
        (
            "ask helpdesk@example.org or ci@bots.example.org",
            "ask helpdesk@example.org or ci@bots.example.org",
        ),
        ("My name is Ada.", "My name is Ada."),
        ("My name is Ada Quillon.", "My name is [PERSON]."),
        ('{"level":"info","m":"about blue heron, Blue Heron and 0123"}', None),
        ('{"level":"info","version":"T-1234"}', '{"level":"info","version":"[TICKET]"}'),
    ],
)
def test_policy_settings(scrubber, message, expected):
    expected = expected or '{"level":"info","m":"about [PROJECT], [PROJECT] and [PROJECT]"}'
    assert scrubber.scrub(message) == expected


def test_an_allowed_value_shields_no_neighbour(scrubber):
    output = scrubber.scrub("helpdesk@example.org,ines@example.org my.helpdesk@example.org")
    assert re.fullmatch(r"helpdesk@example.org,\[EMAIL_\w+\] \[EMAIL_\w+\]", output)


def test_hashes_are_keyed_and_follow_the_entity(scrubber, policy_file):
    same, again, other = scrubber.scrub_batch(["ines@example.org", "INES@example.org", "omar@example.org"])
    assert same == again != other
    with Scrubber(
        mode="redact", policy=policy_file("types: {EMAIL: hash}"), key=KEY + "!", cores=1
    ) as rekeyed:
        assert rekeyed.scrub("ines@example.org") not in (same, "ines@example.org")


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("types: {}\nalow: []", ":2: alow: unknown setting"),
        ("types:\n  EMIAL: keep", ":2: types.EMIAL: unknown type"),
        ("types:\n  EMAIL: shred", ":2: types.EMAIL.operator: Input should be"),
        ("allow: [a]\nallow: [b]", ":2: allow: given twice"),
        ("allow: [Ines\nRoth: x: y", "not valid YAML"),
        ("version: 2", ":1: version"),
        ("allow: [Ines]\ndeny: {PERSON: [ines]}", ":1: allow.0: this value is on the deny list too"),
        (
            "rules:\n- id: a\n  type: A\n  pattern: '(?=x)'\n  examples: {match: [x]}",
            ":4: rules.0.pattern: not an RE2",
        ),
        ("rules:\n- id: a\n  type: A\n  pattern: x", ":2: rules.0.examples: Field required"),
        (
            "rules:\n- id: a\n  type: A\n  pattern: x\n  examples:\n    match:\n    - x\n    - y",
            ":8: rules.0.examples.match.1",
        ),
    ],
)
def test_a_mistake_is_named_with_its_place(policy_file, text, place):
    with pytest.raises(ConfigError) as caught:
        load_policy(policy_file(text))
    assert place in str(caught.value)
    assert "Ines" not in str(caught.value)


def test_an_empty_file_is_the_default_policy(policy_file):
    assert load_policy(policy_file("# nothing yet\n")) == load_policy(None)


@pytest.mark.parametrize(
    ("pattern", "path", "matches"),
    [
        ("user", "user.name", True),
        ("name", "user.name", False),
        ("*.name", "a.b.name", False),
        ("**.name", "name", True),
        ("**.*_id", "a.b.USER_ID", True),
        ("items[*].sku", "items.sku", True),
        ("user", "username", False),
    ],
)
def test_paths(pattern, path, matches):
    assert (PathPatterns([pattern]).first(tuple(path.split("."))) is not None) == matches
