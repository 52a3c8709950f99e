"""What a field's name, or a label in running text, says about its value."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from streamer.policy.checks import is_login, is_not_a_word
from streamer.policy.loader import packaged

Kind = Literal["plain", "typed", "hint", "message", "machine"]
Shape = Callable[[str], object]


class Meaning(NamedTuple):
    kind: Kind
    words: str  # the name as the model and rules should read it
    type: str = ""
    shape: Shape = bool

    def type_of(self, value: str) -> str | None:
        """The type of the whole value, if the name settles it."""
        if self.kind != "typed" or _NO_VALUE.fullmatch(value):
            return None
        if self.type == "USERNAME" and _is_full_name(value):
            return "PERSON"
        return self.type if self.shape(value) else None


_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+|[^\W\x00-\x7f]+")
_NO_VALUE = re.compile(r"(?i:null|none|nil|true|false|undefined|unknown|n/?a|redacted)|\W*|\[[A-Z_]+\]|<\w+>")
_is_id = re.compile(r"[0-9a-fA-F-]{16,}|[a-z]{1,4}[_-][0-9a-f]*[0-9][0-9a-f]*").fullmatch
_NAME_PARTS = {"name", "nombre", "first", "last", "given", "family", "full"}
_NOT_IN_ADDRESS = {"country", "countrycode", "state", "type", "kind", "id", "label", "host", "family"}


def _digits(least: int) -> Shape:
    return lambda value: sum(map(str.isdigit, value)) >= least and len(value) <= 50


def _is_full_name(value: str) -> bool:
    words = value.split()
    if re.fullmatch(r"[\u3040-\u30ff\u3400-\u9fff ・]{2,8}", value):
        return True
    return (
        2 <= len(words) <= 5
        and words[0].istitle()
        and words[-1].istitle()
        and not re.search(r"[\d@<(]", value)
    )


def _is_postal(value: str) -> bool:
    """An `address` is as often a socket's or a pointer's."""
    return not re.fullmatch(
        r"\S*[:/@]\S*|[\w-]+(?:\.[\w-]+)+|0x\w+|[0-9a-f]{8,}|[a-z0-9_-]*[a-z][a-z0-9_-]*", value
    )


_SHAPES: dict[str, Shape] = {
    "SECRET": lambda value: not re.match(r"/[a-z]+/|/[a-z]+$|(?i:bearer|basic)\b", value),  # PWD=/srv/app
    "PERSON": lambda value: len(value) <= 80 and "@" not in value and any(map(str.isalpha, value)),
    "USERNAME": lambda value: re.fullmatch(r"[^\s@]{1,64}", value) and is_login(value) and not _is_id(value),
    "EMAIL": re.compile(r"[^\s@<]+@[^\s@,;>]+").fullmatch,
    "PHONE": re.compile(r"(?=(?:\D*\d){6})[\d +()./x-]{6,30}").fullmatch,
    "ADDRESS": lambda value: len(value) <= 250 and _is_postal(value),
    "DATE": _digits(4),
    "CARD": _digits(8),
    "IBAN": _digits(8),
    "ID": _digits(2),
    "ACCOUNT": _digits(3),
}


def _fold(name: str) -> str:
    spelled = unicodedata.normalize("NFD", name.replace("ß", "ss"))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", spelled))


def _load() -> tuple[dict[str, Meaning], set[str], set[str], set[str]]:
    data = packaged("field_names.yaml")
    listed = {
        "machine": Meaning("machine", ""),
        "messages": Meaning("message", ""),
        "hints": Meaning("hint", ""),
        "people": Meaning("typed", "", "PERSON", _is_full_name),
        "also_software": Meaning("hint", ""),
        "tokens": Meaning("typed", "", "SECRET", lambda v: len(v) >= 8 and " " not in v and is_not_a_word(v)),
        "codes": Meaning("typed", "", "SECRET", re.compile(r"\d{3,8}").fullmatch),
    }
    names = {name: meaning for group, meaning in listed.items() for name in data[group].split()}
    for type, words in data["typed"].items():
        names |= dict.fromkeys(words.split(), Meaning("typed", "", type, _SHAPES[type]))
    people = set(data["people"].split()) - set(data["also_software"].split())
    return names, people, {*data["people"].split(), *data["roles"].split()}, set(data["fillers"].split())


_NAMES, _ONLY_PEOPLE, _ROLES, _FILLERS = _load()
# Long enough to be recognised at the end of a run-together name, such as `userpassword`.
_ENDINGS = [
    name for name, m in _NAMES.items() if m.kind == "typed" and len(name.encode()) >= 6 + name.isascii()
]


def _by_ending(words: Sequence[str]) -> Meaning | None:
    for start in range(max(0, len(words) - 4), len(words)):
        name = "".join(words[start:])
        if found := _NAMES.get(name) or (name != "tokens" and _NAMES.get(name.removesuffix("s"))):
            return found
    return next((_NAMES[name] for name in _ENDINGS if words and words[-1].endswith(name)), None)


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(_fold(name[-60:]))]


@lru_cache(maxsize=8192)
def meaning_of(name: str, enclosing: str = "") -> Meaning:
    own, outer = _words(name), _words(enclosing)
    spoken = " ".join(word for word in own[-4:] if not word.isdigit())
    if (
        own[:1] in (["has"], ["is"], ["use"], ["show"], ["require"]) and len(own) == 2
    ):  # a flag: `has_password`
        return Meaning("plain", spoken)
    words = [*outer, *own]
    if (
        len(words) > 1
        and words[-1] in _NAME_PARTS
        and not (len(own) > 1 and _by_ending(own[-2:]) is _USERNAME)
    ):
        owner = words[-2].removesuffix("s")
        if (
            owner in _ONLY_PEOPLE
            or "".join(words[-3:-1]) in _ONLY_PEOPLE
            or (owner == "name" and len(own) == 1)
        ):
            return Meaning("typed", spoken, "PERSON", _SHAPES["PERSON"])
    found = _by_ending(own)
    # `phone_number`, `password_hash`, `ssn.value`: look past words that say nothing themselves.
    while own and len(words) > 1 and (words[-1] in _FILLERS or words[-1].isdigit()):
        if found and found.kind == "typed":
            break
        words.pop()
        if (inner := _by_ending(words)) and inner.kind == "typed" and inner.shape is not _is_full_name:
            found = inner if inner.type != "USERNAME" else found
    if not found and (around := _by_ending(outer)) and around.kind == "typed":
        if around.type == "ADDRESS" and "".join(own) not in _NOT_IN_ADDRESS:
            found = around
        elif around.type == "SECRET":
            found = _NAMES["token"]
    return (found or Meaning("plain", ""))._replace(words=spoken)


def is_role(word: str) -> bool:
    """Such as `Customer` or `Agent`, which stand where a name could."""
    return word.lower() in _ROLES


_USERNAME = _NAMES["username"]
