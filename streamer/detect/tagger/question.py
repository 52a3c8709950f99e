"""What the model is asked."""

from typing import NamedTuple


class Question(NamedTuple):
    lead_in: str  # read for context; nothing in it is reported
    text: str
    prose: bool
