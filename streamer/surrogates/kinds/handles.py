"""User names and e-mail addresses."""

import re
from collections.abc import Sequence

from streamer import pii
from streamer.spans import Mention
from streamer.surrogates import locales
from streamer.surrogates.identity.spelling import LETTER, without_spaces
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.kinds.hosts import reserved_host
from streamer.surrogates.kinds.names import Name
from streamer.surrogates.lexicon import lexicon
from streamer.surrogates.overlap import overlaps
from streamer.surrogates.scripts import scramble, script_of
from streamer.surrogates.value import Attempt, Follow, Piece, Value
from streamer.surrogates.words import EVENLY
from streamer.surrogates.writing import in_case_of, with_spaces_of
from streamer.text import fold

_LETTER = re.compile(LETTER)
_TOKENS = re.compile(rf"({LETTER}+|\d+)")
_SLACK_ID = re.compile(r"([<@]*[UW])((?=.*\d.*\d)\d[0-9A-Z]{7,11}>?)")
_AT, _DOT = (re.compile(rf"(?i) ?[\[(]{word}[\])] ?| {word} ") for word in ("at", "dot"))
_ATTEMPTS_WITHOUT_NUMBER = 2
_ATTEMPTS_WITH_KNOWN_WORDS = 8
_LONGEST_NAME = 32  # letters in one word of a name


def read_handle(text: str, mention: Mention) -> list[Piece] | None:
    if mention.type == pii.EMAIL and "@" not in text and _AT.search(text):
        return [SpelledAddress(text, mention.context)]
    return [Handle(text, mention.context)] if _LETTER.search(text) else None


class Handle(Value):
    family = "handle"

    def __init__(self, text: str, context: str = "") -> None:
        self._text = text
        self._context = context
        self.canonical = without_spaces(text).casefold()
        local, at, self._host = self.canonical.rpartition("@")
        if not (at and local and "." in self._host):
            local, self._host = self.canonical, ""
        self._parts = _TOKENS.split(local)
        self.words = [fold(token) for token in self._parts[1::2] if not token.isdecimal()]

    def possible_names(self) -> list[str]:
        """Its words, and their starts and ends."""
        sizes = [(word, size) for word in self.words for size in range(3, min(len(word), _LONGEST_NAME))]
        return list(
            dict.fromkeys([*self.words, *(end for word, n in sizes for end in (word[:n], word[-n:]))])
        )

    def spelled_out_name(self) -> Name | None:
        """anna.lee@ stands for Anna Lee even before she is named, since its surrogate cannot change later."""
        words = self.words
        if len(words) != 2 or min(map(len, words)) < 2 or not all(map(str.isascii, words)):
            return None
        return Name(" ".join(words)) if locales.is_given_name(words[0]) else None

    def propose(self, attempt: Attempt) -> str | None:
        rng = attempt.rng
        if slack := _SLACK_ID.fullmatch(self._text):
            return slack[1].lower() + scramble(slack[2], rng)
        follow = attempt.follow if attempt.number < _ATTEMPTS_WITH_KNOWN_WORDS else None
        # Only the usual separators stay: anything else may be a mark of this one user.
        parts = [
            part if part in ("", ".", "_", "-", "+", "@", "\\", "$", "#") else "_" for part in self._parts
        ]
        for place in range(1, len(parts), 2):
            token = self._parts[place]
            if token.isdecimal():
                parts[place] = rng.digits(len(token))
            else:
                followed = _following(fold(token), follow, rng) if follow else None
                parts[place] = followed or self._word(token, place == 1, rng)
        if attempt.number >= _ATTEMPTS_WITHOUT_NUMBER:
            parts[-1] += rng.digits(attempt.number // 2 + 1)
        local = "".join(parts)
        return f"{local}@{reserved_host(len(self._host), rng)}" if self._host else local

    def _word(self, token: str, first: bool, rng: KeyedRandom) -> str:
        script = "LATIN" if token.isascii() else script_of(token[0])
        locale = self._latin_locale() if script == "LATIN" else locales.BY_SCRIPT.get(script)
        length = len(token)
        if length < 3 or not locale:
            return scramble(token, rng)
        names = lexicon(locale)
        given, family = names.given[rng.pick("fm")], names.family["m"]
        if len(self.words) > 1 or length < 6:
            return fold((given if first else family).draw(rng, length, EVENLY))
        start = given.draw(rng, length // 2, EVENLY)[: 1 if length < 9 else None]
        return fold(start + family.draw(rng, length - len(start), EVENLY))

    def _latin_locale(self) -> str:
        if by_domain := locales.BY_DOMAIN.get(self._host.rpartition(".")[2]):
            return by_domain
        if not self._context.isascii() and (han := locales.han_locale_by_characters(self._context)):
            return f"{han[:2]}_Latn"
        names = [word for word in self.words if locales.is_given_name(word)]
        return locales.latin_locale(names, self._context) if names else "en_US"

    def leaks_original(self, surrogate: str) -> bool:
        local = surrogate.rpartition("@")[0] if self._host else surrogate
        if local == "".join(self._parts):
            return True
        # A lone letter or digit is too common to identify.
        return overlaps([token for token in self._parts[1::2] if len(token) > 1], _TOKENS.findall(local))

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        text = self._text
        if text.isupper():
            surrogate = surrogate.upper()
        elif not text.islower():
            old, new = _TOKENS.split(text), _TOKENS.split(surrogate)
            for place in range(1, min(len(self._parts), len(old), len(new)), 2):
                new[place] = in_case_of(old[place], new[place])
            surrogate = "".join(new)
        return (
            surrogate
            if len(text) == len(self.canonical) and " " not in text
            else with_spaces_of(text, surrogate)
        )


class SpelledAddress(Handle):
    """ines at mail dot test, which spells the surrogate of that address if it has one."""

    unique = False

    def __init__(self, text: str, context: str) -> None:
        super().__init__(text, context)
        self._address = Handle(_DOT.sub(".", _AT.sub("@", text)), context)

    def formers(self) -> Sequence[Value]:
        return [self._address]

    def from_formers(self, surrogates: Sequence[str]) -> str | None:
        return surrogates[0]

    def propose(self, attempt: Attempt) -> str | None:
        return self._address.propose(attempt)

    def leaks_original(self, surrogate: str) -> bool:
        return self._address.leaks_original(surrogate)

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        at, dot = _AT.search(self._text), _DOT.search(self._text)
        if not (at and "@" in surrogate):  # first seen as a user name
            return super().write(surrogate, rng)
        return self._address.write(surrogate, rng).replace(".", dot[0] if dot else ".").replace("@", at[0])


def _following(token: str, follow: Follow, rng: KeyedRandom, used: tuple[str, ...] = ()) -> str | None:
    """annalee, alee or leea, made of the words that stand for Anna Lee."""

    def unused(spelling: str) -> str:
        return next((word for word in map(fold, follow(spelling)) if word not in used), "")

    if new := unused(token):
        return new[: 1 if len(token) == 1 and token.isascii() else None]
    for size in range(min(len(token) - 1, _LONGEST_NAME), 1, -1):
        for name, rest, leads in ((token[:size], token[size:], True), (token[-size:], token[:-size], False)):
            if new := unused(name):
                other = _following(rest, follow, rng, (*used, new)) or scramble(rest, rng)
                return new + other if leads else other + new
    return None
