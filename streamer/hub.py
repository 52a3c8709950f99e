"""Where model files come from and where they are kept. The only code that reaches outside the machine."""

import os
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from streamer.atomic import remove_drafts, replacing
from streamer.errors import ConfigError


def shipped(name: str) -> Path:
    """A file of the top-level `models/` folder, which the wheel carries."""
    return Path(str(files("streamer.models") / name))


def catalog(name: str) -> dict[str, Any]:
    entry: dict[str, Any] = yaml.safe_load(shipped("catalog.yaml").read_text(encoding="utf-8"))[name]
    return entry


def models_folder(given: str | Path | None = None) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache") / "streamer"
    return Path(given or os.environ.get("STREAMER_MODELS") or cache).expanduser().absolute()


def install(path: Path, make: Callable[[Path], object]) -> Path:
    """Unless `path` is there, has `make` create it as a file or a folder. Safe to interrupt or run twice at once."""
    if path.exists():
        return path
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                remove_drafts(path)
                with replacing(path) as draft:
                    make(draft)
    except OSError as error:
        raise ConfigError(f"cannot write {path}: {error.strerror}.") from error
    return path


def download(repository: str, filename: str, revision: str | None = None, options: str = "") -> Path:
    """One file from Hugging Face, by way of its cache. `options` make `streamer models` fetch it."""
    from huggingface_hub import hf_hub_download  # slow to import, and rarely needed

    try:
        return Path(hf_hub_download(repository, filename, revision=revision))
    except Exception as error:  # the client raises its own, httpx's and the system's errors
        command = " ".join(filter(None, ["streamer models", options, "--models FOLDER"]))
        raise ConfigError(
            f"cannot download {filename} from {repository} ({type(error).__name__}). Without a network, "
            f"run `{command}` elsewhere, copy the folder here, and pass --models FOLDER."
        ) from error
