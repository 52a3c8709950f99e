from collections.abc import Sequence
from pathlib import Path

from streamer.keys import Key
from streamer.metrics import Metrics
from streamer.spans import Mention
from streamer.surrogates.claims import Claimer, Miss, fingerprint_of, is_placeholder
from streamer.surrogates.dice import Dice
from streamer.surrogates.reading import read
from streamer.surrogates.settings import PoolSettings
from streamer.vault import Vault


class Surrogates:
    def __init__(
        self,
        key: Key,
        vault: Vault,
        *,
        metrics: Metrics,
        pool: PoolSettings | None = None,
        models: Path | None = None,
    ) -> None:
        self._key = key
        self._claimer = Claimer(key, vault, metrics)

    def assign(self, mentions: Sequence[Mention]) -> list[str]:
        out = []
        for mention in mentions:
            text = ""
            for piece in read(mention):
                if not isinstance(piece, str):
                    entity = fingerprint_of(piece, self._key)
                    held = self._claimer.from_faker([Miss(entity, mention.type, piece)])[entity]
                    piece = held if is_placeholder(held) else piece.write(held, Dice(entity))
                text += piece
            out.append(text)
        return out

    def close(self) -> None:
        pass
