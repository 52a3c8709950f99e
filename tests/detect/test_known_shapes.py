"""A message of a known shape comes out as it would have alone."""

import json
import random
import re

import pytest

from streamer import Scrubber
from streamer.codecs.objects import ObjectCodec
from streamer.codecs.parser import Parser
from streamer.text import without_hashes

# Each # is a random digit, and each @ a random hexadecimal one.
HASH, UUID = "@" * 32, "@@@@@@@@-@@@@-@@@@-@@@@-@@@@@@@@@@@@"
SHAPES = [
    f'{{"ts":"2026-0#-1#T0#:##:##Z","trace":"{HASH}","msg":"done in ###ms","n":1##}}',
    f'level=info req={UUID} msg="paid with 411111111111111#" code=##',
    '{"peer":"1#.0.#.1#","note":"seen 1#.0.0.1# again","port":4#}',
    '{"pin":"7700#","links":["/a/7700#"]}',
    '{"pin":"7700#","quoted":"a \\u003770\\u00301 b"}',
    '{"inner":"{\\"ip\\":\\"2#.1.1.#\\",\\"ok\\":1#}","at":"12#.0.0.1"}',
    '{"attrs":[{"key":"last#","value":"12##"}]}',
    '{"encoding":"base6#","body":"bWFpbCBpbmVzQG1haWwudGVzdA=="}',
    '{"n":#1,"actor":{"name":"cat"}}',
    "GET /find?q=ines%#0mail.test&page=# from 10.1.1.#",
    "mail ines#0#2mail.test on ## lines",
    '{"text":"I moved on 1# March 202#","id":1#}',
    '{"conversation_id":"c1#","text":"36#"}',
    "<e><Data Name='TargetUserName'>iroth#</Data><Id>4###</Id></e>",
    "INSERT INTO people (id, phone) VALUES (1#, 415555013#)",
    f"Ines Roth signed in with token {HASH} from 203.0.113.##",
]


def lines(shape, count):
    chance = random.Random(shape)
    alphabets = {"#": "0123456789", "@": "0123456789abcdef"}
    return [re.sub("[#@]", lambda mark: chance.choice(alphabets[mark[0]]), shape) for _ in range(count)]


def scrubbed(batches, **options):
    with Scrubber(key="a key for tests, 0123456789", cores=1, warm_up=False, **options) as scrubber:
        return [each for batch in batches for each in scrubber.scrub_batch(batch)]


@pytest.mark.parametrize("mode", ["redact", "faker"])
def test_known_shapes_change_nothing(monkeypatch, mode):
    messages = [line for shape in SHAPES for line in lines(shape, 80)]
    random.Random(0).shuffle(messages)
    batches = [messages[:600], *([each] for each in messages[600:])]
    remembered = scrubbed(batches, mode=mode)
    monkeypatch.setattr("streamer.detect.known_shapes.KnownShapes.of", lambda *_: None)
    assert remembered == scrubbed(batches, mode=mode)


def test_lines_of_one_shape_are_parsed_once(rules, monkeypatch):
    parsed, parse = [], Parser.parse
    monkeypatch.setattr(Parser, "parse", lambda *arguments: parsed.append(1) or parse(*arguments))
    shape = f'{{"span":"{UUID}","peer":"203.0.113.##","took":1##}}'
    clean = [json.loads(each) for each in rules.scrub_batch(lines(shape, 50))]
    assert {each["peer"] for each in clean} == {"[IP]"}
    assert len(parsed) == 1


@pytest.mark.parametrize(
    ("policy", "clean", "personal"),
    [
        ("fields: {force: {'554': SECRET}}", '{"553":"ok"}', '{"554":"ok"}'),
        ("deny: {SECRET: [4f2a9c4f2a9c4f2a]}", "saw 4f2a9c4f2a9c4f2b", "saw 4f2a9c4f2a9c4f2a"),
    ],
)
def test_a_policy_can_tell_digits_and_hashes_apart(without_model, tmp_path, policy, clean, personal):
    (path := tmp_path / "policy.yaml").write_text(policy)
    with without_model(policy=path) as scrubber:
        results = scrubber.scrub_batch([clean, clean, personal])
    assert ["[SECRET]" in each for each in results] == [False, False, True]


@pytest.mark.parametrize("text", ["d12345678901234567", "de89370400440532013000", "sk-4f2a9c4f2a9c4f2a9c"])
def test_a_number_with_a_prefix_is_no_hash(text):
    assert without_hashes(text) == text


def test_a_key_and_a_value_share_no_shape(redactor):
    records = [{"Odile": None}, ["Odile"]]
    assert redactor.scrub_batch(records * 2, codec=ObjectCodec())[2:] == [{"Odile": None}, ["[PERSON]"]]
