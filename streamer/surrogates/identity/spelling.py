"""Letters, words and plain spelling as canonical forms see them. Unlike `streamer.text`, these never change."""

import unicodedata

# Python's \w leaves out combining marks, which Indic and South-East Asian words are full of.
_MARKS = "".join(c for c in map(chr, range(0x300, 0x1E00)) if unicodedata.category(c)[0] == "M")
LETTER = rf"(?:[^\W\d_]|[{_MARKS}])"
LETTER_OR_DIGIT = rf"(?:[^\W_]|[{_MARKS}])"
# Han, kana and Hangul, in which the parts of a name or an address need no space between them.
# They have no case, and saying so makes a pattern that ignores case several times quicker to compile.
CJK = (
    r"(?-i:[\u3005\u3041-\u3096\u309d\u309e\u30a1-\u30fa\u30fc-\u30fe"
    r"\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\U00020000-\U0003134f])"
)
SPACED_WORD = rf"(?:(?!{CJK}){LETTER})+"


def normalized(text: str) -> str:
    """NFKC, with ASCII digits and without invisible characters."""
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text)
    table: dict[int, str] = {}
    for character in set(text):
        category = unicodedata.category(character)
        if category == "Nd":
            table[ord(character)] = str(int(character))
        elif category == "Cf":
            table[ord(character)] = ""
    return text.translate(table)


def without_spaces(text: str) -> str:
    return "".join(text.split())
