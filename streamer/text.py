"""What a letter, a word and a plain spelling are, in any script."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# Character ranges, to stand inside the brackets of a pattern for `re` or RE2.
HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\U00020000-\U0003134f"
KANA = "\u3041-\u3096\u309d\u309e\u30a1-\u30fa\u30fc-\u30fe"
HANGUL = "\uac00-\ud7a3"
# Scripts in which words touch: those three, and Thai, Lao, Myanmar and Khmer.
UNSPACED = f"{HAN}{KANA}{HANGUL}\u0e01-\u0eff\u1000-\u109f\u1780-\u17d3"
# Latin, Greek, Cyrillic, Armenian, Hebrew, Arabic and the Indic scripts, with their marks. RE2's \b knows ASCII
# alone, and its \pL makes a program too large.
SPACED = "A-Za-zÀ-ÖØ-öø-ɏ\u0300-\u0586\u05d0-\u05ea\u0620-\u065f\u066e-\u06d3\u0900-\u0963\u0971-\u0dffḀ-ỿ"

is_unspaced = re.compile(f"[{UNSPACED}]").match  # of a text's first character

_ACCENTS = re.compile("[\u0300-\u036f]")
_is_without_accents = re.compile(f"[{HAN}{KANA}{HANGUL}]+").fullmatch
_WITHOUT_STROKES = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ß": "ss"}
_SPELLED_OUT = str.maketrans(_WITHOUT_STROKES)
_NAME_WORD = re.compile(f"[0-9]+|[{UNSPACED}]+|[{SPACED}]+")
_ASCII_NAME_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_PLAIN_FORMS = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([0xA0, 0x2009, 0x202F, 0x3000], 0x20),
    **dict.fromkeys([0x2010, 0x2011, 0x2012, 0x2013, 0x2212], 0x2D),
    **{zero + digit: 0x30 + digit for zero in (0x660, 0x6F0, 0x966) for digit in range(10)},
}
_NOT_PLAIN = re.compile("[{}\ud800-\udfff]+".format("".join(map(chr, _PLAIN_FORMS))))
_PLAIN_FORMS |= dict.fromkeys(range(0xD800, 0xE000), 0xFFFD)
_ONES = bytes.maketrans(b"0123456789", b"1" * 10)
_HEX_AS_ZERO = bytes.maketrans(b"123456789abcdefABCDEF-", b"0" * 22)
_HEX_RUN = b"0" * 16
# A UUID or a hash, as a word of its own. Its letters stand apart, so it is no number with a prefix.
_HASH = re.compile(
    r"(?<![\w.-])(?:([0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12})"
    r"|(?=[0-9]*+[a-f]++[0-9]++[a-f])[0-9a-f]{16,128}+)(?![\w=-]|[.:]\S)"
).match
_ONE_UUID, _ONE_HASH = "1ab1111a-1a11-1a11-1a11-1a1111a1111a", "1ab1111a1" * 15
_LONG_VOWEL_AS_DASH = re.compile("ー(?<=[0-9].)(?=[0-9])")


def is_mark(character: str) -> bool:
    """Vowel signs and accents are not letters to Python, but are part of the word."""
    return character >= "\u0300" and unicodedata.category(character)[0] == "M" and character != "\ufe0f"


def is_word_edge(text: str, position: int) -> bool:
    """Whether a word may start or end here. In an unspaced script it may do so anywhere."""
    if position in (0, len(text)):
        return True
    before, after = text[position - 1], text[position]
    if is_mark(after):
        return False
    joined = (before.isalnum() or is_mark(before)) and after.isalnum()
    return not joined or bool(is_unspaced(before) or is_unspaced(after))


def plain_form(text: str) -> str:
    """ASCII for full-width forms, odd spaces and dashes, and other scripts' digits. Offsets hold."""
    if text.isascii():
        return text
    text = _NOT_PLAIN.sub(lambda run: run[0].translate(_PLAIN_FORMS), text)  # translating it all is slow
    return _LONG_VOWEL_AS_DASH.sub("-", text) if "ー" in text else text


def shape_of(text: str) -> str:
    """With every digit a `1`. Log lines repeat their shapes far more often than their text. Offsets hold."""
    return text.encode("utf-8", "replace").translate(_ONES).decode()  # many times quicker than str's own


def without_hashes(text: str) -> str:
    """With one constant in place of each hash or UUID, which would give every line a new shape. Offsets hold."""
    if len(text) < len(_HEX_RUN):
        return text
    zeros = text.encode("ascii", "replace").translate(_HEX_AS_ZERO)
    parts, position, at = [], 0, 0
    while (at := zeros.find(_HEX_RUN, at)) >= 0:
        if found := _HASH(text, at):
            parts += [text[position:at], _ONE_UUID if found[1] else _ONE_HASH[: found.end() - at]]
            position = found.end()
        at = max(position, at + len(_HEX_RUN))
    return "".join(parts) + text[position:] if parts else text


def lower(text: str) -> str:
    """Lower case in which offsets hold."""
    return text.replace("İ", "i").lower()  # the one letter whose lower case is longer


def fold(text: str) -> str:
    """Lower case without accents: how a name stands in an e-mail address or a column's heading."""
    return text.lower() if text.isascii() else _fold_accents(text)


@lru_cache(maxsize=4096)
def _fold_accents(text: str) -> str:
    if _is_without_accents(text):
        return text
    parts = unicodedata.normalize("NFD", text.casefold().translate(_SPELLED_OUT))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", parts))


def name_words(name: str) -> list[str]:
    """The folded words of a field's name: `billingZIP`, `billing_zip` and `Billing Zip` have the same."""
    if name.isascii():
        return [word.lower() for word in _ASCII_NAME_WORD.findall(name)]
    pairs = zip(f" {name}", name, strict=False)
    return _NAME_WORD.findall(fold("".join(f" {b}" if a.islower() and b.isupper() else b for a, b in pairs)))


def any_phrase(phrases: Iterable[str]) -> str:
    """A pattern, for `re` or RE2, of any of the phrases, longest first.

    A space stands for any way of joining two words, and `*` for any letters, such as a case ending.
    """
    escaped = [re.escape(phrase) for phrase in sorted(phrases, key=len, reverse=True)]
    return "(?:" + "|".join(escaped).replace(r"\ ", "[ _-]*").replace(r"\*", f"[{SPACED}]*") + ")"


def any_whole_phrase(phrases: Iterable[str]) -> str:
    """`any_phrase`, but not inside a longer word. RE2 cannot look around, so a match takes in its neighbours."""
    groups: dict[tuple[bool, bool], list[str]] = {}
    for phrase in phrases:
        groups.setdefault((not is_unspaced(phrase), not is_unspaced(phrase[-1])), []).append(phrase)
    branches = [
        f"(?:^|[^{SPACED}])" * starts + any_phrase(group) + f"(?:$|[^{SPACED}])" * ends
        for (starts, ends), group in groups.items()
    ]
    return f"(?:{'|'.join(branches)})"
