"""Measures streamer beside its peers, in one run, and prints Markdown tables."""

import argparse
import platform
import re
import statistics
import tempfile
from collections.abc import Iterable
from pathlib import Path

from benchmarks import detector, limits
from benchmarks.generated import write_corpora
from benchmarks.isolation import isolated
from benchmarks.peers import PEERS
from benchmarks.throughput import Row, our_rate, our_scores, peer_rows
from streamer.cores import available_cores

PARTS = ("throughput", "detector", "limits")


def table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n## {title}\n")
    for row in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(row)} |", flush=True)


def accuracy(row: Row) -> str:
    return " / ".join(
        f"{100 * row[name]:.1f}" if name in row else "–" for name in ("leak", "damage", "touched")
    )


def throughput(paths: list[Path], names: list[str], cores: int) -> None:
    ours = [
        {"rate": statistics.median(isolated(cores, our_rate, path, cores) for _ in range(3))}
        | isolated(cores, our_scores, path)
        for path in paths
    ]
    loading, peers = {}, {}
    for name in ["presidio", *names]:
        loading[name], peers[name] = isolated(cores, peer_rows, name, paths, cores)
    columns = {"streamer": ours, **peers}
    table(
        f"Messages a second on {cores} of the cores (leak / damage / clean messages touched, %)",
        ["Corpus", *columns, "× Presidio"],
        (
            [path.name]
            + [
                f"{rows[n]['rate']:,.0f} ({accuracy(rows[n])})".removesuffix(" (– / – / –)")
                for rows in columns.values()
            ]
            + [f"{ours[n]['rate'] / peers['presidio'][n]['rate']:.1f}"]
            for n, path in enumerate(paths)
        ),
    )
    print("\nSeconds to load: " + ", ".join(f"{name} {seconds:.1f}" for name, seconds in loading.items()))


def detector_alone(chat: Path, reference: Path, cores: int) -> None:
    rates = [isolated(cores, detector.tokens_a_second, engine, chat, cores) for engine in detector.ENGINES]
    rows = (
        [name, f"{rate:,.0f}", f"{rate / rates[0]:.1f}"]
        for name, rate in zip(detector.ENGINES, rates, strict=True)
    )
    table(f"The detector alone, on {chat.name}", ["Engine", "Tokens a second", "× transformers"], rows)
    print(f"\nTags that agree with {reference.name}: {isolated(cores, detector.agreement, reference):.2%}")


def other_limits(chat: Path, cores: int) -> None:
    new, known = (isolated(cores, limits.latency_ms, path) for path in (chat, None))
    start_up, rate = isolated(cores, limits.command_line, 300_000, cores)
    small, single = (
        isolated(n, limits.command_line, lines, n)[1] for lines, n in ((30_000, cores), (300_000, 1))
    )
    short, long = (
        statistics.median(isolated(1, limits.one_message_seconds, lines) for _ in range(3))
        for lines in (2000, 20_000)
    )
    rows = {
        f"One new message of {chat.name}": ", ".join(f"{name} {value:.2f} ms" for name, value in new.items()),
        "One line of a known log shape": ", ".join(
            f"{name} {1000 * value:.0f} µs" for name, value in known.items()
        ),
        "Command line, start to end of one line": f"{start_up:.2f} s",
        "Command line, 300,000 lines": f"{rate:,.0f} a second; {rate / single:.2f}× one core's {single:,.0f}",
        "Time for ten times the lines": f"{10 * small / rate:.1f}×",
        "Time for a message ten times as long": f"{long / short:.1f}×",
        "A megabyte of Japanese": f"{isolated(1, limits.japanese_seconds):.1f} s",
        "Memory after each quarter of a million lines": ", ".join(
            map(str, isolated(cores, limits.memory_mb, 10**6))
        )
        + " MB",
    }
    table("Latency, start-up, growth and memory", ["Measure", "Result"], map(list, rows.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpora", nargs="*", type=Path, help="labelled .jsonl or lines; default: made-up ones"
    )
    parser.add_argument(
        "--chat", type=Path, help="the corpus for latency and the detector; default: the first"
    )
    parser.add_argument("--reference", type=Path, default=Path("tests/tagger/reference.jsonl"))
    parser.add_argument("--cores", type=int, help="default: one for throughput, and all for the rest")
    parser.add_argument("--peers", nargs="*", choices=PEERS, default=["datafog"], help="beside Presidio")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=["throughput", "limits"])
    given = parser.parse_args()
    cpu, cores = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()), available_cores()
    print(f"{cpu[1] if cpu else platform.machine()}, {cores} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder:
        corpora = given.corpora or write_corpora(Path(folder))
        chat = given.chat or corpora[0]
        if "throughput" in given.parts:
            throughput(corpora, given.peers, given.cores or 1)
        if "detector" in given.parts:
            detector_alone(chat, given.reference, given.cores or cores)
        if "limits" in given.parts:
            other_limits(chat, given.cores or cores)


if __name__ == "__main__":
    main()
