"""Numbers and codes of every type, and any text that no other kind can read."""

import re

from streamer import lang, pii
from streamer.surrogates.identity.codes import RUNS, ParsedCode
from streamer.surrogates.identity.spelling import CJK, SPACED_WORD
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.kinds import checksums, phones
from streamer.surrogates.scripts import scramble
from streamer.surrogates.value import Attempt, Piece, Value
from streamer.surrogates.writing import in_case_of, splice
from streamer.text import lower

_EXTENSION = re.compile(r"([\d\s()+.-]{7,}?)(\s*(?:x|ext\.?|extension)\s*)(\d{1,6})", re.IGNORECASE)
_MASK = re.compile(r"(?<![a-z])(x{2,})(?![a-z])", re.IGNORECASE)
PARTLY_MASKED = re.compile(r"(?=.*xxx)(?=.*\d)[x\d\W]{,60}", re.IGNORECASE)  # XXX-XX-1234
# Words that say what sort of number follows, and nothing about whose it is.
_LABEL = re.compile(
    r"(?:acc|acct|case|claim|clm|cus|cust|emp|id|inv|mbr|mem|member|mrn|no|nr|ord|order|pol|policy|ref|tkt|txn|uid"
    r"|user|usr)(?=\d{4})"
)
_STORED = 64  # characters; the rest of a longer value is drawn again at each writing
_TRIES_AT_FULL_SHAPE = 12
_SPOKEN_TOKEN = re.compile(rf"\d|{CJK}|{SPACED_WORD}")
_LONGEST_SPOKEN = 300


def read_code(text: str, type: pii.Type) -> list[Piece]:
    if extension := _EXTENSION.fullmatch(text) if len(text) < _STORED else None:
        return [Code(extension[1], type), extension[2], Code(extension[3], pii.ACCOUNT)]
    if len(text) < _STORED and PARTLY_MASKED.fullmatch(text):
        parts = _MASK.split(text)
        return [
            Code(part, type) if place % 2 == 0 and RUNS.search(part) else part
            for place, part in enumerate(parts)
        ]
    spoken = _spoken_digits(text) if len(text) <= _LONGEST_SPOKEN and not text.isdecimal() else None
    return [SpokenCode(text, type, spoken) if spoken else Code(text, type)]


class Code(ParsedCode, Value):
    def __init__(self, text: str, type: pii.Type) -> None:
        super().__init__(text, type == pii.PHONE)
        self._type = type
        self._flexible = len(self._parts) - 2  # the run that changes its length if the surrogate's differs

    def propose(self, attempt: Attempt) -> str | None:
        core, rng = self.canonical[:_STORED], attempt.rng
        if not self._characters:  # symbols alone: there is nothing to imitate
            return None
        if self._is_mask() and not attempt.number:
            return core
        if attempt.number >= _TRIES_AT_FULL_SHAPE:  # short codes run out
            return self._alike(core, rng) + rng.digits((attempt.number - _TRIES_AT_FULL_SHAPE) // 2 + 1)
        if self._country or (self._type == pii.PHONE and core.isdecimal() and 7 <= len(core) <= 12):
            return phones.number_like(core, self._prefix, self._country, self._text, attempt)
        checked = checksums.valid_like(self._prefix, core, self._type, self._text, rng)
        return checked or self._alike(core, rng)

    def _is_mask(self) -> bool:
        """The XXX-XX of a number that is already hidden."""
        return len(self.canonical) > 1 and not self.canonical.strip("x")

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
        return surrogate[: len(core)][-4:] == core[-4:] and not self._is_mask()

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


class SpokenCode(Code):
    """Such as "six one seven double five". Its surrogate is stored as digits, one for each word."""

    def __init__(self, text: str, type: pii.Type, digit_words: list[list[str]]) -> None:
        super().__init__(text, type)
        self._digit_words = digit_words
        self._tokens = list(_SPOKEN_TOKEN.finditer(text))

    def propose(self, attempt: Attempt) -> str | None:
        return attempt.rng.digits(len(self._tokens) + attempt.number // _TRIES_AT_FULL_SHAPE * 3)

    def leaks_original(self, surrogate: str) -> bool:
        last, digit = lower(self._tokens[-1][0]), surrogate[len(self._tokens) - 1]
        return last in (digit, *self._digit_words[int(digit)])

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        if not surrogate.isdecimal() or len(surrogate) < len(self._tokens):  # first seen as another code
            return super().write(surrogate, rng)
        words = [
            digit if old[0].isdecimal() else in_case_of(old[0], self._digit_words[int(digit)][0])
            for old, digit in zip(self._tokens, surrogate, strict=False)
        ]
        return splice(self._text, [token.span() for token in self._tokens], words) + surrogate[len(words) :]


def _spoken_digits(text: str) -> list[list[str]] | None:
    """Each digit's spellings in the text's language, if most of its words are digits."""
    words = [word for word in _SPOKEN_TOKEN.findall(lower(text)) if not word.isdecimal()]
    if sum(word in lang.digit_words() for word in words) < max(len(words) / 2, 2):
        return None
    languages = [[spellings.split("/") for spellings in pack.digits] for pack in lang.packs().values()]
    return max(languages, key=lambda digits: sum(word in spellings for word in words for spellings in digits))
