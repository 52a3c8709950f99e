"""Splits a message into fields, and each field again while it holds structure of its own."""

from collections.abc import Callable
from operator import attrgetter

from streamer.codecs import siblings
from streamer.codecs.fields import Field, Path
from streamer.codecs.splitters import json, may_split, pieces
from streamer.codecs.splitters.piece import Paths, Piece
from streamer.errors import Rejected

MAX_LAYERS = 16  # such as JSON in a string in a query in JSON
_RANK = attrgetter("rank")


class Parser:
    """What a policy says of paths comes as functions: see `Paths`."""

    def __init__(
        self,
        drops: Callable[[Path], bool] | None = None,
        is_whole: Callable[[Path], bool] = lambda _: False,
        is_named: Callable[[Path], bool] | None = None,
    ) -> None:
        self._paths = Paths(drops, is_whole, is_named)
        self._has_policy = bool(drops or is_named)

    def parse(self, outermost: list[Field]) -> list[Field]:
        leaves: list[Field] = []
        self._descend(None, outermost, leaves, 0)
        return leaves

    def _descend(self, parent: Field | None, fields: list[Field], leaves: list[Field], layer: int) -> None:
        if layer > MAX_LAYERS:
            raise Rejected("too_deep", f"encoded more than {MAX_LAYERS} layers deep")
        if self._has_policy:
            self._apply_policy(fields, parent)
        if len(fields) > 1 or (fields and fields[0].scope):
            fields = siblings.read(fields, parent.scope if parent else None, self._paths)
            if self._has_policy:
                self._apply_policy(fields, None)
        for field in fields:
            if not field.text:
                continue
            # What is left over can shed one piece after another, and is not encoded for all that.
            is_open = (may_split(field.text) or field.text[0] == "[") and not (
                field.is_part and layer >= MAX_LAYERS // 2
            )
            if (
                is_open
                and not (field.is_dropped or field.is_secret or field.tagged or field.is_private)
                and (inner := self._split(field)) is not None
            ):
                self._descend(field, inner, leaves, layer + 1)
            else:
                leaves.append(field)

    def _apply_policy(self, fields: list[Field], parent: Field | None) -> None:
        """A field goes by its written path if the policy knows it by that. A dropped value is emptied."""
        paths = self._paths
        for field in fields:
            if parent and parent.written:
                field.written = parent.written + (field.written or field.path)[len(parent.path) :]
            if (
                field.written
                and paths.covers(field.written)
                and not (paths.drops and paths.drops(field.path))
            ):
                field.path, field.written = field.written, None
            if paths.drops and paths.drops(field.path):
                field.is_dropped = True

    def _split(self, field: Field) -> list[Field] | None:
        if (members := json.document(field, self._paths)) is not None:
            return members
        if self._paths.is_whole(field.path) and not field.is_key:
            return None
        if not (found := pieces(field, self._paths)):
            return None
        text = field.text
        fields = []
        position = 0
        for piece in [*sorted(found, key=_RANK), Piece(len(text), len(text), [])]:
            if piece.start >= position:
                if text[position : piece.start].strip():
                    fields.append(field.child(position, piece.start))
                fields += piece.fields
                position = piece.end
        return fields
