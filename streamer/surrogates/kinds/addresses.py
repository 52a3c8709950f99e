"""Postal addresses, whole or in part. Words of form stay; every number and every name changes."""

import re
from typing import Literal

from streamer import lang, pii
from streamer.caches import cached_property
from streamer.spans import Mention
from streamer.surrogates.identity.addresses import ParsedAddress
from streamer.surrogates.identity.spelling import CJK
from streamer.surrogates.identity.words import PLACE_MARKS, REGION_MARKS, STREET_WORDS
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.kinds.dates import ordinal_ending
from streamer.surrogates.kinds.places import DIRECTIONS, STREET_WORDS_OF, address_locale, places
from streamer.surrogates.lexicon import lexicon
from streamer.surrogates.locales import LATIN_LOCALES, MODEL_LOCALES
from streamer.surrogates.overlap import overlaps
from streamer.surrogates.scripts import scramble, script_of
from streamer.surrogates.value import Attempt, Bucket, Piece, Value
from streamer.surrogates.writing import in_case_of, splice

_Role = Literal[
    "form", "number", "letters", "direction", "given", "street", "kind", "town start", "town", "region", "region code"
]  # fmt: skip

_UNSPACED = re.compile(CJK)
_NEXT_LINE = re.compile(r"[,،\n]")
_ZIP = re.compile(r"\d{5}")
_SAINTS = {"san": "m", "santa": "f"}
_FIRST_DIGITS = "111111222233344556789"  # a street has more low numbers than high ones
_ATTEMPTS_AT_A_REAL_PLACE = 2
_ATTEMPTS_AT_FULL_SHAPE = 12


def read_address(text: str, mention: Mention) -> list[Piece] | None:
    address = Address(text, mention.context)
    return None if address.is_code() else [address]


