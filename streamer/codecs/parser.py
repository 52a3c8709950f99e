"""Splits a message into fields, and each field again while it holds structure of its own."""

import re
from collections.abc import Callable, Iterator

from streamer.codecs.codings import ACCENTS, INVISIBLE, Coding, decode
from streamer.codecs.fields import Field, Path, dropped
from streamer.codecs.json_fields import STRING_BODY, json_end, json_fields
from streamer.errors import Rejected

MAX_LAYERS = 16  # such as JSON in a string in a query in JSON

_MAY_EMBED = re.compile(r"[{%?&\\]").search
_MAY_NEST = re.compile(rf"[{{\\=%\x1b{INVISIBLE}{ACCENTS}]")
_OPENS_JSON = re.compile(r"\{|\[(?!\d{4}-|[A-Z][a-z]{2} )").match  # but not a bracketed timestamp
_NAME = r"[A-Za-z_][\w.\[\]-]{0,80}+"
# The padding of base64 does not make a pair: a bare value has no `=` first, and an empty one needs a plain name.
_BARE_VALUE = r"""(?!['=])[^\s"]++(?<![,;])"""
_PAIR = re.compile(
    rf'(?<!\S)([a-z_.]{{1,20}}+|{_NAME}(?==\S))=(?:"({STRING_BODY})"|({_BARE_VALUE}|))(?!\S)', re.DOTALL
)
_FORM_VALUE = r"""[^\s&#"<>]*+"""
_LOGIN = re.compile(r"://[^\s/@]{1,300}+@")
_EMBEDDED = re.compile(
    r'(?P<json>\{\s*+"|\[\s*+[{"])'
    rf"|(?P<login>{_LOGIN.pattern})"
    rf'|"(?P<escaped>[^"\\\n]*+(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{{4}})[^"\\\n]*+)++)(?:"|$)'
    rf"|(?:(?<=[?&])|(?<![^\s:=\"'])(?={_NAME}=[^\s&]{{0,500}}+&{_NAME}=))(?P<name>{_NAME})=(?P<query>{_FORM_VALUE})"
    r"""|(?<![^\s/"'=?&:;,(<])(?P<percent>[^\s/"'=?&:;,(<%]*+%[0-9A-Fa-f]{2}[^\s/"'?&;,)>]*+)"""
)
_NAME_BEFORE = re.compile(rf"""({_NAME})["']? ?[:=] ?["']?$""")
_CUT_SHORT_TRIES = 8  # each failed parse reads to the end, so their number is bounded

Piece = tuple[int, int, list[Field]]  # a stretch of text, and the fields in it


class Parser:
    """`drops` says which paths to remove, and `is_whole` which values are one thing whatever they look like."""

    def __init__(
        self, drops: Callable[[Path], bool] | None = None, is_whole: Callable[[Path], bool] = lambda _: False
    ) -> None:
        self._drops = drops
        self._is_whole = is_whole

    def parse(self, outermost: list[Field]) -> list[Field]:
        if self._drops:
            outermost = [
                Field(field.raw, field.raw, field.offset, field.path, "plain", None, is_dropped=True)
                if self._drops(field.path)
                else field
                for field in outermost
            ]
        leaves: list[Field] = []
        self._descend(outermost, leaves, 0)
        return leaves

    def _descend(self, fields: list[Field], leaves: list[Field], layer: int) -> None:
        if layer > MAX_LAYERS:
            raise Rejected("too_deep", f"encoded more than {MAX_LAYERS} layers deep")
        for field in fields:
            if not (text := field.text):
                continue
            may_nest = (text[0] == "[" or _MAY_NEST.search(text)) and not field.is_dropped
            if may_nest and (inner := self._split(field)) is not None:
                self._descend(inner, leaves, layer + 1)
            else:
                leaves.append(field)

    def _split(self, field: Field) -> list[Field] | None:
        text = field.text
        if _OPENS_JSON(text) and json_end(text, 0) == len(text.rstrip()):
            return json_fields(text, 0, len(text), field.path, field, self._drops)
        if self._is_whole(field.path) and not field.is_key:
            return None
        if not (text.isascii() and text.isprintable()) and decode("styled", text) != text:
            return [_child(field, 0, text, field.path, "styled")]
        pieces = self._pairs(field) or (_MAY_EMBED(text) and list(self._embedded(field)))
        if not pieces:
            # Outside a URL, an encoded value is read together with the words before it, such as "Bearer".
            is_encoded = "%" in text and not _LOGIN.search(text) and decode("percent", text) != text
            return [_child(field, 0, text, field.path, "percent")] if is_encoded else None
        fields = []
        position = 0
        for start, end, inner in [*pieces, (len(text), len(text), [])]:
            if text[position:start].strip():
                fields.append(_child(field, position, text[position:start], field.path, "plain", True))
            fields += inner
            position = end
        return fields

    def _pairs(self, field: Field) -> list[Piece]:
        """The logfmt pairs that end the text. Elsewhere, `name=Anna Lee` is not a pair and a word."""
        text = field.text
        if "=" not in text:
            return []
        run = []
        end = len(text)
        for pair in reversed(list(_PAIR.finditer(text))):
            if text[pair.end() : end].strip():
                break
            run.append(pair)
            end = pair.start()
        if len(run) < 2 and not (run and run[0][2] is not None):
            return []
        fields = []
        for pair in reversed(run):
            path = (*field.path, pair[1])
            if self._drops and self._drops(path):
                spaced = text.startswith(" ", pair.end())
                fields.append(dropped(text, pair.start(), pair.end() + spaced, path, field))
            elif pair[2] is not None:
                fields.append(_child(field, pair.start(2), pair[2], path, "quoted"))
            else:
                fields.append(Field(pair[3], pair[3], pair.start(3), path, "bare", field, scope=field.scope))
        return [(end, len(text), fields)]

    def _embedded(self, field: Field) -> Iterator[Piece]:
        text = field.text
        position = failures = 0
        while match := _EMBEDDED.search(text, position):
            start, position = match.span()
            if match["login"]:
                continue  # a rule finds a URL's password by what stands around it, encoded or not
            if match["json"]:
                if failures < _CUT_SHORT_TRIES and (end := json_end(text, start)):
                    position = end
                    yield start, end, json_fields(text, start, end, field.path, field, self._drops)
                else:
                    position = start + 1
                    failures += 1
            elif match["name"]:
                path = (*field.path, match["name"])
                if self._drops and self._drops(path):
                    yield start, position, [dropped(text, start, position, path, field)]
                else:
                    raw = match["query"]
                    # In a bare address, a plus is the address's own; a bare one needs no encoding back.
                    coding: Coding = "query" if "%" in raw or ("+" in raw[1:] and "@" not in raw) else "plain"
                    yield start, position, [_child(field, match.start("query"), raw, path, coding)]
            else:
                kind, coding = ("escaped", "quoted") if match["escaped"] else ("percent", "percent")
                name = _NAME_BEFORE.search(text, max(0, start - 60), start)
                path = (*field.path, name[1]) if name else field.path
                if kind == "escaped" or text[start - 1 : start] == "/" or self._is_whole(path):
                    yield *match.span(kind), [_child(field, match.start(kind), match[kind], path, coding)]


def _child(parent: Field, offset: int, raw: str, path: Path, coding: Coding, is_part: bool = False) -> Field:
    is_part = is_part or (path == parent.path and (parent.is_part or len(raw) < len(parent.text)))
    return Field(
        decode(coding, raw), raw, offset, path, coding, parent, parent.is_key, False, is_part, parent.scope
    )
