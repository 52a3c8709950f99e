"""Which topics are read, and where each one's records go."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from streamer.errors import ConfigError

DEFAULT_TARGET = "{topic}.clean"
_TOPIC_NAME = re.compile(r"[A-Za-z0-9._-]{1,249}")


@dataclass(frozen=True, kw_only=True)
class Routes:
    """`targets` is one template for all sources, or one for each. Build it with `Routes.of`."""

    sources: tuple[str, ...]
    pattern: re.Pattern[str] | None
    targets: tuple[str, ...]
    group: str
    dead_letters: str
    is_apart: bool = False  # the outputs are on a second cluster, where they may have their sources' names

    @classmethod
    def of(
        cls,
        sources: Iterable[str] = (),
        targets: Iterable[str] = (),
        *,
        pattern: str | None = None,
        group: str | None = None,
        dead_letters: str | None = None,
        is_apart: bool = False,
    ) -> "Routes":
        templates = tuple(targets) or (DEFAULT_TARGET,)
        # Two pipelines that shared a group would each get a part of a common source, so the default
        # group is named for where its records go.
        group = group or re.sub(r"[^A-Za-z0-9._-]", "", "-".join(["streamer", *sorted(set(templates))]))
        try:
            # The client matches from the start only, and must see the same topics as we do.
            whole_name = None if pattern is None else re.compile(rf"(?!__)(?:{pattern})\Z")
        except re.error as error:
            raise ConfigError(f"--source-pattern is not a regular expression: {error.msg}") from None
        return cls(
            sources=tuple(sources),
            pattern=whole_name,
            targets=templates,
            group=group,
            dead_letters=dead_letters or f"{group}.dead-letters",
            is_apart=is_apart,
        )

    def __post_init__(self) -> None:
        if bool(self.sources) == bool(self.pattern):
            raise ConfigError("give either --source or --source-pattern")
        if len(set(self.sources)) < len(self.sources):
            raise ConfigError("a --source is given twice")
        if len(self.targets) not in (1, len(self.sources)):
            raise ConfigError("give one --target, or one for each --source")
        self._refuse_loop(self.dead_letters)
        for source in self.sources:
            self.target_of(_checked_name(source))
        if self.pattern and "{" not in self.targets[0]:
            self._refuse_loop(self.targets[0])

    def reads(self, topic: str) -> bool:
        return bool(self.pattern.match(topic)) if self.pattern else topic in self.sources

    def target_of(self, source: str) -> str:
        """`{topic}` in a template is the source's name; `{1}`, `{2}`… are the pattern's groups."""
        template = self.targets[self.sources.index(source) if len(self.targets) > 1 else 0]
        match = self.pattern.match(source) if self.pattern else None
        try:
            target = template.format(source, *(match.groups("") if match else ()), topic=source)
        except (LookupError, ValueError, AttributeError):
            raise ConfigError(
                f"--target {template} may hold only {{topic}} and the pattern's groups"
            ) from None
        self._refuse_loop(target)
        if target == self.dead_letters:
            raise ConfigError(f"{target} cannot be both a clean topic and the dead-letter topic")
        return target

    def _refuse_loop(self, output: str) -> None:
        if self.reads(_checked_name(output)) and not self.is_apart:
            raise ConfigError(f"the worker would read its own output: {output} is also a source")


def _checked_name(topic: str) -> str:
    if not _TOPIC_NAME.fullmatch(topic):
        raise ConfigError(f"{topic!r} is not a legal topic name")
    return topic
