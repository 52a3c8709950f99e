"""Finds the built detector, and builds it on first use."""

import os
import shutil
from pathlib import Path

from streamer import hub
from streamer.errors import ConfigError

# Raise this whenever a change makes the built files differ.
_BUILD = 2


def detector_folder(models: str | Path | None = None) -> Path:
    return hub.models_folder(models) / f"privacy-filter-{hub.catalog('detector')['revision'][:12]}-{_BUILD}"


def ensure_detector(models: str | Path | None = None) -> Path:
    """The folder appears whole or not at all, so an interrupted or concurrent build breaks nothing."""
    folder = detector_folder(models)
    if folder.is_dir():
        return folder
    from filelock import FileLock

    from streamer.detect.tagger.build import build

    draft = folder.with_suffix(".partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir()
                build(draft)
                for path in draft.iterdir():
                    with path.open("rb+") as file:
                        os.fsync(file.fileno())
                draft.rename(folder)
    except OSError as error:
        raise ConfigError(f"cannot build the detector in {folder.parent}: {error.strerror}") from error
    return folder
