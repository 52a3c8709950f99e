"""Every option of a `Scrubber`, once. Cheap to import.

A field is a keyword of `Scrubber`, a `--flag` and a `STREAMER_` variable, and its docstring is its help.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, Literal, ParamSpec, TypeVar, get_args

from streamer.errors import ConfigError
from streamer.spans import Mode

if TYPE_CHECKING:
    from streamer.store.keys import Key
    from streamer.surrogates import PoolSettings


@dataclass(frozen=True, kw_only=True)
class DetectionSettings:
    policy: str | Path | None = None
    """A YAML file over the default policy."""
    detector: Literal["default", "privacy-filter"] = "default"
    """The model that reads the text: streamer's own tagger, or openai/privacy-filter."""
    models: str | Path | None = None
    """The folder that holds the models."""
    cores: int | None = None
    """Cores to use. Default: those available."""


@dataclass(frozen=True, kw_only=True)
class VaultSettings:
    vault: str | Path | None = field(default=None, repr=False)  # a URL may hold a password
    """Where surrogates are kept: a file, or redis://…"""
    namespace: str = ""
    """Keeps one tenant's surrogates apart from another's."""
    expiry_seconds: int | None = None
    """Forget an entity that was not seen for this long."""


@dataclass(frozen=True, kw_only=True)
class Settings(VaultSettings, DetectionSettings):
    mode: Mode = "faker"
    """redact writes placeholders, faker look-alikes, hybrid adds a language model."""
    language_model: str | None = None
    """For hybrid: a GGUF file, or owner/repository/file.gguf. Default: Bonsai-1.7B."""
    pool_workers: int = 1
    """For hybrid: language-model processes."""
    pool_deadline_seconds: float | None = None
    """For hybrid: how long a batch may wait for the model. Default: no limit, but 0.05 for a worker."""

    def __post_init__(self) -> None:
        if self.mode not in get_args(Mode):
            raise ConfigError("mode must be redact, faker or hybrid")
        for name in ("cores", "expiry_seconds", "pool_workers"):
            if (value := getattr(self, name)) is not None and value < 1:
                raise ConfigError(f"{name} must be 1 or more")

    def pool_settings(self) -> "PoolSettings":
        from streamer.surrogates import PoolSettings

        return PoolSettings(self.language_model, self.pool_workers, self.pool_deadline_seconds)


@dataclass(frozen=True, kw_only=True)
class ScrubberSettings(Settings):
    """With what only a program can pass."""

    key: "str | bytes | Key | None" = field(default=None, repr=False)
    pool: "PoolSettings | None" = None
    isolate: bool = False
    warm_up: bool = True  # else the first value of each kind takes longer


Fields = ParamSpec("Fields")
Made = TypeVar("Made")
Owner = TypeVar("Owner")


def keywords_of(
    settings: Callable[Fields, Made],
) -> Callable[[Callable[[Owner, Made], None]], Callable[Concatenate[Owner, Fields], None]]:
    """For a constructor that takes a settings object: callers pass its fields, and type checkers see them."""

    def decorate(init: Callable[[Owner, Made], None]) -> Callable[Concatenate[Owner, Fields], None]:
        return lambda self, /, *arguments, **keywords: init(self, settings(*arguments, **keywords))

    return decorate
