"""The few-shot prompt: three demonstrations from a pool that is pure in locale or date format."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import md5
from typing import NamedTuple

from streamer import pii
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.llm import forms
from streamer.surrogates.value import Bucket

_PAIRS_A_POOL = 256
_PAIRS_A_PROMPT = 3

Pair = tuple[str, str]


class Prompt(NamedTuple):
    instruction: str
    pairs: Sequence[Pair]
    # Stands where the paper puts the real value, part of which a small model tends to keep.
    decoy: str

    def text(self) -> str:
        shown = "".join(f"Real: {real}\nFake: {fake}\n" for real, fake in self.pairs)
        return f"{shown}Real: {self.decoy}\nFake:"

    def values(self) -> list[str]:
        return [*(value for pair in self.pairs for value in pair), self.decoy]


def prompt_for(bucket: Bucket, fingerprint: bytes) -> Prompt:
    """The draw is the paper's MD5, but of the keyed fingerprint, so that no guess can be tested on it."""
    rng = KeyedRandom(md5(fingerprint, usedforsecurity=False).digest())
    pool = list(demonstrations(bucket))
    pairs = [pool.pop(rng.below(len(pool))) for _ in range(_PAIRS_A_PROMPT)]
    instruction = f"Replace each {forms.described(bucket)} with a completely different, realistic one."
    return Prompt(instruction, pairs, forms.example(bucket, rng))


def is_copy(answer: str, bucket: Bucket, prompt: Prompt) -> bool:
    """A whole value of the prompt or its pool or, for a name, any word of the prompt."""
    if bucket.type == pii.PERSON and not set(answer.split()).isdisjoint(" ".join(prompt.values()).split()):
        return True
    # A decade has too few dates to rule out a whole pool of them.
    pooled = bucket.type != pii.DATE and any(answer in pair for pair in demonstrations(bucket))
    return pooled or answer in prompt.values()


@lru_cache(maxsize=128)
def demonstrations(bucket: Bucket) -> tuple[Pair, ...]:
    rng = KeyedRandom(str(bucket).encode())
    return tuple((forms.example(bucket, rng), forms.example(bucket, rng)) for _ in range(_PAIRS_A_POOL))