class Address(ParsedAddress, Value):
    def __init__(self, text: str, context: str = "") -> None:
        super().__init__(text)
        self._context = context

    @cached_property
    def _locale(self) -> str:
        return address_locale(self._text, self.words, self._context)

    @cached_property
    def _roles(self) -> list[_Role]:
        roles: list[_Role] = []
        own = STREET_WORDS_OF.get(self._locale, frozenset())
        if all(word in own or word in STREET_WORDS or word.isdecimal() for word in self.words):
            own = frozenset()  # then one of them is the street's name
        past_street, end = False, 0
        for token, word in zip(self._tokens, self.words, strict=True):
            if ("street" in roles or "town" in roles) and _NEXT_LINE.search(self._text, end, token.start()):
                past_street = True
            end = token.end()
            is_form = word in own or word in STREET_WORDS or (bool(roles) and word in lang.legal_forms())
            roles.append("form" if is_form else self._role(token[0].lower(), word, past_street, roles))
        # A name that stands alone, or with only a region after it, is a town's.
        if roles[:2] in (["street"], ["street", "region"], ["street", "region code"]):
            roles[0] = "town"
        elif self._locale == "en_US" and roles[2:3] == ["region code"] and {*roles[:2]} <= {"street", "kind"}:
            roles[:2] = "town start", "town"
        return roles

    def _role(self, written: str, word: str, past_street: bool, before: list[_Role]) -> _Role:
        if word[0].isdecimal():
            return "number"
        if not self._locale:
            return "letters"
        source, own = places(self._locale), lang.locales().get(self._locale)
        following = "".join(self.words[len(before) + 1 : len(before) + 2])
        if _UNSPACED.match(word):
            is_region = word[-1] in REGION_MARKS or word.endswith("自治区")
            if is_region and self._locale != "ko_KR" and "region" not in before:
                return "region"
            return "town" if word[-1] in "市县시" else "street"
        if before and written.upper() in source.region_codes:
            return "region code"
        if len(word) == 2 and self._locale == "en_US" and _ZIP.fullmatch(following):
            return "region code"
        if len(word) <= 1 + word.isascii() or (
            script_of(word[0]) == "LATIN" and self._locale not in LATIN_LOCALES
        ):
            return "letters"
        if word.title() in DIRECTIONS:
            return "direction"
        if past_street and own and word.title() in own.town_starts and following.isalpha():
            return "town start"
        if before and self.words[len(before) - 1] in _SAINTS:
            return "given"
        if own and own.towns and written in source.towns.likelihoods:
            return "town"
        if past_street:
            is_region = written in source.regions.likelihoods and written not in source.towns.likelihoods
            return "region" if is_region else "town"
        follows_name = before[-1:] == ["street"] or self._locale == "es_MX"
        if follows_name and written in source.kinds.likelihoods:
            return "kind"
        is_hyphenated = self._text.startswith("-", self._tokens[len(before)].end())  # Clara-Zetkin-Straße
        return "given" if is_hyphenated and written in lexicon(self._locale).given_likelihoods else "street"

    def propose(self, attempt: Attempt) -> str | None:
        answered = Address(attempt.answer)._names() if attempt.answer else self._region_and_town(attempt)
        return " ".join(
            [self._word(at, attempt, answered.pop(role, "")) for at, role in enumerate(self._roles)]
        )

    def _region_and_town(self, attempt: Attempt) -> dict[_Role, str]:
        """Two that belong together, if its pack lists any."""
        own = lang.locales().get(self._locale)
        if (
            not (own and own.regions and "region" in self._roles)
            or attempt.number >= _ATTEMPTS_AT_A_REAL_PLACE
        ):
            return {}
        region = attempt.rng.pick(list(own.regions))
        return {"region": region, "town": attempt.rng.pick(own.regions[region])}

    def _word(self, place: int, attempt: Attempt, answered: str) -> str:
        word, role, rng = self.words[place], self._roles[place], attempt.rng
        extra = max(attempt.number - _ATTEMPTS_AT_FULL_SHAPE, 0) // 4  # "Apt 4" has few like it
        if role == "form":
            return STREET_WORDS.get(word, word)
        if role == "number":
            digits = word.rstrip("stndrh")
            # A postcode's first digit tells its region.
            first = rng.pick(_FIRST_DIGITS if len(digits) < 4 else "123456789".replace(digits[0], ""))
            number = first + rng.digits(len(digits) - 1 + extra)
            return number if digits == word else number + ordinal_ending(int(number))
        if role == "letters":
            letters = scramble(word + word[-1] * extra, rng)
            return letters.upper() if len(word) <= 2 else letters
        if role in ("direction", "town start") and not extra:
            others = DIRECTIONS if role == "direction" else lang.locales()[self._locale].town_starts
            return rng.pick([other for other in others if other.lower() != word])
        if role == "given":
            gender = _SAINTS.get(self.words[place - 1]) or rng.pick("fm")
            return lexicon(self._locale).given[gender].draw(rng, len(word), attempt.number)
        source = places(self._locale)
        if role == "region code":
            return rng.pick(source.region_codes)
        words = {"town": source.towns, "kind": source.kinds, "region": source.regions}.get(
            role, source.streets
        )
        if real := source.by_mark.get(word[-1]):  # a ward for a ward, a county for a county
            words = real
        stem = self._stem(word) if role != "region" else word
        return (answered or words.draw(rng, len(stem), attempt.number)) + word[len(stem) :]

    def _names(self) -> dict[_Role, str]:
        """The first street and town."""
        named = zip(reversed(self._roles), reversed(self._tokens), strict=True)
        return {role: self._stem(token[0]) for role, token in named if role in ("street", "town")}

    def leaks_original(self, surrogate: str) -> bool:
        old, new = [], []
        for word, other, role in zip(self.words, surrogate.split(" "), self._roles, strict=True):
            if role != "form" and word == other.casefold():
                return True
            if role not in ("form", "direction") and len(word) > (2 if word.isascii() else 1):
                old.append(self._stem(word))
                new.append(self._stem(other))
        return overlaps(old, new, 2 if self._locale in ("ja_JP", "zh_CN") else 4)

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        words = [
            token[0] if word in STREET_WORDS or word == new else in_case_of(token[0], new)
            for token, word, new in zip(self._tokens, self.words, surrogate.split(" "), strict=True)
        ]
        return splice(self._text, [token.span() for token in self._tokens], words)

    def bucket(self) -> Bucket | None:
        return (
            Bucket(pii.ADDRESS, self._locale, "street")
            if self._locale in MODEL_LOCALES and self._names()
            else None
        )

    def reads_as_real(self) -> bool:
        names = self._names()
        if len(set(names.values())) != 2:
            return False
        if _UNSPACED.match(names["town"]):  # any characters can name a street, so the town must be known
            return names["town"] in places(self._locale).towns.likelihoods
        source = places(self._locale)
        return all(
            name.lower() in source.towns.likelihoods
            or name.lower() in source.streets.likelihoods
            or lexicon(self._locale).could_spell(name)
            for name in names.values()
        )

    def _stem(self, word: str) -> str:
        """川崎 of 川崎市, and Kerk of Kerkstraat."""
        if len(word) > 2 and word[-1] in PLACE_MARKS:
            return word[:-1]
        own = lang.locales().get(self._locale)
        for ending in own.street_endings if own else ():
            if word[1:].endswith(ending):
                return word.removesuffix(ending)
        return word
