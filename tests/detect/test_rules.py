"""Rules, field names and labels, with no model: each value's extent and its type."""

import base64
import json
import random
import re
import textwrap
from pathlib import Path

import pytest
import yaml

from streamer.detect.rules import builtin
from streamer.detect.rules.builtin import built_in_rules
from streamer.detect.rules.engine import RuleSet
from streamer.detect.rules.validation import failed_examples
from streamer.policy.schema import Rule, compile_pattern
from streamer.text import plain_form, shape_of

MARK = re.compile("«([A-Z_]+):(.*?)»")
LINES = (Path(__file__).parent / "typed_lines.txt").read_text("utf-8").splitlines()
WITH_FORMS = [
    rule
    for path in sorted(Path(builtin.__file__).parent.glob("*.yaml"))
    for rule in yaml.load(path.read_bytes(), yaml.CBaseLoader)
    if "forms" in rule
]


def assert_found_as_marked(scrubber, marked):
    message = MARK.sub(r"\2", marked)
    found = [(each.type, message[each.start : each.end]) for each in scrubber.scan(message)]
    assert found == MARK.findall(marked), message


@pytest.mark.parametrize("rule", built_in_rules(), ids=lambda rule: rule.id)
def test_a_built_in_rule_is_valid_and_meets_its_examples(rule):
    assert list(failed_examples(Rule.model_validate(rule.model_dump()))) == []


@pytest.mark.parametrize("written", WITH_FORMS, ids=lambda rule: rule["id"])
def test_each_form_of_a_rule_meets_its_own_example(written):
    for form in written["forms"]:
        assert (
            list(failed_examples(Rule.model_validate(builtin.expand(written | {"forms": [form]})))) == []
        ), form


def test_no_two_rules_share_an_id():
    assert len({rule.id for rule in built_in_rules()}) == len(built_in_rules())


@pytest.mark.parametrize(
    "line", [line for line in LINES if line and line[0] != "#"], ids=lambda line: line[:50]
)
def test_marked_values_are_found_with_their_type_and_nothing_else_is(rules, line):
    assert_found_as_marked(rules, line)


@pytest.mark.parametrize(
    "turns",
    [
        ["CVV?", "«SECRET:362»"],
        ["Passport number, please?", "«ID:604918273»"],
        ["¿Cuál es su teléfono?", "es el «PHONE:5512 3456»"],
        ["Date of birth?", "«BIRTH_DATE:17 June»"],
        ["What's the wifi password?", "«SECRET:purplegiraffe»"],
        ["What's your password?", "forgot"],
        ["Your phone number?", "«PHONE:415 555»", "«PHONE:0187»", "Thanks. How many seats?", "120"],
        ["Your PIN?", "«SECRET:four eight two one»"],
        ["I have your phone number. What is the order number?", "204817365"],
        ["Which card did you use for the order?", "«CARD:5018 1234 5678»"],
        ["Which firmware is it on?", "7.1.1.16"],
        ["How do you spell it?", "«PERSON:P-R-Z-Y-B-Y-L-A»."],
    ],
    ids=lambda turns: turns[0],
)
@pytest.mark.parametrize(
    "envelope",
    [
        lambda turns: {"messages": turns},
        lambda turns: {
            "level": "info",
            "trace_id": "7c1e",
            "log": [{"role": "user", "content": t} for t in turns],
        },
        lambda turns: {f"gen_ai.prompt.{number}.content": turn for number, turn in enumerate(turns)},
    ],
    ids=["list", "traced", "flattened"],
)
def test_a_question_names_its_answer_in_any_envelope(rules, turns, envelope):
    assert_found_as_marked(rules, json.dumps(envelope(turns), ensure_ascii=False))


@pytest.mark.parametrize(
    ("envelope", "is_chat"),
    [
        ('{"level":"info","conversationId":"a","message":"%s"}', True),
        ('{"message":{"chat":{"id":77},"text":"%s"}}', True),
        ('{"event":{"channel":"C1","thread_ts":"17.2","text":"%s"}}', True),
        ('{"session_id":"s1","role":"user","message":"%s"}', True),
        ('{"attributes":[{"key":"gen_ai.conversation.id","value":{"stringValue":"g"}}],"body":"%s"}', True),
        ('conversation_id=f text="%s"', True),
        ('{"session_id":"s2","level":"info","message":"%s"}', False),
    ],
)
def test_conversations_are_recognised_in_common_shapes(rules, envelope, is_chat):
    rules.scrub(envelope % "CVV?")
    assert ("362" not in rules.scrub(envelope % "362")) == is_chat


def test_only_a_keys_own_body_goes(rules):
    mention = "ERROR: expected -----BEGIN PRIVATE KEY-----\nretrying in 5 s\nconnected\n"
    assert rules.scrub(mention) == mention
    key = "-----BEGIN PRIVATE KEY-----\n" + "bm90IGEga2V5IGF0IGFsbCwgbm8gbm8gbm8\n" * 200
    assert rules.scrub(key + "connection reset").split() == [
        *key.split()[:3],
        "[SECRET]",
        "connection",
        "reset",
    ]


