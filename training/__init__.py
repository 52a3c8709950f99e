"""Trains the default detector and calibrates both. See docs/training.md."""
