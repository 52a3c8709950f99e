"""Forgets people: their entries, those that follow from them, and what conversations remember of them."""

import re
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from streamer import pii
from streamer.codecs.codings import is_number
from streamer.detect.conversations import Memory, memory_secret
from streamer.spans import Mention
from streamer.store.vault import Entry, Vault
from streamer.surrogates import identity
from streamer.surrogates.cache import ERASURE_SECONDS
from streamer.surrogates.kinds.hosts import Host
from streamer.surrogates.reading import read
from streamer.text import fold

_HEX_FINGERPRINT = re.compile("(?=([0-9a-f]{32}))")
_NOT_A_DIGIT = re.compile(r"\D")
_NOT_A_LETTER = re.compile(r"[\W\d_]")


class Erasure(NamedTuple):
    found: list[bool]  # for each value, whether the vault knew it
    erased: int
    from_format_1: int


def forget(vault: Vault, values: Sequence[str], type: pii.Type | None = None) -> Erasure:
    """When it returns, no batch that starts uses their surrogates. If it is cut short, call it again."""
    named = [_entities(vault, value, type) for value in values]
    doomed = set[bytes]().union(*named)
    erased: dict[bytes, Entry] = {}
    for is_first in (True, False):  # the second pass is for what running batches wrote during the first
        levels = _linked(vault, doomed)
        # The farthest first, so that the values still lead to all that an interruption leaves.
        for entries in reversed(levels):
            vault.erase(entries)
            erased |= {entry.fingerprint: entry for entry in entries}
        doomed |= erased.keys()
        _forget_in_conversations(vault, doomed, erased.values(), values)
        if is_first or any(levels):
            time.sleep(ERASURE_SECONDS)
    vault.purge(doomed)
    found = [not own.isdisjoint(erased) for own in named]
    return Erasure(found, len(erased), sum(not entry.salt for entry in erased.values()))


def _entities(vault: Vault, text: str, type: pii.Type | None) -> set[bytes]:
    """The fingerprints that the value may have been stored under."""
    fingerprints: set[bytes] = set()
    for mention in _mentions(text, [type] if type else pii.TYPES):
        values = [piece for piece in read(mention) if not isinstance(piece, str)]
        values = [value for value in values if not isinstance(value, Host)] or values  # a site is everyone's
        own = [identity.fingerprint(value.family, value.canonical, vault.key) for value in values]
        # Read as the wrong type, a value may fall into pieces, of which one is somebody else.
        if type or len(own) < 2 or all(vault.lookup(own)):
            fingerprints.update(own)
    return fingerprints


def _mentions(text: str, types: Iterable[pii.Type]) -> Iterator[Mention]:
    for type in types:
        yield Mention(type, text)
        if is_number(text):
            yield Mention(type, text, numeric=True)
        if type == pii.IP and re.search(r"\d[.-]\d|:.*:", text):  # under any policy
            yield from (Mention(type, text, keep_prefix=bits) for bits in range(1, 128))


def _linked(vault: Vault, fingerprints: set[bytes]) -> list[list[Entry]]:
    """Their entries, then those that go with these, and so on."""
    followers: dict[bytes, list[bytes]] = {}
    old_handles: dict[str, list[bytes]] = {}
    for entry in vault.entries():
        for link in entry.erased_with:
            followers.setdefault(link, []).append(entry.fingerprint)
        if not entry.salt and " " not in entry.surrogate:
            letters = _NOT_A_LETTER.sub("", fold(entry.surrogate).partition("@")[0])
            old_handles.setdefault(letters, []).append(entry.fingerprint)
    levels, seen, level = [], set(fingerprints), fingerprints
    while level:
        levels.append(entries := [entry for entry in vault.lookup(list(level)) if entry])
        # A person who has expired can still have followers.
        level = {follower for fingerprint in level for follower in followers.get(fingerprint, ())}
        for entry in entries:
            level.update(entry.erases, *(old_handles.get(each, ()) for each in _old_spellings(entry)))
        level -= seen
        seen |= level
    return levels


def _old_spellings(entry: Entry) -> list[str]:
    """Format 1 kept no links. There, a handle is taken to follow the name whose surrogate it spells."""
    words = fold(entry.surrogate).split()
    if entry.salt or len(words) < 2:
        return []
    return ["".join(words), words[0] + words[-1], words[-1] + words[0]]


def _forget_in_conversations(
    vault: Vault, fingerprints: Collection[bytes], erased: Iterable[Entry], names: Sequence[str]
) -> None:
    """A conversation would show the key's holder in which scrubbed thread to look, and how a number ends."""
    endings = {digits[-4:] for entry in erased if len(digits := _NOT_A_DIGIT.sub("", entry.surrogate)) >= 4}
    people, secret = {fingerprint.hex() for fingerprint in fingerprints}, memory_secret(vault.key)
    for state in vault.conversations():
        for id, conversation in list(state.items()):
            theirs = [
                name
                for name, value in conversation.people.items()
                if value in endings or not people.isdisjoint(_HEX_FINGERPRINT.findall(f"{name} {value}"))
            ]
            memory = Memory(conversation, secret, id)
            # In `redact` mode it has names, but no people.
            if not theirs and (conversation.people or not memory.name_entries(names)):
                del state[id]
                continue
            for name in theirs:
                del conversation.people[name]
            for name in memory.name_entries(names):
                del conversation.names[name]
            conversation.answers.clear()  # a whole turn may have been the name
        state.save()
