"""The detector's tokenizer, run by tiktoken from the vocabulary published with the model."""

import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import tiktoken
from numpy.typing import NDArray

from streamer.detect.tagger.question import Question


def write_vocabulary(tokenizer_json: Path, folder: Path) -> None:
    published = json.loads(tokenizer_json.read_bytes())
    # The file spells each byte as a printable character: itself if it has one, or else one past 255.
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    to_byte = dict(enumerate(sorted(set(range(256)) - set(printable)), 256))
    vocabulary = published["model"]["vocab"]
    first_special = min(token["id"] for token in published["added_tokens"])
    tokens = [
        token.translate(to_byte).encode("latin-1")
        for token in sorted(vocabulary, key=vocabulary.get)[:first_special]
    ]
    np.savez(
        folder / "vocabulary.npz",
        pattern=published["pre_tokenizer"]["pretokenizers"][0]["pattern"]["Regex"],
        joined=np.frombuffer(b"".join(tokens), np.uint8),
        edges=np.cumsum([0, *map(len, tokens)]),
    )


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        stored = np.load(folder / "vocabulary.npz")
        joined, edges = stored["joined"], stored["edges"]
        raw = joined.tobytes()
        ranks = {raw[start:end]: rank for rank, (start, end) in enumerate(pairwise(edges.tolist()))}
        self._encoding = tiktoken.Encoding(
            "privacy-filter", pat_str=str(stored["pattern"]), mergeable_ranks=ranks, special_tokens={}
        )
        begins_character = (joined & 0xC0) != 0x80
        self._characters = np.add.reduceat(begins_character.astype(np.int64), edges[:-1])
        self._begins_inside = ~begins_character[edges[:-1]]
        is_letter = (joined | 0x20) - ord("a") < 26
        self.has_letter = np.logical_or.reduceat(is_letter | (joined > 0x7F), edges[:-1])
        self.capitals = np.add.reduceat((joined - ord("A") < 26).astype(np.int8), edges[:-1])
        self.is_ascii = ~np.logical_or.reduceat(joined > 0x7F, edges[:-1])
        self.is_unspaced = (
            joined[edges[:-1] + (joined[edges[:-1]] == ord(" ")) * (np.diff(edges) > 1)] >= 0xE3
        )
        self.is_unspaced |= self._begins_inside  # the rest of a rare Japanese or Chinese character
        self.has_digit = np.logical_or.reduceat(joined - ord("0") < 10, edges[:-1])
        self._begins_with_letter, self._ends_with_letter = is_letter[edges[:-1]], is_letter[edges[1:] - 1]

    def encode(self, text: str) -> NDArray[np.int64]:
        return np.array(self._encoding.encode_ordinary(text), np.int64)

    def encode_question(self, question: Question) -> tuple[NDArray[np.int64], int]:
        """The ids, and how many of them are lead-in. A space goes before the text, as before any other word."""
        lead = self._encoding.encode_ordinary(question.lead_in) if question.lead_in else []
        return np.array(lead + self._encoding.encode_ordinary(" " + question.text), np.int64), len(lead)

    def begins_word(self, ids: NDArray[np.int64]) -> NDArray[np.bool_]:
        """False for a token that goes on with the Latin letters of the one before."""
        goes_on = self._begins_with_letter[ids[1:]] & self._ends_with_letter[ids[:-1]]
        return np.concatenate([[True], ~goes_on])

    def vocabulary(self, size: int) -> list[str]:
        """The most frequent tokens, most frequent first."""
        return [self._encoding.decode([token]) for token in range(size)]

    def offsets(self, ids: NDArray[np.int64]) -> tuple[Sequence[int], Sequence[int]]:
        """Where each token starts and ends, in characters. Tokens that split a character share it."""
        characters = self._characters[ids]
        ends = np.cumsum(characters)
        return (ends - characters - self._begins_inside[ids]).tolist(), ends.tolist()
