"""Cards, IBANs and national ids: a number that passes its check gets a surrogate that passes too."""

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from itertools import chain
from string import ascii_lowercase, digits
from typing import Any, NamedTuple

from streamer import lang, pii
from streamer.surrogates.keyed_random import KeyedRandom
from streamer.surrogates.scripts import pronounceable, scramble

_IBAN = re.compile(r"[a-z]{2}\d\d[a-z0-9]{11,30}")
_SSN = re.compile(r"\d{3}[ -]\d\d[ -]\d{4}")
# The digits that tell a card's network: one for Visa, two for the large ranges, and four for the others.
_NETWORK = re.compile(r"4|3[4678]|5[1-5]|6[25]|\d{4}")
_TWO_CHECK_DIGITS = ("be.nn", "br.cpf", "fr.nir", "ru.inn", "tr.tckimlik")
_TRIES = 40


def valid_like(prefix: str, core: str, type: pii.Type, text: str, rng: KeyedRandom) -> str | None:
    """A new core that is valid after the prefix, or None if the original follows no scheme that we know."""
    number = prefix + core
    if _IBAN.fullmatch(number) and (
        type == pii.IBAN or _stdnum("iban").is_valid(number, check_country=False)
    ):
        account = _national_account(number[:2], number[4:], rng)
        return f"{number[:2]}{_stdnum('iban').calc_check_digits(number[:2] + '00' + account)}{account}"
    is_card = number.isdecimal() and 12 <= len(number) <= 19
    if type == pii.ID or _SSN.fullmatch(text) or (type != pii.CARD and len(number) in (17, 18)):
        for scheme in (*_SCHEMES, *(_schemes_of_packs() if type == pii.ID else ())):
            if re.fullmatch(scheme.pattern, number) and _stdnum(scheme.module).is_valid(number):
                return _by_scheme(scheme, prefix, number, rng)
    if is_card and (type == pii.CARD or _stdnum("luhn").is_valid(number)):
        network = found[0] if (found := _NETWORK.match(core)) else ""
        body = network + rng.digits(len(core) - len(network) - 1)
        return body + str(_stdnum("luhn").calc_check_digit(prefix + body))
    return None


def _national_account(country: str, account: str, rng: KeyedRandom) -> str:
    """Some countries' account numbers have check digits of their own, within the IBAN."""
    new = scramble(account, rng)
    if not account.isdecimal():
        return new
    if country == "es" and len(new) == 20:
        return f"{new[:8]}{_stdnum('es.ccc').calc_check_digits(new)}{new[10:]}"
    if country == "be":  # whose banks are numbered sparsely
        body = account[:3] + new[3:-2]
        return f"{body}{int(body) % 97 or 97:02}"
    if country in ("fr", "mc", "pt", "me", "rs", "si"):  # all of a country's leave one remainder
        return f"{new[:-2]}{(int(account) - int(new[:-2]) * 100) % 97 or 97:02}"
    return new


def _birth_date(rng: KeyedRandom) -> str:
    return f"{rng.between(1950, 1999)}{rng.between(1, 12):02}{rng.between(1, 28):02}"


def _any(number: str, rng: KeyedRandom) -> str:
    return scramble(number, rng)


def _chinese_resident(number: str, rng: KeyedRandom) -> str:
    # The central districts of provincial capitals: province, 01, and a low district number.
    province = rng.pick((11, 12, 13, 14, 21, 22, 23, 31, 32, 33, 34, 35, 36, 37, 41, 42, 43, 44, 51, 61))
    return f"{province}010{rng.between(2, 6)}{_birth_date(rng)}{rng.digits(4)}"


def _curp(number: str, rng: KeyedRandom) -> str:
    state = rng.pick(("df", "jc", "mc", "nl", "pl", "vz", "gt", "ch", "sr", "yn"))
    consonants = pronounceable(6, rng)[::2]
    return f"{pronounceable(4, rng)}{_birth_date(rng)[2:]}{number[10]}{state}{consonants}00"


def _rfc(number: str, rng: KeyedRandom) -> str:
    return pronounceable(4, rng) + _birth_date(rng)[2:] + scramble(number[10:], rng)


def _pan(number: str, rng: KeyedRandom) -> str:
    return (
        scramble(number[:3], rng) + number[3] + scramble(number[4:], rng)
    )  # the fourth is the holder's type


def _german_tax(number: str, rng: KeyedRandom) -> str:
    """Nine different digits, and one of them again."""
    left = list(digits)
    left.remove(number[0])
    # A leading 1 counts as a dialling prefix, and has to stay.
    drawn = [number[0], *(left.pop(rng.below(len(left))) for _ in range(8))]
    drawn.insert(rng.between(1, 9), rng.pick(drawn))
    return "".join(drawn) + "0"


class _Scheme(NamedTuple):
    pattern: str
    module: str  # of python-stdnum
    draw: Callable[[str, KeyedRandom], str] = _any


_SCHEMES = (
    _Scheme(r"\d{9}", "us.ssn"),
    _Scheme(r"\d{12}", "in_.aadhaar"),
    _Scheme(r"\d{12}", "jp.in_"),
    _Scheme(r"\d{11}", "de.idnr", _german_tax),
    _Scheme(r"[a-z]{5}\d{4}[a-z]", "in_.pan", _pan),
    _Scheme(r"\d{17}[\dx]", "cn.ric", _chinese_resident),
    _Scheme(r"[a-z]{4}\d{6}[hm][a-z]{5}\w\d", "mx.curp", _curp),
    _Scheme(r"[a-z]{4}\d{6}\w{3}", "mx.rfc", _rfc),
    _Scheme(r"\d{8}[a-z]", "es.dni"),
)


@cache
def _schemes_of_packs() -> list[_Scheme]:
    """Those that rules check, each at the length of its rule's example."""
    return [
        _Scheme(rf"\w{{{sum(map(str.isalnum, marked))}}}", rule["check"].removeprefix("stdnum."))
        for rule in lang.rules()
        if rule.get("check", "").startswith("stdnum.")
        for marked in re.findall("«(.*)»", rule["examples"]["match"][0])
    ]


def _by_scheme(scheme: _Scheme, prefix: str, number: str, rng: KeyedRandom) -> str | None:
    """Draw the body, and let the validator choose the last character, or the last two digits."""
    is_valid = _stdnum(scheme.module).is_valid
    for _ in range(_TRIES):
        drawn = scheme.draw(number, rng)[len(prefix) :]
        if drawn[0] == "0":
            continue
        singles = drawn[-1] + (digits if number[-1] in digits else ascii_lowercase)
        pairs = (f"{pair:02}" for pair in range(100 if scheme.module in _TWO_CHECK_DIGITS else 0))
        for end in chain(singles, pairs):
            if is_valid(prefix + drawn[: -len(end)] + end):
                return drawn[: -len(end)] + end
    return None


@cache
def _stdnum(name: str) -> Any:
    return import_module(f"stdnum.{name}")
