"""Shorthand for tests that look only at surrogates."""


def claim(vault, offers):
    return [entry and entry.surrogate for entry in vault.claim(offers)]


def lookup(vault, fingerprints):
    return [entry and entry.surrogate for entry in vault.lookup(fingerprints)]
