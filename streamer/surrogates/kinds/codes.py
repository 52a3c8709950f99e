"""Numbers and codes of every type, and any text that no other kind can read."""

import re

from streamer import pii
from streamer.surrogates.identity.codes import RUNS, ParsedCode
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.kinds import checksums, phones
from streamer.surrogates.scripts import scramble
from streamer.surrogates.value import Attempt, Piece, Value

_EXTENSION = re.compile(r"([\d\s()+.-]{7,}?)(\s*(?:x|ext\.?|extension)\s*)(\d{1,6})", re.IGNORECASE)
_MASK = re.compile(r"(?<![a-z])(x{2,})(?![a-z])", re.IGNORECASE)
PARTLY_MASKED = re.compile(r"(?=.*xxx)(?=.*\d)[x\d\W]{,60}", re.IGNORECASE)  # XXX-XX-1234
# Abbreviations that say what sort of number follows, and nothing about whose it is.
_LABEL = re.compile(
    r"(?:acc|acct|case|cus|cust|emp|id|ins|inv|ln|mbr|mrn|no|nr|ord|pol|ref|tkt|txn|uid|user|usr)(?=\d{4})"
)
_STORED = 64  # characters; the rest of a longer value is drawn again at each writing
_TRIES_AT_FULL_SHAPE = 12


def read_code(text: str, type: str) -> list[Piece]:
    if extension := _EXTENSION.fullmatch(text) if len(text) < _STORED else None:
        return [Code(extension[1], type), extension[2], Code(extension[3], pii.ACCOUNT)]
    if len(text) < _STORED and PARTLY_MASKED.fullmatch(text):
        parts = _MASK.split(text)
        return [
            Code(part, type) if place % 2 == 0 and RUNS.search(part) else part
            for place, part in enumerate(parts)
        ]
    return [Code(text, type)]


class Code(ParsedCode, Value):
    def __init__(self, text: str, type: str) -> None:
        super().__init__(text, type == pii.PHONE)
        self._type = type
        self._flexible = len(self._parts) - 2  # the run that changes its length if the surrogate's differs

    def propose(self, attempt: Attempt) -> str | None:
        core, rng = self.canonical[:_STORED], attempt.rng
        if not self._characters:  # symbols alone: there is nothing to imitate
            return None
        if attempt.number >= _TRIES_AT_FULL_SHAPE:  # short codes run out
            return self._alike(core, rng) + rng.digits((attempt.number - _TRIES_AT_FULL_SHAPE) // 2 + 1)
        if self._country or (self._type == pii.PHONE and core.isdecimal() and 7 <= len(core) <= 12):
            return phones.number_like(core, self._prefix, self._country, self._text, attempt)
        checked = checksums.valid_like(self._prefix, core, self._type, self._text, rng)
        return checked or self._alike(core, rng)

    @staticmethod
    def _alike(core: str, rng: KeyedRandom) -> str:
        if core.isdecimal():
            # A JSON number may start with a zero only if the original does.
            first = "0" if core[0] == "0" and len(core) > 1 else str(rng.between(1, 9))
            return first + rng.digits(len(core) - 1)
        if len(core) >= 8 and not core.strip("0123456789abcdef"):
            return "".join([rng.pick("0123456789" if c.isdigit() else "abcdef") for c in core])
        kept = label.end() if (label := _LABEL.match(core)) else 0
        return core[:kept] + scramble(core[kept:], rng)

    def leaks_original(self, surrogate: str) -> bool:
        # People are asked for the last four digits, so those identify by themselves.
        core = self.canonical[:_STORED]
        return surrogate[: len(core)][-4:] == core[-4:]

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        characters = self._prefix + surrogate + scramble(self.canonical[_STORED:], rng)
        parts, used, growth = self._parts.copy(), 0, len(characters) - len(self._characters)
        for place in range(1, len(parts), 2):
            old = parts[place]
            new = characters[used : used + len(old) + (growth if place == self._flexible else 0)]
            used += len(new)
            if old.isupper():
                new = new.upper()
            elif not (old.islower() or old.isdecimal()):
                new = "".join([c.upper() if old[at : at + 1].isupper() else c for at, c in enumerate(new)])
            parts[place] = new
        return "".join(parts)
