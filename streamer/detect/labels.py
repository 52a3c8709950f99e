"""Values that follow their name in running text: `user=iroth`, `Nombre: Inés`, `'pw': 'x'`, `<ssn>…</ssn>`."""

import re
from collections.abc import Callable, Iterator

from streamer.detect.field_names import meaning_of
from streamer.policy.checks import is_not_a_word
from streamer.spans import Span

_SEPARATOR = re.compile(r"(?::(?<![\d:]:)(?![/:\\])|=>?(?!=)|>(?=[^<>\n]{1,200}</))[ \t]*+")
_LABEL_BACKWARDS = re.compile(r"""[ \t]*+["'\]#]{0,2}(\d?(?:[^\W\d]|[.-]| {1,2}(?! )){1,40})""")
_QUOTED = re.compile(
    r"""[bu]?"([^"\n]{1,500}+)(?:"|$)|[bu]?'([^'\n]{1,500}+)(?:'|$)|(?<=>)([^<>\n]{1,200})</"""
)
_TOKEN = re.compile(r"""[^\s,;"'<>()\[\]{}、。]*[^\s,;"'<>()\[\]{}、。.:]""")
_SECRET = re.compile(r"""[!#-&(-~]*[!#-&(*+/-9<-\\^-|~]""")
_CODE = re.compile(
    r"(?:[A-Za-z]{1,5}- *|[+(*])?[\w*]*\d[\w*]*(?:(?:[-./)]{1,2} *| )(?:\d[\w*]*|[A-Z]{1,3}\b))*", re.A
)
_NAME_WORD = r"[^\W\d_a-z](?:[^\W\d_]|['’-])*+(?!\.? ?[:=\d])"
_NAME = re.compile(rf"{_NAME_WORD}(?: (?:(?:de|del|la|van|von|der|da|bin|y) ){{0,2}}{_NAME_WORD}){{0,4}}")
_REST_OF_LINE = re.compile(r"[^\n:]*[^\s:.](?=[ .\r]*(?:\n|$))")
_ENDS_HERE = re.compile(r"[ .]*(?:$|[\r\n,;)\]}|]|[\w.]+[=:])")


def labelled_spans(text: str, forced_type: Callable[[str], str | None] | None = None) -> Iterator[Span]:
    for separator in _SEPARATOR.finditer(text):
        at, start = separator.span()
        if not (backwards := _LABEL_BACKWARDS.match(text[max(0, at - 48) : at][::-1])):
            continue
        label = backwards[1][::-1]
        is_pair = text[at] == "="
        if is_pair:
            label = label.rpartition(" ")[2]
        meaning = meaning_of(label)
        forced = forced_type(label.rpartition(" ")[2]) if forced_type else None
        if meaning.kind != "typed" and not forced:
            continue
        before = at - backwards.end()
        opens_line = before == 0 or text[before - 1] == "\n"
        type = forced or meaning.type
        if extent := _value_extent(
            text,
            start,
            type,
            is_pair or bool(forced),
            opens_line and (type != "SECRET" or " " not in label.strip()),
        ):
            found = forced or meaning.type_of(text[extent[0] : extent[1]])
            if found:
                yield Span(*extent, found, f"field:{meaning.words.rpartition(' ')[2]}")


def _value_extent(
    text: str, start: int, type: str, is_pair: bool, opens_line: bool
) -> tuple[int, int] | None:
    stop = start + 500
    if quoted := _QUOTED.match(text, start):
        return quoted.span(quoted.lastindex or 0)
    if type == "ADDRESS":
        value = (opens_line and _REST_OF_LINE.match(text, start, stop)) or (
            is_pair and _TOKEN.match(text, start, stop)
        )
    elif type == "PERSON":
        value = _NAME.match(text, start, stop)
        if value and len(value[0]) > 5 and value[0][0] >= "\u3040":
            return None  # no spaces to end on: the model finds where the name stops
        value = value or (is_pair and _TOKEN.match(text, start, stop))
    elif type in ("SECRET", "USERNAME", "EMAIL") or (is_pair and not _CODE.match(text, start, stop)):
        value = (_SECRET if type == "SECRET" else _TOKEN).match(text, start, start + 5000)
        if value and not is_pair and not is_not_a_word(value[0]) and not _ENDS_HERE.match(text, value.end()):
            # A sentence follows, as in "bad password: too short", unless the line is nothing but a form's entry.
            value = opens_line and type == "SECRET" and _REST_OF_LINE.match(text, start, stop)
    else:
        value = _CODE.match(text, start, stop)
    return value.span() if value else None
