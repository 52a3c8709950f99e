"""Judges a name's locale from its script, its words and the text around it."""

import re
from collections.abc import Sequence

from streamer.surrogates.lexicon import lexicon
from streamer.surrogates.scripts import encodable, script_of

BY_SCRIPT = {
    "ARABIC": "ar_AA",
    "ARMENIAN": "hy_AM",
    "BENGALI": "bn_BD",
    "CYRILLIC": "ru_RU",
    "DEVANAGARI": "hi_IN",
    "GEORGIAN": "ka_GE",
    "GREEK": "el_GR",
    "GUJARATI": "gu_IN",
    "HANGUL": "ko_KR",
    "HEBREW": "he_IL",
    "HIRAGANA": "ja_Hira",
    "KATAKANA": "ja_Kana",
    "ORIYA": "or_IN",
    "SINHALA": "si_LK",
    "TAMIL": "ta_IN",
    "THAI": "th_TH",
}

LATIN_LOCALES = ("en_US", "en_IN", "de_DE", "es_MX")
HAN_LOCALES = ("ja_JP", "zh_CN", "zh_TW")
# The locales that the language model is asked to write.
MODEL_LOCALES = (*LATIN_LOCALES, "ja_JP", "zh_CN")

# All scores are natural logs of odds.
_PRIORS = {"en_US": 1.0, "en_IN": 0.0, "de_DE": 0.0, "es_MX": 0.0, "ja_Latn": -1.5, "zh_Latn": -1.5}
_UNLISTED = -14.0
_OTHER_ROLE = -3.0
_SPELLING = 3.0
_OWN_CHARACTERS = 5.0
_SURROUNDINGS = 3.0

_CLUES = {
    "de_DE": re.compile(
        r"[äöüß]|\b(?:der|und|ist|nicht|ich|mit|für|das|ein|eine|mein|bitte|herrn?|frau|von|geehrter?)\b"
    ),
    "es_MX": re.compile(
        r"[ñ¿¡]|\b(?:el|que|por|para|con|una|soy|nombre|llamo|hola|gracias|sra|srta|señora?|lic|del)\b"
    ),
    "en_IN": re.compile(r"[\u0900-\u097f₹]|\+91|\b(?:shri|smt|aadhaar|ifsc|upi|inr|rs|ji|nagar|india)\b"),
}
_KANA = re.compile("[ぁ-ゖァ-ヺ]")


def latin_locale(words: Sequence[str], context: str) -> str:
    """Naive Bayes over the locales' lists. `words` are in lower case, the given name first."""
    scores, listed = dict(_PRIORS), set()
    for locale in scores:
        names = lexicon(locale)
        given, family = names.given_likelihoods, names.family_likelihoods
        for place, word in enumerate(words):
            if word not in given and word not in family:
                scores[locale] += _UNLISTED
                continue
            listed.add(word)
            as_given, as_family = given.get(word, _UNLISTED), family.get(word, _UNLISTED)
            if place == 0 and len(words) > 1:
                as_family += _OTHER_ROLE
            elif place == len(words) - 1 and place:
                as_given += _OTHER_ROLE
            scores[locale] += max(as_given, as_family)
    for word in words:
        if len(word) > 2 and word not in listed:
            fits = {locale: lexicon(locale).spelling_score(word) for locale in LATIN_LOCALES}
            for locale in scores:
                scores[locale] += _SPELLING * fits.get(locale, fits["en_US"])
    second, first = sorted(scores.values())[-2:]
    if first - second < _SURROUNDINGS and (near := locale_around(context)):
        scores[near] += _SURROUNDINGS
    return max(scores, key=scores.__getitem__)


def is_given_name(word: str) -> bool:
    return any(word in lexicon(locale).given_likelihoods for locale in LATIN_LOCALES)


def locale_around(context: str) -> str | None:
    lower = context.lower()
    counts = {locale: len(pattern.findall(lower)) for locale, pattern in _CLUES.items()}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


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
    if locale not in (*HAN_LOCALES, "ko_KR"):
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
