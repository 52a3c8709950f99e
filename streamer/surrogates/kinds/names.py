"""People's names. Each word gets a word of the same role, gender, locale and script."""

import math
import re
from collections.abc import Sequence
from itertools import count
from string import ascii_uppercase
from typing import Literal, NamedTuple

from streamer import lang, pii
from streamer.caches import cached_property
from streamer.spans import Mention
from streamer.surrogates import locales
from streamer.surrogates.identity.names import ParsedName, split_names
from streamer.surrogates.identity.spelling import CJK, LETTER
from streamer.surrogates.identity.words import PARTICLES, TITLES_AFTER, TITLES_BEFORE
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.lexicon import lexicon, patronymics
from streamer.surrogates.overlap import overlaps
from streamer.surrogates.scripts import scramble, script_of
from streamer.surrogates.value import Attempt, Bucket, Piece, Value
from streamer.surrogates.writing import in_case_of, in_script_of, romanized, splice, with_spaces_of
from streamer.text import fold

_Role = Literal["given", "family", "patronymic", "initial", "kept", "other"]
Places = list[int | None]  # of a part's words in the full name; None for one that stays

_HAS_LETTER = re.compile(LETTER)
_SPELLED_OUT = re.compile(rf"(?!.*{CJK})[^\W\d_](?:(?:-[^\W\d_]){{2,}}|(?:[ ,.-]{{1,3}}[^\W\d_]){{3,}})\.?")
_WORD = re.compile(f"{LETTER}+")
_is_syllable = re.compile("[^aeiouy]{0,3}[aeiouy]{1,3}[^aeiouy]{0,2}").fullmatch
# The canonical form leaves these out, though they are also syllables of Chinese, Korean and Vietnamese names.
_ALSO_SYLLABLES = {*PARTICLES, "ji"} - {"and", "und"}
_INITIALS = "ABCDEFGHJKLMNPRSTW"
_ATTEMPTS_WITH_KNOWN_WORDS = 4
_ATTEMPTS_WITH_INITIALS = 12


def read_names(text: str, mention: Mention) -> list[Piece] | None:
    if not _HAS_LETTER.search(text):
        return None
    if _SPELLED_OUT.fullmatch(text):
        return [SpelledName(text, mention.context)]
    before = mention.word_before
    is_verb = before.islower() and before in TITLES_BEFORE and text[0].isupper()  # "I miss Anna"
    title = before.lower() if before.lower() in lang.titles("before") and not is_verb else ""
    return [
        Name(part, mention.context, "" if place else title) if is_name else part
        for place, (part, is_name) in enumerate(split_names(text))
    ]


class _Slot(NamedTuple):
    word: str
    role: _Role
    locale: str


