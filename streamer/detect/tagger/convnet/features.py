"""Splits text into the tagger's tokens, mostly whole words, and describes each one. Training shares this."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from struct import Struct
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
import regex
from numpy.typing import NDArray

from streamer.detect.tagger.convnet.pieces import load_pieces
from streamer.detect.tagger.model import text_bounds
from streamer.detect.tagger.template import STAND_INS
from streamer.text import UNSPACED

# A token is described by four pieces of each of two spellings, by hashes of its shape and of its letters, and by its
# row in a far larger table, where few words collide.
PIECES, SHAPES, AFFIXES = 8, 7, 5
HASHES, WORDS = 60_000, 1 << 19
DILATIONS = (1, 2, 4, 8, 1)  # how far each layer looks: a token sees sixteen on either side
NO_PIECE = 1  # sentencepiece's `<s>`, which no text holds

_IS_UNSPACED = re.compile(rf" ?[{UNSPACED}]").match
_HAS_UNSPACED = re.compile(rf"[{UNSPACED}]").search
_HAS_OTHER_WORDS = re.compile(rf"[^\x00-\x7f{''.join(STAND_INS)}]").search
_TOKEN = regex.compile(
    rf"(?sV1) ?(?:[[\p{{L}}\p{{M}}\u200c\u200d]--[{UNSPACED}]]{{1,40}}|\d{{1,40}}|[{UNSPACED}]+|\[[A-Z_]{{2,20}}\]|.)"
)
_ASCII_TOKEN = re.compile(
    r"(?s) ?(?:[A-Za-z]{1,40}|[0-9]{1,40}|\[[A-Z_]{2,20}\]|.)"
)  # the same, twice as fast
_ROW = Struct(f"{PIECES + SHAPES + AFFIXES + 1}i")
_STEPS = np.outer(DILATIONS, [-1, 0, 1]).reshape(-1, 1)
_AFFIX_SEEDS = [crc32(f"{name} ".encode()) for name in ("word", "prefix", "suffix2", "suffix3", "suffix4")]
_SPACE = "▁"


class Tokenized(NamedTuple):
    tokens: list[str]  # each with the space before it, so that joined they are the text
    context: int  # how many of them are context
    origin: int  # the character at which the text starts
    has_capital: bool  # if not, a word's lack of one says nothing


class Featurizer:
    def __init__(self, folder: Path) -> None:
        self._pieces = load_pieces(folder)
        self._embeddings = np.asarray(np.load(folder / "embeddings.npy", mmap_mode="r"))
        self._encode = lru_cache(maxsize=8192)(
            self._pieces.encode
        )  # ` Port`, ` port` and `port` share theirs
        self._score: Callable[[int], float] = lru_cache(maxsize=8192)(self._pieces.get_score)
        self.is_common_word = lru_cache(maxsize=8192)(self._is_common_word)

    def tokenize(self, context: str, text: str) -> Tokenized:
        """A space goes before the text, as before any other word."""
        before = self.split(" " + context) if context else []
        origin = len(context) + bool(context) + 1
        return Tokenized(before + self.split(" " + text), len(before), origin, text != text.lower())

    def split(self, text: str) -> list[str]:
        if text.isascii() or not _HAS_OTHER_WORDS(text):
            return _ASCII_TOKEN.findall(text)
        tokens: list[str] = _TOKEN.findall(text)
        if not _HAS_UNSPACED(text):
            return tokens
        return [part for token in tokens for part in (self._cut(token) if _IS_UNSPACED(token) else (token,))]

    def _cut(self, run: str) -> list[str]:
        """Where no space parts the words, sentencepiece does."""
        letters = run.lstrip(" ")
        parts = [part for piece in self._pieces.encode_as_pieces(letters) if (part := piece.lstrip(_SPACE))]
        if "".join(parts) != letters:  # it has normalised them
            parts = list(letters)
        return [run[: -len(letters)] + parts[0], *parts[1:]]

    def word_inputs(self, descriptions: Iterable[bytes]) -> dict[str, NDArray[Any]]:
        """For the network that gives each token a vector, whatever stands around it."""
        rows = np.frombuffer(b"".join(descriptions), np.int32).reshape(-1, PIECES + SHAPES + AFFIXES + 1)
        pieces, slots = np.unique(rows[:, :PIECES], return_inverse=True)
        return {
            "embeddings": self._embeddings[pieces].astype(np.float32),
            "pieces": slots.reshape(-1, PIECES),
            "hashes": rows[:, PIECES:-1].astype(np.int64),
            "words": rows[:, -1].astype(np.int64),
        }

    def _is_common_word(self, word: str) -> bool:
        """One piece, which the base model's text had without a capital a quarter of the time or more."""
        small, capital = self._encode(word.lower()), self._encode(word.capitalize())
        return len(small) == 1 and self._log_probability(small) > self._log_probability(capital) - 1.1

    def _log_probability(self, pieces: list[int]) -> float:
        return sum(map(self._score, pieces))

    def describe(self, token: str) -> bytes:
        word = token.lstrip(" ") or token
        small = word.lower()
        if _IS_UNSPACED(word):  # the piece, and its characters
            first = self._find(word, token != word)
            second = [piece for character in word for piece in self._find(character, False)]
        else:  # both spellings, so that case is a hint and `anna` is still known for a name
            first, second = self._encode(small), self._encode(word.capitalize())
        rarity, capital = self._log_probability(first), self._log_probability(second)
        affixes = map(str.encode, (small, small[:3], small[-2:], small[-3:], small[-4:]))
        return _ROW.pack(
            *_four(first),
            *_four(second),
            _hash("case", _case(word), token != word),
            _hash("length", min(len(word), 20), word.isdigit()),
            _hash("script", _script(word[0]), word.isascii()),
            _hash("pieces", min(len(first), 5), min(len(second), 5)),
            _hash("capital", max(-8, min(8, round(capital - rarity))), word.islower()),
            _hash("rarity", min(25, round(-rarity / 2))),
            _hash("sign", "" if word[0].isalnum() else token),
            *[each % HASHES for each in map(crc32, affixes, _AFFIX_SEEDS)],
            crc32(small.encode()) % WORDS,
        )

    def _find(self, piece: str, after_space: bool) -> list[int]:
        spellings = (_SPACE + piece, piece) if after_space else (piece, _SPACE + piece)
        return [next(filter(None, map(self._pieces.piece_to_id, spellings)), 0)]  # 0 is the unknown piece


