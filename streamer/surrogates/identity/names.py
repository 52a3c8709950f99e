"""A name without its titles, particles, case and spacing, and with the given name first."""

import re
from collections.abc import Iterator

from streamer.surrogates.identity.spelling import CJK, SPACED_WORD
from streamer.surrogates.identity.words import PARTICLES, TITLES_AFTER, TITLES_ATTACHED, TITLES_BEFORE

_WORD = re.compile(rf"(?P<unspaced>{CJK}+)|{SPACED_WORD}(?:['’]{SPACED_WORD})*|\d+")
_ATTACHED = re.compile(rf"(?:{TITLES_ATTACHED})\W*$")
_BETWEEN_NAMES = re.compile(rf"([/;&|、]|{CJK}+(?:[\s・·=]+{CJK}+)*)")


def split_names(text: str) -> Iterator[tuple[str, bool]]:
    """Each part of the text, and whether it is a name. A span may hold two people, or one in two scripts."""
    parts = [part for part in _BETWEEN_NAMES.split(text) if part]
    for part in parts:
        is_title = len(parts) > 1 and part.strip(". ").lower() in TITLES_BEFORE
        yield part, not is_title and bool(_WORD.search(part))


class ParsedName:
    family = "name"

    def __init__(self, text: str) -> None:
        self._text = text
        attached = _ATTACHED.search(text)
        found = list(_WORD.finditer(text, 0, attached.start() if attached else len(text)))
        if not found:  # an honorific alone
            attached, found = None, list(_WORD.finditer(text))
        self._titles = [attached[0].strip()] if attached else []
        while len(found) > 1 and found[0][0].lower() in TITLES_BEFORE:
            self._titles.append(found.pop(0)[0].lower())
        while len(found) > 2 and found[-1][0].lower() in TITLES_AFTER:
            del found[-1]
        found[1:-1] = [word for word in found[1:-1] if word[0].lower() not in PARTICLES]
        self._found = found
        self.unspaced = bool(found[0]["unspaced"])
        # "Lee, Anna" is Anna Lee.
        self._inverted = (
            not self.unspaced and len(found) > 1 and "," in text[found[0].end() : found[1].start()]
        )
        written = [word[0].lower().replace("’", "'") for word in found]
        self._written = written[1:] + written[:1] if self._inverted else written
        self.canonical = ("" if self.unspaced else " ").join(self._written).casefold()
