"""privacy-filter's tokenizer, run by tiktoken from the vocabulary published with the model."""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import tiktoken
from numpy.typing import NDArray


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
        # How many characters begin in each token, and whether it goes on with one that the token before began.
        self.characters = np.add.reduceat(begins_character.astype(np.int64), edges[:-1])
        self.begins_inside = ~begins_character[edges[:-1]]

    def encode(self, text: str) -> NDArray[np.int64]:
        return np.array(self._encoding.encode_ordinary(text), np.int64)
