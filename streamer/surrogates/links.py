"""Which entities are erased together, because the surrogate of one would give the other's away."""

from collections.abc import Mapping

from streamer.surrogates.kinds.names import Name
from streamer.surrogates.value import Value
from streamer.surrogates.writing import romanized
from streamer.text import fold

Links = tuple[bytes, ...]


def links(value: Value, surrogate: str, lenders: Mapping[bytes, str]) -> tuple[Links, Links]:
    """`Entry.erased_with` and `Entry.erases`, given the surrogates of the entities that lent it words.

    One who only shares a family name is someone else, and is not among them.

    | The new entity | Its lender | Erased with the lender | Erases the lender |
    |---|---|---|---|
    | anna.lee@, Anna Lee | Anna Lee, Anna Maria Lee | yes | yes |
    | alee@ | Anna Lee | yes | no: it may be someone else's |
    | Anna Lee | Anna | no: there are other Annas | yes |
    """
    erased_with, erases = [], []
    for fingerprint, lent in lenders.items():
        words, own = fold(lent).split(), fold(surrogate)
        is_full_name = isinstance(value, Name) and len(value.full_words) > 1
        searched = own.split() if is_full_name else own.replace(" ", "")
        whole_words = [word for word in words if len(word) > 1 or not word.isascii()]
        shared = sum(word in searched or (romanized(word) or word) in searched for word in whole_words)
        if shared > 1 or not is_full_name:
            erased_with.append(fingerprint)
        if shared > 1 or shared == len(words):
            erases.append(fingerprint)
    return tuple(erased_with), tuple(erases)
