"""Judges a name's locale from its script, its words and the text around it."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from streamer import lang
from streamer.surrogates.lexicon import lexicon
from streamer.surrogates.scripts import encodable, script_of
from streamer.text import KANA, lower

_LOCALES = lang.locales()

BY_SCRIPT = {
    # Scripts that Faker has names in, though their languages have no pack.
    "ARMENIAN": "hy_AM",
    "BENGALI": "bn_BD",
    "GEORGIAN": "ka_GE",
    "GREEK": "el_GR",
    "GUJARATI": "gu_IN",
    "HEBREW": "he_IL",
    "ORIYA": "or_IN",
    "SINHALA": "si_LK",
    "TAMIL": "ta_IN",
    "THAI": "th_TH",
    **{own.script: name for name, own in _LOCALES.items() if own.script not in ("LATIN", "CJK")},
}
BY_DOMAIN = {domain: name for name, own in _LOCALES.items() for domain in own.domains}
HAN_LOCALES = tuple(name for name, own in _LOCALES.items() if own.script == "CJK")
UNSPACED_LOCALES = (*HAN_LOCALES, "ko_KR")
# The locales that the language model is asked to write.
MODEL_LOCALES = {name: own.model for name, own in _LOCALES.items() if own.model}

# All scores are natural logs of odds.
_PRIORS = {name: own.prior for name, own in _LOCALES.items() if own.script == "LATIN"}
_UNLISTED = -14.0
_OTHER_ROLE = -3.0
_SPELLING = 3.0
_MOST_MISFIT = 2.0  # a short list has seen few spellings, so its dislike says little
_OWN_CHARACTERS = 5.0
_SURROUNDINGS = 3.0
_CLUE = 5.0
_LETTER_CLUE = 0.7  # of a word's weight, since a foreign name in the text has such letters too
_MOST_CLUES = 4

# Without the romanised forms of other scripts, whose lists are too short to show how their names are spelled.
LATIN_LOCALES = tuple(name for name in _PRIORS if not name.endswith("_Latn"))
_CLUES = {name: re.compile(own.clues) for name, own in _LOCALES.items() if own.clues}
_KANA = re.compile(f"[{KANA}](?<!ー)")


def latin_locale(words: Sequence[str], context: str) -> str:
    """Naive Bayes over the locales' lists. `words` are in lower case, the given name first."""
    return _likeliest(tuple(words), *_language(context))


@lru_cache(maxsize=8192)
def _likeliest(words: tuple[str, ...], near: str | None, clues: float) -> str:
    last = len(words) - 1
    each = [
        _word_scores(word, place == 0 and last > 0, place == last > 0) for place, word in enumerate(words)
    ]
    scores: dict[str, float] = dict(
        zip(_PRIORS, map(sum, zip(_PRIORS.values(), *each, strict=True)), strict=True)
    )
    if near:
        scores[near] += _CLUE * min(clues, _MOST_CLUES)
    return max(scores, key=scores.__getitem__)


@lru_cache(maxsize=8192)
def _word_scores(word: str, is_first: bool, is_last: bool) -> list[float]:
    """For each locale of `_PRIORS`: by its lists, or by its spelling if no locale lists the word."""
    scores = []
    for locale in _PRIORS:
        names = lexicon(locale)
        as_given, as_family = names.given_likelihoods.get(word), names.family_likelihoods.get(word)
        if as_given is None and as_family is None:
            scores.append(_UNLISTED)
            continue
        like_given, like_family = (
            (is_last, is_first) if _LOCALES[locale].family_first else (is_first, is_last)
        )
        scores.append(
            max(
                (as_given or _UNLISTED) + _OTHER_ROLE * like_family,
                (as_family or _UNLISTED) + _OTHER_ROLE * like_given,
            )
        )
    if len(word) > 2 and set(scores) == {_UNLISTED}:
        fits = {locale: lexicon(locale).spelling_score(word) for locale in LATIN_LOCALES}
        worst = max(fits.values()) - _MOST_MISFIT
        scores = [_UNLISTED + _SPELLING * max(fits.get(locale, fits["en_US"]), worst) for locale in _PRIORS]
    if word.isascii():
        return scores
    letters = [locale in _CLUES and bool(_CLUES[locale].search(word)) for locale in _PRIORS]
    return [score + _SURROUNDINGS * is_own for score, is_own in zip(scores, letters, strict=True)]


def is_family_first(locale: str) -> bool:
    return locale in UNSPACED_LOCALES or (locale in _LOCALES and _LOCALES[locale].family_first)


def is_given_name(word: str) -> bool:
    return word in _given_names()


@cache
def _given_names() -> frozenset[str]:
    return frozenset[str]().union(*(lexicon(locale).given_likelihoods for locale in LATIN_LOCALES))


