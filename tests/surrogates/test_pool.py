"""The language-model pool, on real models."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import datetime

import pytest
from faker import Faker

from streamer import hub, lang
from streamer.errors import ConfigError
from streamer.spans import Mention
from streamer.surrogates import PoolSettings, Surrogates, fetch_language_model
from streamer.surrogates.kinds.names import Name
from streamer.surrogates.llm import forms
from streamer.surrogates.llm.process import ModelProcess
from streamer.surrogates.llm.prompts import demonstrations, is_copy, prompt_for
from streamer.surrogates.locales import MODEL_LOCALES
from streamer.surrogates.value import Bucket
from testbed.server import wait_for
from tests.support.gguf_model import nonsense_gguf, small_gguf

WOMEN = Bucket("PERSON", "en_US", "f")


@pytest.fixture
def hybrid(key, vault, metrics):
    with ExitStack() as stack:

        def start(model=None, stock_size=0, **settings):
            pool = PoolSettings(str(model or small_gguf()), stock_size=stock_size, **settings)
            return stack.enter_context(closing(Surrogates(vault, metrics=metrics, pool=pool)))

        yield start


@pytest.fixture
def exchanges(monkeypatch):
    """Every process, prompt and answer, as they really pass."""
    seen, ask = [], ModelProcess.ask

    def listen(process, prompt, *arguments):
        answer = ask(process, prompt, *arguments)
        seen.append((process, prompt, answer.text))
        return answer

    monkeypatch.setattr(ModelProcess, "ask", listen)
    return seen


def names(locale, count):
    faker = Faker(locale)
    faker.seed_instance(4)
    return [
        faker.unique.name()
        if locale in ("ja_JP", "zh_CN")
        else faker.unique.parse("{{first_name}} {{last_name}}")
        for _ in range(count)
    ]


def person(text):
    return [Mention("PERSON", text)]


def test_150_names_get_150_surrogates_mostly_the_models_own(hybrid, exchanges):
    english = names("en_US", 125)
    people = english + [
        name for locale in ("en_IN", "de_DE", "es_MX", "ja_JP", "zh_CN") for name in names(locale, 5)
    ]
    fakes = hybrid(workers=2).assign([Mention("PERSON", name) for name in people])
    answers = {answer for _, _, answer in exchanges}
    shown = {value for _, prompt, _ in exchanges for value in prompt.values()}
    assert len(set(fakes)) == len(set(people)) == 150
    assert sum(fake in answers for fake in fakes[:125]) >= 100
    assert not shown & answers & set(fakes)
    for name, fake in zip(people, fakes, strict=True):
        assert set(name.split() if name.isascii() else name.replace(" ", "")).isdisjoint(fake.split())


def test_the_models_address_and_date_reach_the_output_and_it_sees_no_original(hybrid, exchanges, metrics):
    mentions = [Mention("ADDRESS", "8264 Larkmoor Dr, Duluth"), Mention("DATE", "23.11.1987")]
    address, day, _ = hybrid().assign([*mentions, Mention("PERSON", "Ms. Oakhurst")])
    _, street, _, town = address.split()
    answers = [answer for _, _, answer in exchanges]
    assert any(answer.endswith(f" {street} Street, {town}") for answer in answers)
    assert day in answers
    assert datetime.strptime(day, "%d.%m.%Y").year != 1987
    prompts = " ".join(prompt.text() for _, prompt, _ in exchanges)
    assert not any(part in prompts for part in ("Larkmoor", "Duluth", "23.11.1987", "Oakhurst"))
    assert metrics.counters()["surrogates", "model"] == 3


@pytest.mark.parametrize("language", lang.packs())
def test_the_model_is_asked_in_each_language_and_the_surrogate_is_of_it(hybrid, exchanges, language):
    locale = [name for name in lang.packs()[language].locales if name in MODEL_LOCALES][-1]
    bucket = Bucket("PERSON", locale, "f")
    name = next(value for value, _ in demonstrations(bucket) if forms.fits(bucket, value))
    [fake] = hybrid().assign(person(name))
    assert all(MODEL_LOCALES[locale].adjective in prompt.instruction for _, prompt, _ in exchanges)
    assert any(len(answer.split()) == 2 for _, _, answer in exchanges)
    assert Name(fake).locale == locale


def test_other_types_never_ask_the_model(hybrid, exchanges, metrics):
    hybrid().assign([Mention("IP", "88.23.249.214"), Mention("PERSON", "Ευδοκία Καραβέλλη")])
    assert not exchanges
    assert metrics.counters()["surrogates", "faker"] == 2


def test_concurrent_misses_on_one_entity_make_one_request(hybrid, metrics):
    surrogates, together = hybrid(), threading.Barrier(6)

    def miss(_):
        together.wait()
        return surrogates.assign(person("Jennifer Oakhurst"))[0]

    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(miss, range(6)))) == 1
    assert metrics.counters()["pool_requests", ""] == 1


def test_an_idle_pool_stocks_the_vault_and_a_miss_takes_from_it(hybrid, vault, metrics, exchanges):
    surrogates = hybrid(stock_size=1, deadline_seconds=0)
    wait_for(lambda: vault.stock_size(str(WOMEN)), "the bucket to be stocked")
    [fake] = surrogates.assign(person("Mrs. Jo Ng"))
    assert fake.removeprefix("Mrs. ") in [answer for _, _, answer in exchanges]
    assert metrics.counters()["surrogates", "stock"] == 1


def test_past_the_deadline_fakers_value_is_taken_for_good(hybrid, key, vault, metrics, caplog):
    mentions = [Mention("PERSON", name) for name in names("en_US", 40)]
    fakes = hybrid(deadline_seconds=0.001, queue_size=8).assign(mentions)
    counters = metrics.counters()
    assert counters["pool_fallbacks", "deadline"] + counters["pool_fallbacks", "busy"] == 40
    assert "Faker's values" in caplog.text
    assert hybrid().assign(mentions) == fakes


def test_a_dead_worker_is_replaced(hybrid, exchanges, metrics):
    surrogates = hybrid()
    surrogates.assign(person("Jennifer Oakhurst"))
    exchanges[-1][0].kill()
    assert surrogates.assign(person("Robert Qvist"))[0] == exchanges[-1][2]
    assert metrics.counters()["pool_restarts", ""] == 1


def test_a_worker_that_cannot_be_replaced_stops_the_stream(hybrid, exchanges, tmp_path):
    link = tmp_path / "model.gguf"
    link.symlink_to(small_gguf())
    surrogates = hybrid(link)
    surrogates.assign(person("Jennifer Oakhurst"))
    link.unlink()
    exchanges[-1][0].kill()
    with pytest.raises(ConfigError, match="does not run"):
        surrogates.assign(person("Robert Qvist"))


def test_bonsais_format_loads_and_nonsense_from_it_is_refused(hybrid, exchanges, metrics):
    mentions = [*person("Jennifer Oakhurst"), Mention("DATE", "1987-11-23")]
    fakes = hybrid(nonsense_gguf()).assign(mentions)
    answers = {answer for _, _, answer in exchanges}
    assert len(answers) > 2
    assert answers.isdisjoint(fakes)
    assert metrics.counters()["pool_fallbacks", "refused"] == 2


def test_a_bad_model_stops_start_up(hybrid, tmp_path):
    (tmp_path / "text.gguf").write_text("<html>")
    (tmp_path / "cut.gguf").write_bytes(nonsense_gguf().read_bytes()[:100_000])
    for name, message in {"absent": "neither a file", "text": "not a GGUF", "cut": "cannot load"}.items():
        with pytest.raises(ConfigError, match=message):
            hybrid(tmp_path / f"{name}.gguf")


def test_a_missing_extra_stops_start_up(hybrid, monkeypatch):
    monkeypatch.setitem(sys.modules, "llama_cpp", None)
    with pytest.raises(ConfigError, match=r"pii-streamer\[hybrid\]"):
        hybrid()


@pytest.mark.parametrize(
    ("model", "asked"),
    [(None, ("prism-ml/Bonsai-1.7B-gguf", "Bonsai-1.7B-Q1_0.gguf")), ("a/b/c/d.gguf", ("a/b", "c/d.gguf"))],
)
def test_a_hub_model_is_downloaded_once_into_the_models_folder(monkeypatch, tmp_path, model, asked):
    downloads = []
    monkeypatch.setattr(hub, "download", lambda *name: downloads.append(name[:2]) or nonsense_gguf())
    [path] = {fetch_language_model(PoolSettings(model), tmp_path) for _ in range(2)}
    assert path.is_relative_to(tmp_path)
    assert downloads == [asked]


BUCKETS = [
    *(Bucket("PERSON", locale, "f") for locale in MODEL_LOCALES),
    *(Bucket("ADDRESS", locale, "street") for locale in MODEL_LOCALES),
    *(Bucket("DATE", form, "198late") for form in ("ymd", "mdy", "dmy", "named", "dashed", "units")),
]


@pytest.mark.parametrize("bucket", BUCKETS, ids=str)
def test_demonstration_pools_are_large_and_of_their_class(bucket):
    values = {value for pair in demonstrations(bucket) for value in pair}
    assert len(values) > 250
    assert sum(forms.fits(bucket, value) for value in values) > 0.9 * len(values)


def test_demonstrations_rotate_with_the_fingerprint_and_copies_are_caught():
    prompts = [prompt_for(WOMEN, bytes([n])) for n in range(50)]
    assert len({tuple(prompt.pairs) for prompt in prompts}) == 50
    assert prompt_for(WOMEN, b"\0") == prompts[0]
    assert all(is_copy(value, WOMEN, prompts[0]) for value in prompts[0].values())


@pytest.mark.parametrize(
    "answer", ["", "...", "Fake", "Xqzt Blorpf", "山田 花子", "Robert Miller", "Heike Müller"]
)
def test_answers_of_the_wrong_shape_script_gender_or_locale_do_not_fit(answer):
    assert not forms.fits(WOMEN, answer)