class Name(ParsedName, Value):
    def __init__(self, text: str, context: str = "", title: str = "") -> None:
        super().__init__(text)
        self._context = context
        self._kept = self._kept_places()
        self._titles += [word for word in (title, *(self._written[place] for place in self._kept)) if word]
        genders = [
            lang.titles(place).get(each) for each in self._titles for place in ("attached", "before", "after")
        ]
        self.titled_gender = next((gender for gender in reversed(genders) if gender in ("f", "m")), "")

    def _kept_places(self) -> list[int]:
        """Of the packs' titles and particles that the canonical form does not know, and so has not left out."""
        words = self._written
        if len(words) < 2 or self.unspaced or self._inverted:
            return []
        kept: list[int] = []
        for place, word in enumerate(words[:-1]):
            # Tuan is a title in one language, and a name in another.
            is_title = (
                place == len(kept) and word in lang.titles("before") and not locales.is_given_name(word)
            )
            if is_title or (word in lang.particles() and self._is_written_as_particle(place)):
                kept.append(place)
        last = words[-1]
        is_suffix = last in lang.legal_forms() or (last in lang.titles("after") and last not in TITLES_AFTER)
        return [*kept, len(words) - 1] if is_suffix and len(kept) < len(words) - 1 else kept

    def _is_written_as_particle(self, place: int) -> bool:
        """Le and Du are names too, which only their case tells, or their place in a script without case."""
        word = self._found[place][0]
        if word.lower() == word.upper():
            return place > 0
        return word.islower() and not self._text.islower()

    @cached_property
    def _own_words(self) -> list[str]:
        return [word for place, word in enumerate(self.words) if place not in self._kept]

    @cached_property
    def words(self) -> list[str]:
        """In lower case, one for each word of the stored surrogate."""
        if not self.unspaced or len(self._written) > 1:
            return self._written
        name = self._written[0]
        cut = locales.family_length(name, self.locale)
        return [part for part in (name[:cut], name[cut:]) if part]

    @property
    def full_words(self) -> list[str]:
        return [word for word in self.words if len(word) > 1 or self.unspaced]

    def family_words(self) -> list[str]:
        return [slot.word for slot in self._slots if slot.role == "family"]

    @cached_property
    def locale(self) -> str:
        """Empty for a script that Faker has no names in."""
        script = script_of(max(self._written, key=len)[0])
        if self.unspaced and any(script_of(character) == "CJK" for character in self.canonical):
            return locales.han_locale(self.canonical, self._context)
        if script == "LATIN":
            return locales.latin_locale(self._own_words, " ".join([*self._titles, self._context]))
        return locales.BY_SCRIPT.get(script, "")

    @cached_property
    def gender(self) -> str:
        """`f` or `m` where it is evident."""
        if self.titled_gender:
            return self.titled_gender
        own = lang.locales().get(self.locale)
        for word, role, locale in self._slots[:: -1 if own and own.family_first else 1]:
            if role == "given":
                return lexicon(locale).gender_of(word) or _unlisted_gender(word, locale)
        return ""

    @cached_property
    def _slots(self) -> list[_Slot]:
        slots = []
        for place, word in enumerate(self.words):
            locale = self._locale_of(word)
            if place in self._kept:
                role: _Role = "kept"
            elif not locale:
                role = "other"
            elif len(word) == 1 and not self.unspaced:
                role = "initial"
            else:
                role = self._role(place - sum(kept < place for kept in self._kept), word, locale)
            slots.append(_Slot(word, role, locale))
        return slots

    def _locale_of(self, word: str) -> str:
        """The name's own, unless this word is in another script."""
        script = script_of(word[0])
        if script == "CJK" or (script == "HIRAGANA" and self.locale == "ja_JP"):
            return self.locale
        if script == "LATIN":
            return "en_US" if self.locale in ("", *locales.BY_SCRIPT.values()) else self.locale
        return locales.BY_SCRIPT.get(script, "")

    def _role(self, place: int, word: str, locale: str) -> _Role:
        words, own = self._own_words, lang.locales().get(locale)
        length = len(words)
        if length > 2 and place and own and own.patronymics and re.search(own.patronymics, word):
            return "patronymic"
        if length > 1 and (self.unspaced or locales.is_family_first(locale)):
            return "given" if place else "family"
        names = lexicon(locale)
        as_given, as_family = names.given_likelihoods.get(word), names.family_likelihoods.get(word)
        if length == 1:
            if self._titles and not self.unspaced and len(self._written) - 1 not in self._kept:
                return "family"
            if as_given and as_family:
                return "given" if as_given > as_family else "family"
            return "family" if as_family or (locale == "ja_JP" and not as_given) else "given"
        if length == 2 and self._is_hyphenated():  # Jean-Pierre, Lloyd-Webber
            is_given = all(each in names.given_likelihoods for each in words)
            first_as_family = names.family_likelihoods.get(words[0], -math.inf)
            return "given" if is_given and names.given_likelihoods[words[0]] > first_as_family else "family"
        if place == 0:
            last_is_given = words[-1] not in names.family_likelihoods
            return "family" if as_family and not as_given and last_is_given else "given"
        if place < length - 1:
            return "given" if as_given or not (as_family or locale == "es_MX") else "family"
        first_is_family = words[0] not in names.given_likelihoods
        return "given" if as_given and not as_family and first_is_family else "family"

    def _is_hyphenated(self) -> bool:
        return self._text[self._found[-2].end() : self._found[-1].start()] == "-"

    def propose(self, attempt: Attempt) -> str | None:
        rng, tries = attempt.rng, attempt.number
        gender = self.gender or rng.pick("fm")
        follow = attempt.follow if tries < _ATTEMPTS_WITH_KNOWN_WORDS else None
        answered = (
            dict(zip(self._roles_of_answer(), attempt.answer.split(), strict=True)) if attempt.answer else {}
        )
        words = []
        for word, role, locale in self._slots:
            if role == "kept":
                words.append(word)
            elif follow and (followed := follow(fold(word))):
                words.append(followed[0][: 1 if role == "initial" else None])
            elif role in answered:
                words.append(answered.pop(role))
            elif role == "other" or (role == "initial" and tries < _ATTEMPTS_WITH_INITIALS):
                new = rng.pick(_INITIALS) if word.upper() in ascii_uppercase else scramble(word, rng)
                words.append(new + scramble(word[-1] * (tries // _ATTEMPTS_WITH_INITIALS * 3), rng))
            elif role == "patronymic":
                words.append(patronymics(locale, gender).draw(rng, len(word), tries))
            else:
                names = lexicon(locale)
                source = names.family if role == "family" else names.given
                words.append(source[gender].draw(rng, len(word), tries))
        return " ".join(words)

    def from_formers(self, surrogates: Sequence[str]) -> str | None:
        """Those of its given name and its family name, if they were seen apart."""
        joined = " ".join(surrogates)
        return joined if joined.count(" ") + 1 == len(self.words) else None

    def leaks_original(self, surrogate: str) -> bool:
        if self.locale == "zh_CN" and overlaps(map(romanized, self.words), map(romanized, surrogate.split())):
            return True  # 汪 for 王 is still wang in an e-mail address
        # One Han character is a whole word; one kana or Hangul syllable is only a sound.
        run = 1 if self.locale in locales.HAN_LOCALES else 2 if self.unspaced else 4
        return overlaps(
            self._own_words,
            [new for place, new in enumerate(surrogate.split()) if place not in self._kept],
            run,
        )

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        words = surrogate.split(" ")
        if len(words) != len(self._found):  # 山田太郎 and 山田 太郎 are one entity
            start, end = self._found[0].start(), self._found[-1].end()
            spaced = with_spaces_of(self._text[start:end], "".join(words))
            return self._text[:start] + spaced + self._text[end:]
        if self._inverted:
            words = words[-1:] + words[:-1]
        pairs = zip(self._found, words, strict=True)
        cased = [old[0] if old[0].lower() == new else in_case_of(old[0], new) for old, new in pairs]
        new_words = dict(zip((word.span() for word in self._found), cased, strict=True))
        for old in self._syllables_left_out():
            names = lexicon(self.locale or "en_US").given[self.gender or "f"]
            drawn = (names.draw(rng, len(old[0]), attempt // 4) for attempt in count())
            new = next(each for each in drawn if not overlaps([old[0], *self.words], [each]))
            new_words[old.span()] = in_case_of(old[0], new)
        places = sorted(new_words)
        return splice(self._text, places, map(new_words.__getitem__, places))

    def _syllables_left_out(self) -> list[re.Match[str]]:
        """The Da of Li Da Wei. Among words of one syllable it is a name, unless it alone is in lower case."""
        if not all(map(_is_syllable, map(fold, self._written))):
            return []
        return [
            word
            for word in _WORD.finditer(self._text, self._found[0].end())
            if word[0].lower() in _ALSO_SYLLABLES
            and word[0].islower() == self._text.islower()
            and all(word.start() >= own.end() or word.end() <= own.start() for own in self._found)
        ]

    def write_as_part(self, places: Places, full_surrogate: str, rng: KeyedRandom) -> str:
        """For the "Ms. Lee" or "A. Lee" of a person whose full name has those words in these places."""
        words = full_surrogate.split(" ")
        chosen = []
        for old, place in zip([self.canonical] if self.unspaced else self.words, places, strict=True):
            new = old if place is None else in_script_of(old, words[min(place, len(words) - 1)])
            chosen.append(new[0] if len(old) == 1 and not self.unspaced else new)
        return self.write(" ".join(chosen), rng)

    def bucket(self) -> Bucket | None:
        usable = all(slot.locale == self.locale for slot in self._slots) and any(
            slot.role != "initial" for slot in self._slots
        )
        return (
            Bucket(pii.PERSON, self.locale, self.gender or "any")
            if usable and self.locale in locales.MODEL_LOCALES
            else None
        )

    def reads_as_real(self) -> bool:
        if len(self._written) != 2 or len(set(self._written)) != 2:
            return False
        names, word = lexicon(self.locale), dict(zip(self._roles_of_answer(), self._written, strict=True))
        if self.unspaced:
            known = names.family_likelihoods
            return word["family"] in known and (
                word["given"] in names.given_likelihoods or word["given"] not in known
            )
        listed = word["given"] in names.given_likelihoods or word["family"] in names.family_likelihoods
        return listed and all(names.could_spell(part) for part in self._written)

    def _roles_of_answer(self) -> tuple[str, str]:
        return ("family", "given") if locales.is_family_first(self.locale) else ("given", "family")


class SpelledName(Name):
    """P-R-Z-Y-B-Y-L-S-K-I, which becomes the letters of another name."""

    unique = False  # that name's own entity may have the same letters

    @cached_property
    def joined(self) -> Name:
        return Name("".join(self._written), self._context)

    def propose(self, attempt: Attempt) -> str | None:
        name = self.joined.propose(attempt)
        return name and " ".join(name)

    def leaks_original(self, surrogate: str) -> bool:
        return self.joined.leaks_original(surrogate.replace(" ", ""))

    def write(self, surrogate: str, rng: KeyedRandom) -> str:
        first, second, *_, last = self._found
        letters = surrogate.split(" ")
        cased = [in_case_of((second if place else first)[0], new) for place, new in enumerate(letters)]
        return self._text[first.end() : second.start()].join(cased) + self._text[last.end() :]

    def bucket(self) -> Bucket | None:
        return None


def _unlisted_gender(word: str, locale: str) -> str:
    own = lang.locales().get(locale)
    if not own or (locale not in locales.HAN_LOCALES and word in lexicon(locale).given_likelihoods):
        return ""  # listed for both genders
    by_ending = (gender for gender, endings in own.name_endings.items() if word[-1] in endings)
    return locales.gender_elsewhere(word) or next(by_ending, "")
