"""Values that follow their name in running text: `user=iroth`, `Nombre: Inés`, `'pw': 'x'`, `<ssn>…</ssn>`."""

import re
from collections.abc import Callable, Iterator

from streamer import lang, pii
from streamer.codecs.names import is_known
from streamer.detect.fields.names import Meaning, meaning_of
from streamer.detect.rules.checks import is_not_a_word
from streamer.spans import Span
from streamer.text import SPACED, any_phrase, is_unspaced

Extent = tuple[int, int]

_LONGEST, _LONGEST_SECRET = 500, 5000
_SEPARATOR = re.compile(
    r"""(?: :(?<![\d:]:)(?![/:\\]) | =>?(?!=) | >(?=[^<>\n]{1,200}</)
    | ;(?<=";)(?:s:\d++|i):  # PHP's `serialize`
    | ,(?=<<"|(?<=["'],)\ ?["'][^"'\n]{1,200}+["']\))  # a pair in brackets
    )[ \t]*+""",
    re.VERBOSE,
)
# What a language or a library prints before a value.
_WRAPPER = re.compile(
    r"""\s*+(?:(?:Some|Optional|SecretStr|Str|NumberLong|[Ii]nt)[(\[]"""
    r"""|(?:string\(\d++\) |<<|0x[0-9a-f]++ )(?=")|rejected value )"""
)
_LABEL_BACKWARDS = re.compile(
    rf"""[ \t]*+["'\]#)]{{0,2}}(\d?(?:[^\W\d]|[{SPACED}.-]| {{1,2}}(?! )){{1,40}})"""
)
_NAMED_BEFORE = re.compile(r"""\b(?i:name|key)["']?[=:] ?["']?([\w.-]{2,60}+)["']?[,;\s]++\w{5}\Z""")
_LOGGER = re.compile(r"(?:[a-z]+\.)+(?:[A-Z][a-z]+){2,}")  # a class, which opens its log lines
_QUOTED = re.compile(
    r"""[bu]?"{1,2}([^"\n]{1,500}+)(?:"|$) | [bu]?'([^'\n]{1,500}+)(?:'|$) | `([^`\n]{1,500}+)`
    | (?<=>)([^<>\n]{1,200})</""",
    re.VERBOSE,
)
_BRACKETED = re.compile(r"\[([^\[\]\n,]{1,100}+)\]|<([^<>\n]{1,100}+)>|\(([^()\n,]{1,100}+)\)")
_LISTED = re.compile(
    r"\[([^\[\]\n]{1,5000}+)\](?![^\s\],;}])"
)  # as Go prints a header; a secret may have brackets
_TOKEN = re.compile(r"""[^\s,;|"'<>()\[\]{}、。]*[^\s,;|"'<>()\[\]{}、。.:]""")
_SECRET = re.compile(r"""[!#-&(-~]*[!#-&(*+/-9<-\\^-|~]""")
CODE = re.compile(
    r"(?:[A-Za-z]{1,5}- *|[+(*-])?[\w*]*\d[\w*]*(?:(?:[-./)]{1,2} *| )(?:\d[\w*]*|[A-Z]{1,3}\b))*", re.A
)
_NAME_WORD = r"[^\W\d_a-z](?:[^\W\d_]|['’-])*+(?!\.? ?[:=\d])"
_NAME = re.compile(
    rf"{_NAME_WORD}(?: (?:{any_phrase(lang.particles() - {'and', 'the'})} ){{0,2}}{_NAME_WORD}){{0,4}}"
)
_REST_OF_LINE = re.compile(r"[^\n:]*[^\s:.](?=[ .\r]*(?:\n|$))")
_ENDS_HERE = re.compile(r"[ .]*(?:$|[\r\n,;()\[\]}|]|[\w.]+ ?[=:]|(?:from|ip|at|on|via)\b|- )")
# Source code, where a name is followed by an expression or a type.
_EXPRESSION = re.compile(
    r"""(?:await\ |new\ )?[A-Za-z_][a-z_]*+(?:[A-Z][a-z]++)*+(?:\.[A-Za-z_]\w*+)*+(?:\((?=[\w"'. ,=()\[\]]*\))|\[["'])
    | (?:self|this|os|process|req|request|response|result|config|settings|options|args|params|form|data|user)
      (?:\.|->)[A-Za-z_]
    | \$(?:[a-z_]+|\d\d?)\b(?![^\s,;)]) | %\(\w+\)s | %s\b | ["']?\$\( | f["'] | \([\w, ]*\)\ => | [?:]\w*(?![^\s,;)])
    | (?i:string|str|bytes|text|int|number|bool|boolean|optional|varchar|any)\b(?![\w!@#-]\w)""",
    re.VERBOSE,
)


