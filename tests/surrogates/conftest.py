from contextlib import closing

import pytest

from streamer.keys import Key
from streamer.metrics import Metrics
from streamer.spans import Mention
from streamer.surrogates import Surrogates
from streamer.vault import open_vault


@pytest.fixture
def key():
    return Key("a key for the surrogates' tests")


@pytest.fixture
def vault(key):
    with closing(open_vault(None, key)) as vault:
        yield vault


@pytest.fixture
def metrics():
    return Metrics()


@pytest.fixture
def surrogates(key, vault, metrics):
    return Surrogates(key, vault, metrics=metrics)


@pytest.fixture
def fake(surrogates):
    """One mention's surrogate."""
    return lambda type, text, **details: surrogates.assign([Mention(type, text, **details)])[0]
