"""What several commands share. The options of a `Scrubber` are in `streamer.settings`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TypeVar

from cyclopts import Parameter

from streamer.spans import Format

_Settings = TypeVar("_Settings")

Flat = Annotated[_Settings, Parameter(name="*")]  # each field of a dataclass is an option of its own
Files = Annotated[Path, Parameter(help="Default: standard input.", allow_config=False)]


@dataclass(frozen=True, kw_only=True)
class Reading:
    format: Format = "auto"
    """How to read files. auto goes by name and first lines."""
    encoding: str | None = None
    """Such as cp1252. Default: by the content."""
