"""The one spelling of an entity that all its mentions share."""

from streamer.spans import Mention
from streamer.surrogates.reading import read


def canonical(type: str, text: str) -> str:
    """Equal for two texts that name one entity, such as `ANNA LEE` and `Lee, Anna`."""
    values = [piece.canonical for piece in read(Mention(type, text)) if not isinstance(piece, str)]
    return "\n".join(values) or text
