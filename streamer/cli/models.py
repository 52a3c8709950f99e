"""`streamer models`: fetch and build ahead of first use."""

from pathlib import Path

from streamer.cli.options import Flat
from streamer.settings import Settings


def run(*, settings: Flat[Settings] = Settings()) -> None:
    """Download and build the models that a run with the same options needs."""
    from streamer.detect.tagger.store import ensure_detector
    from streamer.surrogates import fetch_language_model

    print(f"detector: {ensure_detector(settings.detector, settings.models)}")
    if settings.mode == "hybrid" or settings.language_model:
        folder = Path(settings.models) if settings.models else None
        print(f"language model: {fetch_language_model(settings.pool_settings(), folder)}")