def context_inputs(texts: Sequence[Tokenized]) -> dict[str, NDArray[Any]]:
    """For the network that reads the tokens of the texts, laid end to end, among their neighbours."""
    lengths = [len(text.tokens) for text in texts]
    start, end = text_bounds(lengths)
    row = np.arange(len(start))
    seen = row + _STEPS
    seen[(seen < start) | (seen >= end)] = len(row)  # past its text a token sees a row of zeros
    stretches = [each for text in texts for each in (text.context, len(text.tokens) - text.context)]
    flags = [each for text in texts for each in (2 * text.has_capital + 1, 2 * text.has_capital)]
    return {
        "neighbours": np.ascontiguousarray(seen.reshape(len(DILATIONS), 3, -1).transpose(0, 2, 1)),
        "flags": np.array(flags).repeat(stretches),
    }


@lru_cache(maxsize=4096)
def _hash(*feature: object) -> int:
    return crc32(" ".join(map(str, feature)).encode()) % HASHES


@lru_cache(maxsize=4096)
def _script(character: str) -> str:
    return unicodedata.name(character, "").partition(" ")[0]


def _four(pieces: list[int]) -> tuple[int, int, int, int]:
    """The first, the last, and two from between them."""
    first, *middle = pieces or [NO_PIECE]
    last = middle.pop() if middle else first
    return first, last, middle[0] if middle else NO_PIECE, middle[-1] if middle[1:] else NO_PIECE


def _case(word: str) -> str:
    if word.islower() or word.isupper():
        return "small" if word.islower() else "initial" if len(word) == 1 else "capitals"
    if word.istitle():
        return "title"
    return "none" if word.lower() == word else f"mixed {word[0].isupper()}"
