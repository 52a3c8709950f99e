"""What the model is shown of a text: its words, with digits, machine tokens and masked values made constant.

The cache is keyed on exactly this, so log lines of one shape share an answer, and a hit never differs from a run.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from streamer.edits import OffsetMap
from streamer.text import shape_of

# The model may take a link or an id, whole. The other stand-ins are never personal.
LINK, ID, MASKED, TIME, MACHINE = STAND_INS = "¶", "‡", "¤", "†", "§"

_PLACEHOLDER = "\ue000"
# `Anna_Lee` in a path is not the machine's own.
_SEGMENT = r"(?![^/\s]{0,60}?(?<![A-Za-z])[A-Z][a-z]+[_. -][A-Z][a-z]+(?![A-Za-z]))[\w.~$*@+-]++"
_CLOCK = r"\d\d?:\d\d:\d\d(?:[.,:]\d++)?+(?:Z| ?[+-]\d\d:?\d\d)?+"
_TOKENS = {
    TIME: (
        rf"\d{{4}}[-/]\d\d[-/]\d\d[T ]{_CLOCK}",
        rf"(?:[A-Z][a-z]{{2}} )?(?:Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec) ++\d\d? {_CLOCK}",
        rf"\d\d/[A-Z][a-z]{{2}}/\d{{4}}:{_CLOCK}",
        _CLOCK,
    ),
    MACHINE: (
        r"(?!https?:)[a-z+]{2,16}+://[^\s\"'<>]*+",  # connection strings
        r"(?:localhost|[a-z][a-z0-9]*+(?:[.-][a-z0-9]++)++):\d{2,5}+\b",  # host and port
        r"\d{1,3}+(?:\.\d{1,3}+){3}(?![.-]?\d)(?:[:/]\d++)?",  # netmasks and versions
        r"\d++(?:\.\d++)?(?: ?(?:bytes|[KMG]i?B|ms)|[nu]s)\b",
        r"\dx[0-9a-fA-F]{2,}+\b",
        r"(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)(?:/[A-Z][A-Za-z_-]++){1,2}+",  # time zones
        rf"(?<![:/])(?:/{_SEGMENT}){{2,}}+/?",  # paths
        r"[A-Za-z]:(?:\\++[\w.$-]++)++",
        r"[a-z][a-z0-9]*+(?:\.[a-z][a-z0-9_]*+)*+\.[A-Z][a-z]++[A-Z$][\w$.]*+",  # class names
        r"[a-z][a-z0-9]*+(?:\.[a-z][a-z0-9_]*+){2,}+\.[A-Z][\w$.]*+",
        r"Traceback \(most recent call last\)|[A-Z]\w{0,60}(?:Error|Exception|Warning)\b",
        r"[A-Za-z_]\w*+(?:::\w++)++",
        r"[a-z]++_\w++(?=\()",  # functions
        r"Mozilla/\d\.\d(?: \([^()\n]{0,200}+\)| (?:Mobile )?[A-Za-z]++/[\w.]++)++",  # user agents
    ),
    LINK: (r"(?:https?://|www\.)[^\s\"'<>\x80-\U0010ffff]*[\w/=]",),
    ID: (
        r"[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}\b",
        r"(?=\d*+[a-f])(?=[a-f]*+\d)[0-9a-f]{8,}+\b",
        # Letters and digits change places more often than in any login.
        r"(?=(?:[A-Za-z]*+\d++[A-Za-z]){2})[A-Za-z0-9]{16,}+",
    ),
}
_FILLER = {"\n": r"[ \t]*+\r?\n\s*+", " ": r"[ \t]{2,}+|\t|(?:[.=_~-] ?){4,}+"}
# No token or filler fits in it, which is many times quicker to see than to search for.
_is_plain_prose = re.compile(r"(?:[A-Za-z][a-z']*+[,.!?]?(?: (?!\n)|\n?\Z))*+").fullmatch
_LONGEST_REMEMBERED = 500

Stretch = tuple[int, int]


class Templates:
    def __init__(self, keep_values: bool = False) -> None:
        """`keep_values` leaves digits, links and ids as they are."""
        tokens = {key: each for key, each in _TOKENS.items() if not (keep_values and key in (LINK, ID))}
        groups = "|".join(f"({'|'.join(each)})" for each in tokens.values())
        fillers = "|".join(f"({each})" for each in _FILLER.values())
        # Most words are plain, and the look-aheads spare them every alternative.
        self._pattern = re.compile(
            rf"({_PLACEHOLDER}++)|(?<![\w.-])(?=[\w/])(?![a-z]++ )(?:{groups})|(?=[\s.=_~-])(?! \w)(?:{fillers})",
            re.ASCII,
        )
        self._stand_ins = ["", MASKED, *tokens, *_FILLER]  # by group
        self._keep_values = keep_values
        self._remembered = lru_cache(maxsize=8192)(self._substitute)

    def of(self, text: str, masked: Sequence[Stretch] = ()) -> str:
        if not masked and _is_plain_prose(text):
            return text
        text = self._flatten(text, masked)
        return self._remembered(text) if len(text) <= _LONGEST_REMEMBERED else self._substitute(text)

    def offsets(self, text: str, masked: Sequence[Stretch] = ()) -> OffsetMap:
        matches = self._pattern.finditer(self._flatten(text, masked))
        return OffsetMap((*match.span(), self._stand_ins[match.lastindex or 0]) for match in matches)

    def _flatten(self, text: str, masked: Sequence[Stretch]) -> str:
        """Changes no offset."""
        if masked:
            parts, position = [], 0
            for start, end in sorted(masked):
                if end > position:  # they may overlap
                    parts += [text[position:start], _PLACEHOLDER * (end - max(start, position))]
                    position = end
            text = "".join([*parts, text[position:]])
        return text if self._keep_values else shape_of(text)

    def _substitute(self, text: str) -> str:
        return self._pattern.sub(lambda match: self._stand_ins[match.lastindex or 0], text)
