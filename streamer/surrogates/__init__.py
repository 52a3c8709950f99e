"""Look-alike values: one for each entity, and one entity for each."""

from streamer.surrogates.assign import Surrogates
from streamer.surrogates.model_file import fetch_language_model
from streamer.surrogates.reading import canonical
from streamer.surrogates.settings import PoolSettings

__all__ = ["PoolSettings", "Surrogates", "canonical", "fetch_language_model"]