@pytest.mark.parametrize(
    ("policy", "marked"),
    [
        (
            "types: {DATE: off}",
            "seen 14/03/2019 with a fever and a cough. Born «BIRTH_DATE:14/03/1985»",
        ),
        ("types: {BIRTH_DATE: off}", '{"dob":"1985-03-14"}'),
        ("disable: {ipv4: [app]}", '{"app":{"v":"10.2.3.4"},"peer":"«IP:10.2.3.5»"}'),
        ("disable: {mac: ['**']}", "lease 3c:22:fb:0a:91:7e for «IP:10.2.3.4»"),
        (
            "allow_networks: [10.0.0.0/8, 'fd00::/8']",
            "10.2.3.4 ip-10-2-3-4 ::ffff:10.2.3.4 fd00::7 «IP:11.2.3.4»",
        ),
    ],
)
def test_policy_settings(without_model, policy_file, policy, marked):
    with without_model(policy=policy_file(policy)) as scrubber:
        assert_found_as_marked(scrubber, marked)


def test_a_birth_date_takes_the_operator_of_dates(without_model, policy_file):
    with without_model(policy=policy_file("types: {DATE: hash}")) as scrubber:
        born, admitted = scrubber.scrub_batch(["born 14/03/1985", "seen 14/03/1985"])
    assert re.fullmatch(r"born \[DATE_\w+\]", born)
    assert born[5:] == admitted[5:]


def test_a_surrogate_can_keep_its_subnet(without_model, policy_file):
    policy = policy_file("types: {IP: {keep_prefix: 24, keep_prefix_v6: 32}}")
    with without_model(mode="faker", policy=policy) as scrubber:
        four, six = scrubber.scrub_batch(["81.2.69.142", "2a02:1234:5678::17"])
    assert four.startswith("81.2.69.")
    assert six.startswith("2a02:1234:")
    assert not four.endswith(".142") and "5678" not in six


def test_the_prefilter_hides_no_match():
    rule_set = RuleSet(built_in_rules())
    examples = [example for rule in built_in_rules() for example in rule.examples.match]
    texts = [plain_form(re.sub("«(?:[A-Z_]+:)?|»", "", text)) for text in [*examples, *LINES]]
    for text in [
        *texts,
        *map(str.upper, texts),
        *(f"是{t}" for t in texts),
        *(t.replace(" ", "_") for t in texts),
    ]:
        data = text.encode()
        chosen = rule_set.select(shape_of(text))
        hidden = [matcher for matcher in rule_set._matchers if matcher not in chosen]
        assert [
            matcher.rule.id for matcher in hidden if matcher.find(data, shape_of(text).encode(), "")
        ] == [], text


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        (r"E-7\d{2}", "E-745"),
        (r"^[5-9]{2,3}$", "697"),
        (r"[^0-4]x[]8]", "7x8"),
        (r"\x37\x{38}\071", "789"),
        (r"\Q(42)\E+5", "(42))5"),
        (r"(?P<part2>[[:alpha:]3])\{9}", "3{9}"),
        (r"a{,3}", "a{,3}"),
    ],
)
def test_a_pattern_that_names_digits_gets_past_the_prefilter(pattern, text):
    rule = built_in_rules()[0].model_copy(update={"pattern": pattern, "keywords": [], "near": []})
    assert compile_pattern(pattern).search(text.encode())
    assert RuleSet([rule]).select(shape_of(text))
    assert not RuleSet([rule]).select("no digits")


def test_a_short_address_is_never_the_start_of_its_surrogate(without_model):
    addresses = [f"2001:db8:{network:x}::{host}" for network in range(1, 30) for host in range(1, 10)]
    with without_model(mode="faker") as scrubber:
        pairs = zip(addresses, scrubber.scrub_batch(addresses), strict=True)
        assert not [old for old, new in pairs if new.rpartition(":")[2].startswith(old[-1])]


@pytest.mark.parametrize(
    "line",
    [
        "%s",
        "2026-03-01T10:00:00.5Z stdout F %s",
        "Mar  1 10:00:00 web app[7]: %s",
        "2026-03-01 10:00:00,120 DEBUG %s",
        "DEBUG:app.keys:%s",
        '{"log":"%s\\n","stream":"stdout"}',
        'level=debug msg="%s"',
    ],
)
def test_a_key_logged_a_line_at_a_time_goes_to_its_last_line(rules, line):
    for size in (118, 121, 138, 1190, 1192, 1217):  # of common keys, in bytes
        parts = textwrap.wrap(base64.b64encode(random.Random(size).randbytes(size)).decode(), 64)
        assert {rules.scrub(line % part) for part in parts} == {line % "[SECRET]"}


def test_base64_that_is_not_all_its_line_says_stays(rules):
    for message in ['{"trace":"Tm90IGEga2V5Lg=="}', "INFO served Tm90IGEga2V5Lg=="]:
        assert rules.scrub(message) == message
