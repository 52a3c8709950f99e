"""Scores a policy on labelled text, by the measures of Sadani and Kumar (2026)."""
