from contextlib import ExitStack

import pytest

from streamer import Scrubber
from streamer.codecs.typed.codec import TopicCodec
from streamer.codecs.typed.nodes import FieldRules
from tests.detect.conftest import NoTagger

# Every value is replaced, by each operator and by surrogates of several kinds.
EVERYTHING = [
    ("redact", "fields: {force: {'**': ID}}"),
    ("redact", "fields: {force: {'**': ID}}\ntypes: {ID: hash}"),
    ("redact", "fields: {force: {'**': ID}}\ntypes: {ID: {operator: mask, keep_last: 2}}"),
    ("redact", "fields: {drop: ['**']}"),
    ("faker", "topics: {'*': {only: []}}"),
    *(("faker", f"fields: {{force: {{'**': {type}}}}}") for type in ("ACCOUNT", "BIRTH_DATE", "PERSON")),
]


@pytest.fixture(scope="session")
def scrub(tmp_path_factory):
    """Scrubs one payload with no model, and gives the result or the `Rejected`."""
    scrubbers = {}

    def run(payload, schema=None, mode="redact", policy="", registered=None, explain=False):
        if (mode, policy) not in scrubbers:
            (file := tmp_path_factory.mktemp("policy") / "policy.yaml").write_text(f"version: 1\n{policy}")
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr("streamer.scrubber.load_tagger", lambda *_: NoTagger())
                made = Scrubber(mode=mode, policy=file, cores=1, key="a key for tests, 0123456789")
            scrubbers[mode, policy] = opened.enter_context(made)
        scrubber = scrubbers[mode, policy]
        codec = TopicCodec(FieldRules.of(scrubber.policy, "topic"), schema, registered)
        return (scrubber.explain_batch if explain else scrubber.scrub_batch)([payload], codec=codec)[0]

    with ExitStack() as opened:
        yield run


@pytest.fixture(scope="session")
def each_way(scrub):
    def run(payload, schema):
        for mode, policy in [("faker", ""), *EVERYTHING]:
            clean = scrub(payload, schema, mode, policy)
            assert isinstance(clean, bytes), (mode, policy, clean)
            yield clean

    return run
