"""Loads a detector, and builds its files from a pinned download on first use."""

import json
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from streamer import hub
from streamer.detect.tagger.protocol import DetectorName, Tagger
from streamer.errors import ConfigError

if TYPE_CHECKING:
    from streamer.detect.tagger.model import Model

# Each detector's package, and a number to raise whenever a change makes its built files differ.
_BUILDS = {"default": ("convnet", 1), "privacy-filter": ("privacy_filter", 2)}


def preload_tagger(detector: DetectorName, models: str | Path | None) -> None:
    """Starts on the slowest part of `load_tagger`, and returns at once."""
    if detector == "default":
        from streamer.detect.tagger.convnet.pieces import preload_pieces

        preload_pieces(detector_folder(detector, models))


def load_tagger(detector: DetectorName = "default", models: str | Path | None = None) -> Tagger:
    from streamer.detect.tagger.tagger import ModelTagger

    model = load_model(detector, models)
    return ModelTagger(model, json.loads(hub.shipped(f"{detector}.json").read_bytes())["thresholds"])


def load_model(detector: DetectorName, models: str | Path | None = None) -> "Model":
    folder = ensure_detector(detector, models)
    try:
        if detector == "privacy-filter":
            from streamer.detect.tagger.privacy_filter.model import PrivacyFilter

            return PrivacyFilter(folder)
        from streamer.detect.tagger.convnet.model import ConvNet

        return ConvNet(folder)
    except (OSError, ValueError, RuntimeError, EOFError) as error:
        raise ConfigError(
            f"cannot load the detector from {folder}; delete that folder and run again"
        ) from error


def detector_folder(detector: DetectorName = "default", models: str | Path | None = None) -> Path:
    if detector not in _BUILDS:
        raise ConfigError(f"the detector must be one of {', '.join(_BUILDS)}")
    revision = hub.catalog(detector)["revision"]
    return hub.models_folder(models) / f"{detector}-{revision[:12]}-{_BUILDS[detector][1]}"


def ensure_detector(detector: DetectorName = "default", models: str | Path | None = None) -> Path:
    def build(folder: Path) -> None:
        entry, options = hub.catalog(detector), "" if detector == "default" else f"--detector {detector}"
        files = [
            hub.download(entry["repository"], name, entry["revision"], options) for name in entry["files"]
        ]
        folder.mkdir()
        import_module(f"streamer.detect.tagger.{_BUILDS[detector][0]}.build").build(folder, *files)

    return hub.install(detector_folder(detector, models), build)
