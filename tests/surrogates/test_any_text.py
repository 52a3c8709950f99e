"""A model's spans are messy: any text may come under any type."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from streamer.pii import TYPES
from streamer.spans import Mention
from streamer.surrogates import canonical

JOINED = (
    "Anna|LEE|Dr.|von|O'|Jr|山田|太郎|さん|_|王|ー|々|市|丁目|昭和|年|月|日|김|शङ्|जी|ß|İ|ǅ|Ａ|９|٣|²|Ⅷ|〇|"
    "0|1|00|12|31|1987|4155550132|+|x|xxx|th|May|Monday|straße|Street|North|H.No|http://|www.|::|e|"
    " |  |\n|\r\n|\t|,|.|-|/|:|@|(|'s|・|🌸|\u200b|\u0301|\ud800|\0|["
)
FRAGMENTS = JOINED.split("|")
texts = st.lists(st.sampled_from(FRAGMENTS), max_size=8).map("".join) | st.text(max_size=12)


@settings(
    max_examples=600,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(texts, st.lists(texts, max_size=3))
def test_any_text_changes_keeps_its_lines_and_does_so_again(surrogates, text, others):
    mentions = [Mention(type, text, " ".join(others), (*others, text)) for type in (*TYPES, "BADGE")]
    fakes = surrogates.assign(mentions)
    for mention, fake in zip(mentions, fakes, strict=True):
        assert fake != text or not text.strip()
        assert fake.count("\n") == text.count("\n")
        assert isinstance(canonical(mention.type, text), str)
    surrogates.close()  # forgets what is cached, so the vault has to answer
    assert surrogates.assign(mentions) == fakes


@pytest.mark.parametrize("type", TYPES)
def test_a_very_long_value_is_replaced_whole_and_stored_short(fake, vault, type):
    text = "Rosalind Ferncastle 4155550132\n" * 1000
    stored = []
    claim, vault.claim = vault.claim, lambda claims: stored.extend(claims) or claim(claims)
    surrogate = fake(type, text)
    assert len(surrogate) == len(text)
    assert not any(part in surrogate for part in text.split()[:3])
    assert max(len(each.surrogate) for each in stored) < 100


def test_the_last_resort_is_a_counted_tagged_placeholder(fake, metrics):
    first, second = fake("USERNAME", "🌸🌸"), fake("USERNAME", "🐙")
    assert first != second
    assert first.startswith("[USERNAME_")
    assert metrics.counters()["surrogates", "placeholder"] == 2
