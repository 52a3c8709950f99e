"""Numbers and codes of every type, and any text that no other kind can read.

Phones, cards and ids are one family, so the same digits get one surrogate whatever the detector calls them.
"""

import re

from streamer.surrogates.dice import Dice
from streamer.surrogates.kinds import checksums, phones
from streamer.surrogates.scripts import scramble
from streamer.surrogates.value import Draft, Piece, Value
from streamer.surrogates.writing import LETTER_OR_DIGIT

_RUNS = re.compile(f"({LETTER_OR_DIGIT}+)")
_MASK = re.compile(r"(?<![a-z])(x{2,})(?![a-z])", re.IGNORECASE)
PARTLY_MASKED = re.compile(r"(?=.*xxx)(?=.*\d)[x\d\W]{,60}", re.IGNORECASE)  # XXX-XX-1234
# Abbreviations that say what sort of number follows, and nothing about whose it is.
_LABEL = re.compile(
    r"(?:acc|acct|case|cus|cust|emp|id|ins|inv|ln|mbr|mrn|no|nr|ord|pol|ref|tkt|txn|uid|user|usr)(?=\d{4})"
)
_STORED = 64  # characters; the rest of a longer value is drawn again at each writing
_SHORTEST_CORE = 6
_TRIES_AT_FULL_SHAPE = 12


def read_code(text: str, type: str) -> list[Piece]:
    if extension := phones.EXTENSION.fullmatch(text) if len(text) < _STORED else None:
        return [Code(extension[1], type), extension[2], Code(extension[3], "ACCOUNT")]
    if len(text) < _STORED and PARTLY_MASKED.fullmatch(text):
        parts = _MASK.split(text)
        return [
            Code(part, type) if place % 2 == 0 and _RUNS.search(part) else part
            for place, part in enumerate(parts)
        ]
    return [Code(text, type)]


class Code(Value):
    family = "code"

    def __init__(self, text: str, type: str) -> None:
        self._type = type
        self._text = text
        self._parts = _RUNS.split(text)
        characters = "".join(self._parts[1::2])
        lower = characters.lower()
        self._characters = lower if len(lower) == len(characters) else characters
        self._country = ""
        kept = 0
        if characters.isdecimal():
            self._country, kept = phones.dialling_prefix(text, characters, type == "PHONE")
            if len(characters) - kept < _SHORTEST_CORE:
                self._country, kept = "", 0
        # Dialling prefixes and leading zeros come and go between mentions of one number.
        self._prefix = characters[:kept]
        self.canonical = self._characters[kept:] or text

    def propose(self, draft: Draft) -> str | None:
        core, dice = self.canonical[:_STORED], draft.dice
        if not self._characters:  # symbols alone: there is nothing to imitate
            return None
        if draft.attempt >= _TRIES_AT_FULL_SHAPE:  # short codes run out
            return self._alike(core, dice) + dice.digits((draft.attempt - _TRIES_AT_FULL_SHAPE) // 2 + 1)
        if self._country or (self._type == "PHONE" and core.isdecimal() and 7 <= len(core) <= 12):
            return phones.number_like(core, self._country, self._text, draft)
        checked = checksums.valid_like(self._prefix, core, self._type, self._text, dice)
        return checked or self._alike(core, dice)

    @staticmethod
    def _alike(core: str, dice: Dice) -> str:
        if core.isdecimal():
            # A JSON number may start with a zero only if the original does.
            first = "0" if core[0] == "0" and len(core) > 1 else str(dice.between(1, 9))
            return first + dice.digits(len(core) - 1)
        if len(core) >= 8 and not core.strip("0123456789abcdef"):
            return "".join([dice.pick("0123456789" if c.isdigit() else "abcdef") for c in core])
        kept = label.end() if (label := _LABEL.match(core)) else 0
        return core[:kept] + scramble(core[kept:], dice)

    def echoes(self, surrogate: str) -> bool:
        # People are asked for the last four digits, so those identify by themselves.
        core = self.canonical[:_STORED]
        return surrogate[: len(core)][-4:] == core[-4:]

    def write(self, surrogate: str, dice: Dice) -> str:
        characters = self._prefix + surrogate + scramble(self.canonical[_STORED:], dice)
        parts, used = self._parts.copy(), 0
        for place in range(1, len(parts), 2):
            old = parts[place]
            new = characters[used : used + len(old)] if place < len(parts) - 2 else characters[used:]
            used += len(old)
            if old.isupper():
                new = new.upper()
            elif not (old.islower() or old.isdecimal()):
                new = "".join([c.upper() if old[at : at + 1].isupper() else c for at, c in enumerate(new)])
            parts[place] = new
        return "".join(parts)
