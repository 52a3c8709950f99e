"""Trains the two small networks in `models/`. See docs/architecture.md."""
