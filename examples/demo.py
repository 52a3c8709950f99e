"""Scrubs the sample chat and log, and prints each line before and after."""

from pathlib import Path

from streamer import Scrubber

with Scrubber() as scrubber:
    for name in ("chat.jsonl", "app.log"):
        lines = (Path(__file__).parent / name).read_text(encoding="utf-8").splitlines()
        print(f"\n{name}")
        for before, after in zip(lines, scrubber.scrub_batch(lines), strict=True):
            print(f"- {before}\n+ {after}\n" if after != before else f"  {before}\n")
