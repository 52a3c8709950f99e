from contextlib import closing

import pytest

from streamer.metrics import Metrics
from streamer.spans import Mention
from streamer.store.keys import Key
from streamer.store.vault import open_vault
from streamer.surrogates import Surrogates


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
    return Surrogates(vault, metrics=metrics)


@pytest.fixture
def fake(surrogates):
    """One mention's surrogate."""
    return lambda type, text, **details: surrogates.assign([Mention(type, text, **details)])[0]
