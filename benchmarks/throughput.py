"""Messages a second, with leak and damage, for us and each peer."""

import time
from pathlib import Path

from benchmarks.corpus import Corpus
from benchmarks.isolation import timed_in_shares
from benchmarks.peers import PEERS

Row = dict[str, float]
# A slow peer reads an even sample of this many characters; it has no cache that the rest would warm.
SAMPLE_CHARACTERS = {"presidio": 200_000, "transformers": 10_000}
WARM_UP = ["Warm up for Ada Quillon, on +1 415 555 0132 or ada@example.org."]


def our_rate(path: Path, cores: int) -> float:
    from streamer import Scrubber

    messages = [message.encode() for message in Corpus(path).messages()]
    with Scrubber(cores=cores) as scrubber:
        scrubber.scrub_batch(WARM_UP * 60 * cores)  # enough to reach every process, so all have started
        started = time.perf_counter()
        scrubber.scrub_batch(messages)
        return len(messages) / (time.perf_counter() - started)


def our_scores(path: Path) -> Row:
    """Detection is the same in every mode; a surrogate could repeat a real word by chance."""
    from streamer import Scrubber

    corpus = Corpus(path)
    with Scrubber(mode="redact") as scrubber:
        return (
            corpus.score(corpus.texts_of(scrubber.scrub_batch(corpus.messages()))) if corpus.labelled else {}
        )


def peer_rows(name: str, paths: list[Path], cores: int) -> tuple[float, list[Row]]:
    """Its seconds to load, and a row for each corpus. It is given the bare texts, split evenly among the cores."""
    started = time.perf_counter()
    scrub = PEERS[name]()
    loading = time.perf_counter() - started
    rows = []
    for corpus in map(Corpus, paths):
        size = sum(map(len, corpus.texts))
        step = -(-size // SAMPLE_CHARACTERS.get(name, size))
        shares = [slice(core * step, None, cores * step) for core in range(cores)]
        seconds, results = timed_in_shares(scrub, [corpus.texts[share] for share in shares], WARM_UP)
        outputs: list[str | None] = [None] * len(corpus.texts)
        for share, result in zip(shares, results, strict=True):
            outputs[share] = result
        rows.append({"rate": sum(map(len, results)) / seconds, **corpus.score(outputs)})
    return loading, rows