def gender_elsewhere(word: str) -> str:
    """For a given name that its own locale does not list, such as Laura in Turkish text."""
    listing = LATIN_LOCALES if is_given_name(word) else ()
    return next(filter(None, (lexicon(locale).gender_of(word) for locale in listing)), "")


def locale_around(context: str) -> str | None:
    return _language(context)[0]


def _language(context: str) -> tuple[str | None, float]:
    """The locale with the most clues in the text, and by how many it leads English. None if there are none."""
    # By spaces alone, so that no part of a path, a host or a name=value counts.
    words = _common_words().keys() & context.replace(",", " ").replace(". ", " ").split()
    clues, is_plain = _word_clues(frozenset(words)), context.isascii()
    # The patterns are slow, and in plain ASCII they only add to what words have shown.
    tried = (
        [name for name in clues if clues[name] > clues["en_US"] and name in _CLUES] if is_plain else _CLUES
    )
    clues = clues | {
        name: clues.get(name, 0) + len(_CLUES[name].findall(lower(context))) * _LETTER_CLUE for name in tried
    }
    indian = clues.pop("en_IN", 0)  # its text is English too
    best = max(clues, key=clues.__getitem__)
    if indian and (best == "en_US" or indian > clues[best]):
        return "en_IN", min(indian, 2)
    return (best if clues[best] else None), clues[best] - clues["en_US"]


@lru_cache(maxsize=1024)
def _word_clues(words: frozenset[str]) -> dict[str, float]:
    clues = {"en_US": 0.0}
    for word in sorted(words):
        for locale in (shown := _common_words()[word]):
            clues[locale] = clues.get(locale, 0) + len(shown) ** -0.5
    return clues


@cache
def _common_words() -> dict[str, list[str]]:
    """Each with the locales that it shows. It may start a sentence, unless it is then a name: Dan, Ben."""
    shown: dict[str, list[str]] = {}
    for locale, own in _LOCALES.items():
        for word in own.common_words:
            is_name = word in lexicon("en_US").given_likelihoods
            for form in {word} if is_name else {word, word.title(), word.upper() if len(word) > 2 else word}:
                shown.setdefault(form, []).append(locale)
    return shown


def han_locale_by_characters(text: str) -> str | None:
    """ja_JP or zh_CN, if some character belongs to one of the two alone."""
    if _KANA.search(text) or "々" in text:
        return "ja_JP"
    han = "".join([character for character in text if script_of(character) == "CJK"])
    japanese, chinese = encodable(han, "cp932"), encodable(han, "gb2312")
    return None if japanese == chinese else "ja_JP" if japanese else "zh_CN"


def han_locale(name: str, context: str) -> str:
    """For a name in Han characters, written without spaces."""
    by_characters = han_locale_by_characters(name)
    if by_characters == "zh_CN" or _KANA.search(name):
        return by_characters or "ja_JP"
    japanese, chinese = _fit(name, "ja_JP"), _fit(name, "zh_CN")
    if by_characters:
        japanese += _OWN_CHARACTERS
    # Traditional Chinese shares most of its characters with Japanese.
    if not encodable(name, "gb2312") and _fit(name, "zh_TW") > japanese and not _KANA.search(context):
        return "zh_TW"
    if abs(japanese - chinese) < 2 * _SURROUNDINGS and (near := han_locale_by_characters(context)):
        return near
    return "ja_JP" if japanese > chinese or (japanese == chinese and len(name) > 3) else "zh_CN"


def family_length(name: str, locale: str) -> int:
    """How many characters of an unspaced name are its family name: none, some or all."""
    if locale not in UNSPACED_LOCALES:
        return 0
    kana = _KANA.search(name, 2 if name[1:2] in "ノケ" else 0)
    return max(cut for cut in _cuts(name, locale) if not kana or cut[1] <= kana.start())[1]


def _fit(name: str, locale: str) -> float:
    return max(_cuts(name, locale))[0]


def _cuts(name: str, locale: str) -> list[tuple[float, int]]:
    names = lexicon(locale)
    usual = 2 if locale == "ja_JP" else 1
    cuts = []
    for cut in range(min(len(name), 3) + 1):
        family, given = name[:cut], name[cut:]
        score = 0.0 if cut == usual else -0.5
        if not (family and given):  # a name with one part is the less usual
            score -= 4.0
        if given:
            score += names.given_likelihoods.get(given) or _unlisted(given, names.given_characters)
            score += _UNLISTED * (len(given) > (3 if locale == "ja_JP" else 2))
        if family:
            # Japan has many thousands of family names; the others' lists are nearly complete.
            characters = names.family_characters if locale == "ja_JP" else frozenset()
            score += names.family_likelihoods.get(family) or _unlisted(family, characters)
        cuts.append((score, cut))
    return cuts


def _unlisted(part: str, usual_characters: frozenset[str]) -> float:
    return -4.0 - sum(4.0 if character in usual_characters else 9.0 for character in part)
