"""Detection with no model, so that rules and field names are tested quickly and exactly."""

import pytest

from streamer import Scrubber

COMMON_WORDS = (
    """input team release thanks profile platform build never mind forgot sorry general settings""".split()
)


class NoTagger:
    reads_values = False
    hits = misses = 0

    def tag(self, inputs):
        return [[] for _ in inputs]

    def is_common_word(self, word):
        return word.lower() in COMMON_WORDS

    def warm_up(self):
        pass


@pytest.fixture(scope="session")
def without_model():
    def make(**options):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("streamer.scrubber.load_tagger", lambda *_: NoTagger())
            return Scrubber(**{"mode": "redact", "cores": 1} | options)

    return make


@pytest.fixture(scope="session")
def rules(without_model):
    with without_model() as scrubber:
        yield scrubber
