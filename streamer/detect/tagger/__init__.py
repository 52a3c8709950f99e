"""Finds personal data that no rule or field name gives away, with a model."""

from streamer.detect.tagger.protocol import DetectorName, ModelInput, Tagger
from streamer.detect.tagger.store import ensure_detector, load_tagger, preload_tagger

__all__ = ["DetectorName", "ModelInput", "Tagger", "ensure_detector", "load_tagger", "preload_tagger"]
