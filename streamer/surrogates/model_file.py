"""Finds the language model's GGUF file, and downloads it if need be."""

import shutil
from importlib.util import find_spec
from pathlib import Path

from streamer import hub
from streamer.errors import ConfigError
from streamer.surrogates.settings import PoolSettings


def fetch_language_model(settings: PoolSettings, models: Path | None = None) -> Path:
    """The file, kept in the models folder so that the folder can go to a machine with no network."""
    if find_spec("llama_cpp") is None:
        raise ConfigError("hybrid mode needs llama-cpp-python: pip install 'pii-streamer[hybrid]'")
    if settings.model is None:
        entry = hub.catalog("language_model")
        return _checked(_fetched(entry["repository"], entry["files"][0], entry["revision"], models))
    path = Path(settings.model).expanduser()
    if path.is_file():
        return _checked(path)
    parts = settings.model.split("/", 2)
    if len(parts) < 3 or path.suffix != ".gguf" or path.is_absolute() or {".", ".."} & {*parts, *path.parts}:
        raise ConfigError(
            f"the language model {settings.model} is neither a file nor owner/repository/file.gguf"
        )
    return _checked(_fetched(f"{parts[0]}/{parts[1]}", parts[2], None, models))


def _fetched(repository: str, filename: str, revision: str | None, models: Path | None) -> Path:
    path = hub.models_folder(models) / "language" / repository / filename
    options = "--mode hybrid" + ("" if revision else f" --language-model {repository}/{filename}")
    try:
        return hub.install(
            path, lambda draft: shutil.copyfile(hub.download(repository, filename, revision, options), draft)
        )
    except ConfigError as error:
        raise ConfigError(f"{error} Or name a GGUF file with --language-model.") from error


def _checked(path: Path) -> Path:
    try:
        with path.open("rb") as file:
            if file.read(4) == b"GGUF":
                return path
    except OSError as error:
        raise ConfigError(f"cannot read the language model {path}: {error.strerror}") from None
    raise ConfigError(f"the language model {path} is not a GGUF file")
