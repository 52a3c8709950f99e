"""Patterns with checksums and nearby words. A rule is data, and carries its own examples."""