def may_have_labels(shape: str) -> bool:
    """Whether `labelled_spans` can find anything, short of a forced field, in a text of this shape."""
    return any(
        "1" in label or meaning_of(last_word if shape[at] == "=" else label).readings
        for at, _, label, last_word, _ in _labels(shape)
    )


def _labels(text: str) -> Iterator[tuple[int, int, str, str, int]]:
    """Where each separator starts and ends, the label before it, that label's last word, and where it starts."""
    if not (":" in text or "=" in text or "<" in text or '("' in text or "('" in text):
        return
    for separator in _SEPARATOR.finditer(text):
        at, start = separator.span()
        if backwards := _LABEL_BACKWARDS.match(text[max(0, at - 48) : at][::-1]):
            label = backwards[1][::-1]
            last_word = label.rstrip().rpartition(" ")[2]
            before = at - backwards.end(1)
            if text[at] == "," and not text.endswith(('("', "('", "{"), 0, before):
                continue
            if last_word.lower() == "value" and (named := _NAMED_BEFORE.search(text, max(0, at - 100), at)):
                label = last_word = named[1]  # `name=password, value=…`
            if text[at] == "=" or not _LOGGER.fullmatch(last_word):
                yield at, start, label, last_word, before


def labelled_spans(text: str, forced_type: Callable[[str], pii.Type | None] | None = None) -> Iterator[Span]:
    taken = 0
    for at, start, label, last_word, before in _labels(text):
        if start < taken:
            continue
        is_pair, is_variable = text[at] == "=", text.endswith("$", 0, before)
        if wrapper := _WRAPPER.match(text, start):
            start = wrapper.end()
        if forced := forced_type and forced_type(last_word):
            extent = _extent(text, start, forced, is_pair=True, opens_line=False)
            span = extent and Span(*extent, forced, "force")
        elif (meaning := meaning_of(last_word if is_pair else label)).readings and not is_variable:
            opens_line = before == 0 or text[before - 1] == "\n"
            opens_line &= meaning.type != pii.SECRET or last_word == label.strip()
            span = _span(text, start, meaning, is_pair or bool(wrapper), opens_line)
        else:
            continue
        if span and not (text[at] == "," and is_known(text[span.start : span.end])):  # a list of names
            taken = span.end
            yield span._replace(detail=span.detail.rpartition(" ")[2])


def _span(text: str, start: int, meaning: Meaning, is_pair: bool, opens_line: bool) -> Span | None:
    if _EXPRESSION.match(text, start, start + _LONGEST):
        return None
    for reading in meaning.readings:
        # After a colon, a word is too often the start of a sentence.
        is_doubtful = not is_pair and reading.type == pii.USERNAME and not _QUOTED.match(text, start)
        extent = (
            None
            if is_doubtful and reading.uncommon
            else _extent(text, start, reading.type, is_pair, opens_line)
        )
        if extent and (span := meaning._replace(readings=(reading,)).span(text, *extent)):
            # "login:" also opens a daemon's lines, and `users:read` is a scope.
            is_sure = not is_doubtful or meaning.words.endswith(("user", "name"))
            return span if is_sure else span._replace(uncommon=True)
    return None


def _extent(text: str, start: int, type: pii.Type, is_pair: bool, opens_line: bool) -> Extent | None:
    """Where a value of this type would end."""
    stop = start + _LONGEST
    if enclosed := _QUOTED.match(text, start) or (_LISTED if type == pii.SECRET else _BRACKETED).match(
        text, start
    ):
        is_area_code = enclosed[0][0] == "(" and type == pii.PHONE
        if not is_area_code:
            return enclosed.span(enclosed.lastindex or 0)
    rest_of_line = opens_line and _REST_OF_LINE.match(text, start, stop)
    token = is_pair and _TOKEN.match(text, start, stop)
    if type == pii.ADDRESS:
        value = rest_of_line or token
    elif type == pii.PERSON:
        value = _NAME.match(text, start, stop) or token
        if value and len(value[0]) > 5 and is_unspaced(value[0]):
            return None  # no spaces to end on: the tagger finds where the name stops
    elif type in (pii.SECRET, pii.USERNAME, pii.EMAIL):
        value = (_SECRET if type == pii.SECRET else _TOKEN).match(text, start, start + _LONGEST_SECRET)
        if value and not is_pair and not is_not_a_word(value[0]) and not _ENDS_HERE.match(text, value.end()):
            # A sentence follows, as in "bad password: too short", unless the line is nothing but a form's entry.
            value = type == pii.SECRET and rest_of_line
    else:
        value = CODE.match(text, start, stop) or token
    return value.span() if value else None
