"""What a field's name, or a label in running text, says about its value."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple, cast

from streamer import lang, pii
from streamer.detect.fields import shapes
from streamer.detect.fields.shapes import SHAPES, Shape
from streamer.detect.rules.checks import is_login
from streamer.spans import Span
from streamer.text import is_unspaced, name_words

Kind = Literal["plain", "typed", "message", "machine"]

_SCHEME = re.compile(r"(?i)(?:bearer|basic) +(?=\S+\Z)").match  # it stays before its credentials
_LONGEST_NAME = 4  # words
_NOT_IN_ADDRESS = {"country", "countrycode", "state", "type", "kind", "id", "label", "host", "family", "name"}
_NUMBERS = (pii.CARD, pii.PHONE, pii.ID, pii.ACCOUNT, pii.LOCATION)
_SHORT_FOR_NUMBER = {"no", "nr", "num", "nbr"}
_ABOUT_A_SECRET = {
    "name",
    "path",
    "file",
    "arn",
    "type",
    "policy",
    "expires",
    "expiry",
}  # as in `secret_name`
_FLAGS = {"has", "is", "use", "show", "require", "enable", "allow"}  # as in `has_password`


class Reading(NamedTuple):
    """A value of this shape is of this type."""

    type: pii.Type
    shape: Shape
    uncommon: bool = False  # but not if it is an everyday word


class Meaning(NamedTuple):
    kind: Kind
    words: str = ""  # the name as the tagger and rules should read it
    readings: tuple[Reading, ...] = ()  # the first that fits holds

    @property
    def type(self) -> pii.Type | None:
        """Of the values that the name is meant for."""
        return self.readings[0].type if self.kind == "typed" else None

    def span(self, text: str, start: int, end: int) -> Span | None:
        """If the name settles the type of this value."""
        if "auth" in self.words and (scheme := _SCHEME(text, start, end)):
            start = scheme.end()
        value = text[start:end]
        if self.readings and not shapes.is_no_value(value):
            for type, shape, uncommon in self.readings:
                if shape(value):
                    margin = type == pii.USERNAME and shapes.is_bracketed(value)
                    return Span(start + margin, end - margin, type, "field", 1.0, self.words, uncommon)
        return None


_FULL_NAME = Reading(pii.PERSON, shapes.is_full_name)
_HANDLE = Reading(pii.USERNAME, shapes.is_handle, uncommon=True)
_DIALABLE = Reading(pii.PHONE, shapes.is_dialable)
_TOKEN = Meaning("typed", readings=(Reading(pii.SECRET, shapes.is_token),))
_INNER_TOKEN = Meaning("typed", readings=(Reading(pii.SECRET, shapes.is_inner_token),))
_LOGIN = Meaning("plain", readings=(Reading(pii.USERNAME, shapes.is_handle),))
_GRANT = Meaning("plain", readings=(Reading(pii.SECRET, shapes.is_random),))
_PART_OF_A_BIRTH_DATE = Meaning("plain", readings=(Reading(pii.BIRTH_DATE, shapes.is_part_of_a_date),))
_PLAIN = Meaning("plain")


def _typed(type: pii.Type, *others: Reading) -> Meaning:
    return Meaning("typed", readings=(Reading(type, SHAPES[type]), *others))


_USERNAME = _typed(pii.USERNAME, _FULL_NAME, _DIALABLE)
_PERSON = _typed(pii.PERSON)
# `user.name` is a login as often as not, and `root` is no one.
_ACCOUNT_NAME = Meaning(
    "typed",
    readings=(
        Reading(pii.PERSON, lambda value: (" " in value or not value.islower()) and _is_someone(value)),
        Reading(pii.USERNAME, shapes.is_username),
    ),
)
# A later group wins over an earlier one.
_GROUPS: dict[lang.FieldType | lang.FieldGroup, Meaning] = {
    "machine": Meaning("machine"),
    "messages": Meaning("message"),
    "hints": _PLAIN,
    "people": Meaning("typed", readings=(_FULL_NAME, _HANDLE, _DIALABLE)),
    "also_software": Meaning("plain", readings=(_DIALABLE,)),
    "logins": _LOGIN,
    "handles": Meaning("plain", readings=(_HANDLE,)),
    "parties": Meaning("plain", readings=(_DIALABLE, Reading(pii.USERNAME, shapes.is_mailbox))),
    "tokens": _TOKEN,
    "codes": Meaning("typed", readings=(Reading(pii.SECRET, shapes.is_short_code),)),
    **{cast(lang.FieldType, type): _typed(type) for type in SHAPES},
    "USERNAME": _USERNAME,
    "EMAIL": _typed(pii.EMAIL, _HANDLE),
    "ACCOUNT": _typed(pii.ACCOUNT, _HANDLE),
}


def _is_someone(value: str) -> bool:
    return bool(SHAPES[pii.PERSON](value)) and is_login(value)


@cache
def _meanings() -> dict[str, Meaning]:
    return {name: meaning for group, meaning in _GROUPS.items() for name in lang.field_names(group)}


@cache
def _endings() -> dict[str, None]:
    """Names that are distinct enough to be recognised at the end of a run-together one, such as `userpassword`."""
    typed = (name for name, meaning in _meanings().items() if meaning.kind == "typed")
    distinct = (name for name in typed if len(name) >= (2 if is_unspaced(name) else 7))
    return dict.fromkeys([*sorted(distinct, key=len, reverse=True), "user"])


def _by_ending(words: Sequence[str]) -> Meaning | None:
    meanings = _meanings()
    for start in range(max(0, len(words) - _LONGEST_NAME), len(words)):
        name = "".join(words[start:])
        if found := meanings.get(name) or (name != "tokens" and meanings.get(name.removesuffix("s"))):
            return found
    endings = (words[-1][start:] for start in range(1, len(words[-1]) - 1)) if words else ()
    return next((meanings[ending] for ending in endings if ending in _endings()), None)


@lru_cache(maxsize=8192)
def meaning_of(name: str, enclosing: str = "") -> Meaning:
    own, outer = name_words(name[-60:]), name_words(enclosing[-60:])
    is_flag = len(own) == 2 and own[0] in _FLAGS
    found = _PLAIN if is_flag else _name_of_someone(own, outer) or _own(own, outer) or _inherited(own, outer)
    if outer in (["before"], ["after"]) and found.type in _NUMBERS:
        # A change event writes a decimal column in base64, and without its schema nothing says so.
        found = found._replace(readings=(*found.readings, Reading(found.readings[0].type, shapes.is_base64)))
    return found._replace(words=" ".join(word for word in own[-_LONGEST_NAME:] if not word.isdigit()))


def _name_of_someone(own: list[str], outer: list[str]) -> Meaning | None:
    """Such as `customer.name`, `bill_to_name` and `name.first`."""
    words = [word for word in (*outer, *own) if word != "display"]
    if len(words) < 2 or words[-1] not in lang.field_names("name_parts") or _by_ending(own[-2:]) is _USERNAME:
        return None
    owners = {words[-2], words[-2].removesuffix("s"), "".join(words[-3:-1])}
    if owners & lang.field_names("USERNAME") or (words[-2] == "by" and len(words) > 2):
        return _ACCOUNT_NAME
    is_person = owners & (lang.field_names("people") - lang.field_names("also_software"))
    return _PERSON if is_person or (words[-2] == "name" and len(own) == 1) else None


def _own(own: list[str], outer: list[str]) -> Meaning | None:
    """By its ending, or in `phone_number` and `ssn.value`, by the words before those that say nothing."""
    if "".join(own) in lang.field_names("grants"):  # whole, since a `cache_key` is as random
        return _GRANT
    if own[1:] and own[-1] in _ABOUT_A_SECRET and _by_ending(own[:-1]) is _GROUPS["SECRET"]:
        return _GROUPS["machine"]
    found, words = _by_ending(own), [*outer, *own]
    if own and own[-1] in ("day", "month", "year") and not found and _is_birth(words[:-1]):
        return _PART_OF_A_BIRTH_DATE
    if not found and own and own[-1] in _SHORT_FOR_NUMBER:
        found = _by_ending([*own[:-1], "number"])
    while own and len(words) > 1 and (words[-1] in lang.field_names("fillers") or words[-1].isdigit()):
        if found and found.kind == "typed":
            break
        is_numbered = words.pop().isdigit() and words[-1].endswith(
            "name"
        )  # `username_1`, but not `user_code`
        inner = _by_ending(words)
        if inner is _USERNAME and not is_numbered:
            continue
        if inner and inner.kind == "typed" and inner.readings[0] is not _FULL_NAME:
            found = inner
    return found


def _is_birth(words: list[str]) -> bool:
    return words[-1:] == ["birth"] or _by_ending(words) is _GROUPS["BIRTH_DATE"]


def _inherited(own: list[str], outer: list[str]) -> Meaning:
    """The parts of an address are addresses, and those of credentials may be secret."""
    around = _by_ending(outer) or _PLAIN
    if own == ["id"] and _by_ending([*outer, *own]) is _LOGIN:
        return _LOGIN
    if around.type == pii.ADDRESS and "".join(own) not in _NOT_IN_ADDRESS:
        return around
    return _INNER_TOKEN if around.type == pii.SECRET and own[-1:] not in (["id"], ["type"]) else _PLAIN


def meanings_in(sentence: str) -> Iterator[Meaning]:
    """Those of the field names that stand in it which give a type."""
    meanings, words = _meanings(), name_words(sentence)
    for end in range(len(words), 0, -1):
        name = ending = ""
        if is_unspaced(words[end - 1]):
            name = next((each for each in _endings() if each in words[end - 1]), "")
        else:
            for word in reversed(words[max(0, end - _LONGEST_NAME) : end]):
                if (ending := word + ending) in meanings:
                    name = ending  # the longest
        if name and meanings[name].kind == "typed":
            yield meanings[name]._replace(words=name)


@lru_cache(maxsize=1024)
def is_role(word: str) -> bool:
    """Such as `Customer` or `Agent`, which stand where a name could."""
    name = "".join(name_words(word))
    return name in lang.field_names("people") or name in lang.field_names("roles")
