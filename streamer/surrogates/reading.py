from streamer.spans import Mention
from streamer.surrogates.kinds.codes import read_code
from streamer.surrogates.value import Piece
from streamer.surrogates.writing import plain


def read(mention: Mention) -> list[Piece]:
    return read_code(plain(mention.text), mention.type)
