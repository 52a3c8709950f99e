"""Where model files come from and where they are kept. The only code that reaches outside the machine."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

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


def download(repository: str, filename: str, revision: str | None = None) -> Path:
    """One file from Hugging Face, by way of its cache, with a progress bar."""
    from huggingface_hub import hf_hub_download  # slow to import, and rarely needed

    try:
        return Path(hf_hub_download(repository, filename, revision=revision))
    except Exception as error:  # the client raises its own, httpx's and the system's errors
        raise ConfigError(
            f"cannot download {filename} from {repository} ({type(error).__name__}). Without a network, "
            "run `streamer models --models FOLDER` elsewhere, copy the folder here, and pass --models FOLDER."
        ) from error
