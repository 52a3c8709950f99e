"""The paper's ablation: does a model copy fixed demonstrations, whatever the language of its input?"""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import fmean

from streamer import pii
from streamer.errors import ConfigError
from streamer.evaluate.figures import ALL, Figure
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.kinds.names import Name
from streamer.surrogates.llm import forms
from streamer.surrogates.llm.process import ModelDied, ModelProcess
from streamer.surrogates.llm.prompts import Prompt, prompt_for
from streamer.surrogates.locales import MODEL_LOCALES
from streamer.surrogates.overlap import overlaps
from streamer.surrogates.value import Bucket

_INSTRUCTION = "Replace each name with a completely different, realistic one."
_TEMPERATURE = 0.5
_CONDITIONS = ("fixed", "rotating", "rotating, decoy, grammar")


def ablation(model: Path, names_a_locale: int) -> Iterator[Figure]:
    """First answers, before any vetting, for made-up names. The last condition is how the pool asks."""
    try:
        with closing(ModelProcess(model, threads=1)) as process:
            process.wait_until_loaded()
            for condition in _CONDITIONS:
                trials = {
                    locale: [_trial(process, condition, locale, number) for number in range(names_a_locale)]
                    for locale in MODEL_LOCALES
                }
                trials[ALL] = [trial for each in trials.values() for trial in each]
                for locale, each in trials.items():
                    for fault in each[0][1]:
                        yield Figure(fault, condition, locale, fmean(faults[fault] for _, faults in each))
                    yield Figure("distinct answers", condition, locale, len({a for a, _ in each}) / len(each))
    except ModelDied as error:
        raise ConfigError(f"the language model {model} does not run: {error}") from None


def _trial(process: ModelProcess, condition: str, locale: str, number: int) -> tuple[str, dict[str, bool]]:
    bucket, seed = Bucket(pii.PERSON, locale, "any"), f"{locale} {number}".encode()
    name = forms.example(bucket, KeyedRandom(seed))
    prompt, grammar = prompt_for(bucket, seed), forms.grammar(bucket)
    if condition != _CONDITIONS[-1]:  # as in the paper: the value itself is shown, and the answer is free
        shown = prompt_for(Bucket(pii.PERSON, "en_US", "any"), b"") if condition == "fixed" else prompt
        prompt, grammar = Prompt(_INSTRUCTION, shown.pairs, name), ""
    answer = process.ask(prompt, grammar, number, _TEMPERATURE).text
    return answer, {
        "copied a demonstration": any(answer in pair for pair in prompt.pairs),
        "wrong locale": not any(map(str.isalpha, answer)) or Name(answer).locale != locale,
        "kept part of the name": overlaps(name.split(), answer.split(), run=2),
    }
