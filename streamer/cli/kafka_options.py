"""The options that say where Kafka is and which topics to use, for every command that needs them."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter, default_name_transform

from streamer.cli.options import Flat
from streamer.kafka.routes import Routes
from streamer.kafka.settings import Connection, FormatSettings, KeyTreatment, TargetConnection


@dataclass(frozen=True, kw_only=True)
class Topics:
    source: list[str] | None = None
    """A raw topic. Repeat it, or use commas."""
    source_pattern: str | None = None
    """Read every topic whose whole name matches this regex."""
    target: list[str] | None = None
    """The clean topic: one for each source, or one template. Default: {topic}.clean."""
    dead_letters: str | None = None
    """Where rejections are noted. Default: GROUP.dead-letters."""
    group: str | None = None
    """The consumer group. Default: streamer-TARGET."""

    def routes(self, is_apart: bool = False) -> Routes | None:
        """None if no source was named."""
        if not self.source and self.source_pattern is None:
            return None
        return Routes.of(
            _names(self.source),
            _names(self.target),
            pattern=self.source_pattern,
            group=self.group,
            dead_letters=self.dead_letters,
            is_apart=is_apart,
        )


def _names(values: list[str] | None) -> list[str]:
    return " ".join(values or ()).replace(",", " ").split()


ConnectionOptions = Annotated[Flat[Connection], Parameter(group="Kafka connection")]
TargetOptions = Annotated[
    Flat[TargetConnection],
    Parameter(group="A second cluster", name_transform=lambda name: f"target-{default_name_transform(name)}"),
]
FormatOptions = Annotated[Flat[FormatSettings], Parameter(group="Typed records")]
RecordKeys = Annotated[KeyTreatment, Parameter(help="As for the worker.", group="Typed records")]
TopicOptions = Annotated[Flat[Topics], Parameter(group="Topics")]
