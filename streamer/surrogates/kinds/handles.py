"""User names and e-mail addresses."""

import re
from collections.abc import Mapping

from streamer.surrogates import locales
from streamer.surrogates.dice import Dice
from streamer.surrogates.kinds.hosts import reserved_host
from streamer.surrogates.lexicon import lexicon
from streamer.surrogates.overlap import overlaps
from streamer.surrogates.scripts import scramble, script_of
from streamer.surrogates.value import Draft, Value
from streamer.surrogates.writing import LETTER, fold, in_case_of, with_spaces_of, without_spaces

_TOKENS = re.compile(rf"({LETTER}+|\d+)")
_DOMAINS = {"in": "en_IN", "de": "de_DE", "mx": "es_MX", "es": "es_MX", "jp": "ja_Latn", "cn": "zh_Latn"}
_ATTEMPTS_WITHOUT_NUMBER = 2
_ATTEMPTS_WITH_KNOWN_WORDS = 8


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

    def propose(self, draft: Draft) -> str | None:
        dice = draft.dice
        known = draft.known if draft.attempt < _ATTEMPTS_WITH_KNOWN_WORDS else {}
        # Only the usual separators stay: anything else may be a mark of this one user.
        parts = [
            part if part in ("", ".", "_", "-", "+", "@", "\\", "$", "#") else "_" for part in self._parts
        ]
        for place in range(1, len(parts), 2):
            token = self._parts[place]
            if token.isdecimal():
                parts[place] = dice.digits(len(token))
            else:
                followed = _following(fold(token), known, dice) if known else None
                parts[place] = followed or self._word(token, place == 1, dice)
        if draft.attempt >= _ATTEMPTS_WITHOUT_NUMBER:
            parts[-1] += dice.digits(draft.attempt // 2 + 1)
        local = "".join(parts)
        return f"{local}@{reserved_host(len(self._host), dice)}" if self._host else local

    def _word(self, token: str, first: bool, dice: Dice) -> str:
        script = "LATIN" if token.isascii() else script_of(token[0])
        locale = self._latin_locale() if script == "LATIN" else locales.BY_SCRIPT.get(script)
        length = len(token)
        if length < 3 or not locale:
            return scramble(token, dice)
        names = lexicon(locale)
        given, family = names.given[dice.pick("fm")], names.family["m"]
        if len(self.words) > 1 or length < 6:
            return fold((given if first else family).draw(dice, length))
        start = given.draw(dice, length // 2)[: 1 if length < 9 else None]
        return fold(start + family.draw(dice, length - len(start)))

    def _latin_locale(self) -> str:
        if by_domain := _DOMAINS.get(self._host.rpartition(".")[2]):
            return by_domain
        if not self._context.isascii() and (han := locales.han_locale_by_characters(self._context)):
            return _DOMAINS["jp" if han == "ja_JP" else "cn"]
        names = [word for word in self.words if locales.is_given_name(word)]
        return locales.latin_locale(names, self._context) if names else "en_US"

    def echoes(self, surrogate: str) -> bool:
        local = surrogate.rpartition("@")[0] if self._host else surrogate
        if local == "".join(self._parts):
            return True
        # A lone letter or digit is too common to identify.
        return overlaps([token for token in self._parts[1::2] if len(token) > 1], _TOKENS.findall(local))

    def write(self, surrogate: str, dice: Dice) -> str:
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


def _following(token: str, known: Mapping[str, str], dice: Dice) -> str | None:
    """annalee, alee or leea, made of the words that stand for Anna Lee."""
    if token in known:
        return fold(known[token])
    if len(token) == 1:
        return next((fold(new)[:1] for old, new in known.items() if old[:1] == token), None)
    for old in sorted(known, key=len, reverse=True):
        if len(old) > 1 and (token.startswith(old) or token.endswith(old)):
            leads = token.startswith(old)
            rest = token[len(old) :] if leads else token[: -len(old)]
            others = {word: new for word, new in known.items() if word != old}
            rest = _following(rest, others, dice) or scramble(rest, dice)
            return fold(known[old]) + rest if leads else rest + fold(known[old])
    return None
