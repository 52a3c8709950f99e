"""Canonical forms, version 1: the one spelling of an entity that all its mentions share.

Fingerprints in stored vaults are made from them, so they are frozen. Nothing here may read a language pack or
a library's list, since those grow. A change to any canonical form needs a new version of the vault's format.
"""

from streamer.store.entry import FINGERPRINT_BYTES
from streamer.store.keys import Key


def fingerprint(family: str, canonical: str, key: Key) -> bytes:
    return key.digest("entity", f"{family}\0{canonical}".encode(errors="surrogatepass"))[:FINGERPRINT_BYTES]
