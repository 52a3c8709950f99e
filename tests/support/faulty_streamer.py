"""The real command. Its detector misbehaves while a file named slow, stuck or broken is in its folder."""

import sys
import time
from pathlib import Path

from streamer.cli.main import main
from streamer.scrubber import Scrubber

FAULTY_STREAMER = (sys.executable, __file__)

scrub_batch = Scrubber.scrub_batch


def faulty_scrub_batch(self, messages, **options):
    if Path("slow").exists():
        time.sleep(float(Path("slow").read_text() or 0))
    while messages and Path("stuck").exists():
        Path("is-stuck").touch()
        time.sleep(0.05)
    if messages and Path("broken").exists():
        raise RuntimeError(f"cannot handle {messages}") from ValueError(messages)
    return scrub_batch(self, messages, **options)


if __name__ == "__main__":
    Scrubber.scrub_batch = faulty_scrub_batch
    main()
