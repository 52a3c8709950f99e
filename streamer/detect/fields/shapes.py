"""What a value must look like for its name to be believed."""

import re
from collections.abc import Callable

from streamer import lang, pii
from streamer.detect.rules.checks import is_login, is_not_a_word
from streamer.text import HAN, HANGUL, KANA, fold

Shape = Callable[[str], object]

is_no_value = re.compile(
    r"""(?ix: null | none | nil | true | false | yes | no | undefined | unknown | n/?a
            | [\W_]* (?:redacted|filtered|hidden|masked|removed) (?:_[a-z_]*)? \W*
            | enabled | disabled | allow | deny | required
            | string!? | str | not[ _](?:set|available|found) | [(\[] (?:null|none|unknown|empty) [)\]] )"""
    r"|[\W_]*|\[[A-Z_]+\]|<[A-Z_]+>|<(?:password|secret|token|key|value|string|name|user(?:name)?)>|\$\{[\w.:-]+\}|\{\{.*\}\}"
).fullmatch
_is_opaque_id = re.compile(
    r"[0-9a-fA-F-]{16,}|[A-Za-z]{1,4}[_-][0-9a-f]*[0-9][0-9a-f]*|S-1-[\d-]+|0x[0-9a-fA-F]+|\d+\(\w+\)"
).fullmatch
_is_unspaced_name = re.compile(f"[{HAN}{KANA}{HANGUL} ・]{{2,8}}").fullmatch
_is_machine_address = re.compile(
    r"\S*[:/@]\S*|[\w-]+(?:\.[\w-]+)+|0x\w+|[0-9a-f]{8,}|[a-z0-9_-]*[a-z][a-z0-9_-]*"
).fullmatch
_is_title = re.compile(
    r"[A-Z][a-z]+(?:-[A-Z][a-z]+)*|[A-Z]{2,6}(?:-[A-Z]*\d{0,3}){1,3}"
).fullmatch  # or RSA-SHA256
_DEGREES = r"-?(?!0\.0)\d{1,3}\.\d{3,}"  # to a hundred metres; `lat=0.0123` is a latency


def _digits(least: int) -> Shape:
    return lambda value: sum(map(str.isdigit, value)) >= least and len(value) <= 50


def is_full_name(value: str) -> bool:
    words = value.split()
    if 2 <= len(words) <= 5 and words[0].istitle() and words[-1].istitle():
        return not re.search(r"[\d@<(]", value) and fold(words[-1]).strip(".") not in lang.field_names(
            "organisations"
        )
    return bool(_is_unspaced_name(value))


def is_bracketed(value: str) -> bool:
    return value[:1] + value[-1:] in ("<>", "[]", "()")


def is_mailbox(value: str) -> bool:
    """Of this machine, as mail servers write it: `from=<iroth>`."""
    return value[0] == "<" and "@" not in value and is_username(value)


def is_username(value: str) -> bool:
    value = value[1:-1] if is_bracketed(value) else value
    return bool(re.fullmatch(r"[^\s/=,]{1,64}", value)) and is_login(value) and not _is_opaque_id(value)


def is_handle(value: str) -> bool:
    """A login as people choose them, for a field that holds other things too."""
    return bool(
        re.fullmatch(r"[A-Za-z][a-z]*(?:[._-]?[A-Za-z][a-z]*)?\d{0,7}[a-z]{0,8}", value)
    ) and is_login(value)


def is_token(value: str) -> bool:
    return (
        bool(re.fullmatch(r"(?!/[a-z]+/|arn:)[^\s(>]{8,}", value))
        and is_not_a_word(value)
        and not _is_title(value)
    )


def is_inner_token(value: str) -> bool:
    """Under `authorization` also stand the scopes and actions that were asked for."""
    return is_token(value) and not re.match(
        r"[\w.:-]*/[a-z]{4}|[A-Za-z.]+[/:][A-Za-z*]{3}|\d{4}-\d\d-\d\d", value
    )


def is_base64(value: str) -> bool:
    return (
        len(value) % 4 == 0
        and bool(re.fullmatch(r"[A-Za-z0-9+/]{3,32}={0,2}", value))
        and is_not_a_word(value)
    )


def is_random(value: str) -> bool:
    return (
        len(value) >= 20 and len(re.findall(r"[a-z][A-Z0-9]|[0-9][A-Za-z]", value)) >= 6 and " " not in value
    )


def is_dialable(value: str) -> bool:
    """An international number without its plus, as messaging systems write it."""
    if not (value.isascii() and value.isdigit() and 11 <= len(value) <= 13):
        return False
    import phonenumbers  # slow to import, and rarely needed

    try:
        return phonenumbers.is_valid_number(phonenumbers.parse(f"+{value}"))
    except phonenumbers.NumberParseException:
        return False


is_part_of_a_date = re.compile(r"0?[1-9]|[12]\d|3[01]|(?:19|20)\d\d").fullmatch
is_short_code = re.compile(r"\d{3,8}").fullmatch

# A type that field names can give has its shape here, and its names in the language packs.
SHAPES: dict[pii.Type, Shape] = {
    # Not `PWD=/srv/app`, nor a scheme alone or in a sentence.
    pii.SECRET: lambda value: not re.match(r"/[a-z]+/|/[a-z]*$|(?i:bearer|basic)(?:$| \S* )", value),
    pii.PERSON: lambda value: len(value) <= 80 and "@" not in value and any(map(str.isalpha, value)),
    pii.USERNAME: is_username,
    pii.EMAIL: re.compile(r"[^\s@<]+@[^\s@,;>]+").fullmatch,
    pii.PHONE: re.compile(r"(?=(?:\D*\d){6})[\d +()./x-]{6,30}").fullmatch,
    pii.ADDRESS: lambda value: len(value) <= 250 and not _is_machine_address(value),  # as often a socket's
    pii.BIRTH_DATE: lambda value: _digits(3)(value) or (_digits(1)(value) and not value.isdigit()),
    pii.LOCATION: re.compile(rf"{_DEGREES}(?:[, ]+{_DEGREES})?").fullmatch,
    pii.CARD: _digits(8),
    pii.IBAN: _digits(8),
    pii.ID: _digits(2),
    pii.ACCOUNT: _digits(3),
}
