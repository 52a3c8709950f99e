import os

import hypothesis
import pytest

from streamer import Scrubber

hypothesis.settings.load_profile("ci")  # seeded, and with no deadline, which a busy machine would miss

for name in [name for name in os.environ if name.startswith("STREAMER_")]:
    if not name.startswith(("STREAMER_TEST_", "STREAMER_MODELS")):
        del os.environ[name]
os.environ["OMP_NUM_THREADS"] = "1"  # PyTorch's threads spin while another test has their core


def pytest_collection_modifyitems(items):
    """The longest test goes first, or the other processes would end up waiting for it."""
    items.sort(key=lambda item: item.path.name != "test_training.py")


@pytest.fixture(scope="session")
def redactor():
    with Scrubber(mode="redact", cores=1) as scrubber:
        yield scrubber


@pytest.fixture(scope="session")
def faker_mode():
    with Scrubber(cores=1, key="a key for tests, 0123456789") as scrubber:
        yield scrubber


@pytest.fixture
def policy_file(tmp_path):
    def write(text):
        (tmp_path / "policy.yaml").write_text(text, encoding="utf-8")
        return tmp_path / "policy.yaml"

    return write
