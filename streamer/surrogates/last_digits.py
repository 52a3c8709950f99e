""" "The card ending 1111" takes the last digits of that card's surrogate."""

import re
from collections.abc import Sequence

from streamer import pii
from streamer.spans import Mention
from streamer.surrogates.people import Tagger, remember

NUMBERS = frozenset([pii.CARD, pii.IBAN, pii.ACCOUNT, pii.ID, pii.PHONE])
_LAST_FOUR = re.compile(r"[\W_xX]*+([0-9]{4})")
_NOT_A_DIGIT = re.compile(r"[^0-9]")
_FEWEST_DIGITS, _LONGEST = 7, 50


def follow_numbers(mentions: Sequence[Mention], surrogates: list[str], tag: Tagger) -> None:
    """Changes the surrogates of one message. A conversation remembers, under keyed tags:

    | Key | Value |
    |---|---|
    | `n` and the tag of a number's last four digits | The last four of its surrogate |
    | `m` and a mention's tag | What it followed, so that a turn delivered again comes out the same |
    """
    stored = mentions[0].memory
    numbers = [(at, each) for at, each in enumerate(mentions) if each.type in NUMBERS]
    parts = [(at, each, part[1]) for at, each in numbers if (part := _LAST_FOUR.fullmatch(each.text))]
    if stored is None and not parts:
        return
    memory = {} if stored is None else stored
    for at, mention in numbers:
        old, new = (_NOT_A_DIGIT.sub("", text[:_LONGEST]) for text in (mention.text, surrogates[at]))
        if min(len(old), len(new)) >= _FEWEST_DIGITS:
            remember(memory, "n" + tag(old[-4:]), new[-4:])
    for at, mention, digits in parts:
        entry = "m" + tag(f"{digits}\0{mention.context}")
        # A bare answer has no context to tell it from the next, so it always follows.
        is_again = entry in memory and mention.context.strip()
        new = memory.get(entry if is_again else "n" + tag(digits), "")
        remember(memory, entry, new)
        if new not in ("", digits) and not (mention.numeric and new[0] == "0"):
            surrogates[at] = mention.text[:-4] + new
