"""`streamer models`: fetch and build ahead of first use."""

from streamer.cli.options import ModelsOption, ModeOption
from streamer.cli.pool_options import LanguageModelOption


def models(
    models: ModelsOption = None, mode: ModeOption = "faker", language_model: LanguageModelOption = None
) -> None:
    """Download and build the detector, and with --mode hybrid the language model too."""
    from streamer.detect.tagger.store import ensure_detector
    from streamer.surrogates import PoolSettings, fetch_language_model

    print(f"detector: {ensure_detector(models)}")
    if mode == "hybrid" or language_model:
        print(f"language model: {fetch_language_model(PoolSettings(model=language_model), models)}")
