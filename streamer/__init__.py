"""A streaming scrubber of personal data: `from streamer import Scrubber`."""

from typing import TYPE_CHECKING

from streamer.errors import ConfigError, Rejected, StreamerError, Unavailable
from streamer.mapping import SurrogateMap
from streamer.spans import Finding

if TYPE_CHECKING:
    from streamer.scrubber import Scrubber

__version__ = "0.2.0.dev0"
__all__ = ["ConfigError", "Finding", "Rejected", "Scrubber", "StreamerError", "SurrogateMap", "Unavailable"]


def __getattr__(name: str) -> "type[Scrubber]":
    # onnxruntime and Faker are loaded only by programs that go on to scrub.
    if name == "Scrubber":
        from streamer.scrubber import Scrubber

        return Scrubber
    raise AttributeError(f"module 'streamer' has no attribute {name!r}")
