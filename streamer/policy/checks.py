"""Checksums and shapes that confirm a rule's match. Each gives the length of the valid start, or 0."""

import ipaddress
import re
from collections.abc import Callable
from importlib import import_module

from stdnum import luhn
from stdnum.iso7064 import mod_97_10

Check = Callable[[str], int]

_GROUP = re.compile(r"[0-9A-Za-z]+")
_ISSUER = re.compile(
    r"4\d{15}(?:\d{3})?|4\d{12}|(?:5[0-8]|2[2-7]|6\d|35|8[12])\d{14}|(?:62|35)\d{17}|3[47]\d{13}|3[0689]\d{12}"
    r"|(?:2131|1800)\d{11}"
)
# Accounts that belong to software or to a role, and words that follow "user" in ordinary sentences.
_NOT_A_LOGIN = frozenset(
    """root success failure ok admin administrator guest nobody daemon system default public shared all
    anonymous unknown none null user users test postgres mysql redis www-data apache nginx ubuntu
    ec2-user runner node app jenkins git me self local localhost current new service sshd news mail cron
    hadoop hdfs spark yarn oracle ftp invalid illegal a an the is was has had not id ids name and or to
    in on for from with by of at as does did can cannot could that this who may must will should logged
    login logout account accounts profile session sessions data input agent request requests created
    deleted updated found exists already authentication failed settings search list count signed
    password space mode group role roles type interface""".split()
)


# How a sentence about a password goes on when it is not giving one.
_REMARK = re.compile(
    r"(?i)(?:not|no|now|too|very|so|still|already|about|being|case|the|a|an|in|on|at|for|what|that|same|wrong|right"
    r"|(?:in)?correct|(?:in)?valid|weak|strong|empty|missing|old|new|fine|ok|okay|set|reset|lost|gone|due|sent"
    r"|forgotten|hidden|unknown|safe|secure|[a-z]+(?:ed|ly)|working|expiring|failing)\b"
)


def _whole(valid: Callable[[str], object]) -> Check:
    return lambda value: len(value) if valid(value) else 0


def _longest_start(valid: Callable[[str], object]) -> Check:
    """For values written in groups, where the pattern may have run on into the next word or number."""

    def check(value: str) -> int:
        groups = list(_GROUP.finditer(value))
        while groups and not valid("".join(group[0] for group in groups)):
            groups.pop()
        return groups[-1].end() if groups else 0

    return check


def _stdnum(module: str) -> Check:
    return _whole(lambda value: import_module(f"stdnum.{module}").is_valid(value))


def _is_iban(compact: str) -> bool:
    is_hash = re.fullmatch("[0-9a-f]+", compact)  # one in 97 has the checksum
    return not is_hash and 15 <= len(compact) <= 34 and mod_97_10.is_valid(compact[4:] + compact[:4])


def _is_ipv4(value: str) -> bool:
    return not value.startswith("127.") and value != "0.0.0.0"


def _is_ipv6(value: str) -> bool:
    try:
        address = ipaddress.IPv6Address(value)
    except ValueError:
        return False
    # Without a digit it is more likely code, as in `face::add`.
    return not (address.ipv4_mapped or address).is_loopback and any(map(str.isdigit, value))


def _ipv6(value: str) -> int:
    # Punctuation or a port may follow.
    starts = (value, value.rstrip(".:"), value.rpartition(":")[0])
    return next((len(start) for start in starts if _is_ipv6(start)), 0)


def _digits(value: str) -> int:
    return sum(map(str.isdigit, value))


def _is_phone(value: str) -> bool:
    number = re.split("[xe]", value)[0]
    is_date = re.match(r"\d{4}([-./])\d\d\1\d\d(?!\d)|\d\d?([-./])\d\d?\2\d{4}(?!\d)", number)
    return (
        7 <= _digits(number) <= 15
        and not is_date
        and not re.fullmatch(r"\+?\d+\.\d\d?|\d+\.\d+|1\d{12}", number)
    )


def is_login(value: str) -> bool:
    return value.lower() not in _NOT_A_LOGIN and any(map(str.isalpha, value)) and ":" not in value


def is_not_a_word(value: str) -> bool:
    """Tells a token or password from the word that would follow in a sentence about one."""
    return not re.fullmatch(r"[A-Za-z]?[a-z]*(?:[-_][a-z]+)*|[A-Z_]+|\W*|\$\{?\w+\}?|<\w+>|\[\w+\]", value)


CHECKS: dict[str, Check] = {
    "luhn": _longest_start(lambda digits: len(digits) >= 8 and luhn.is_valid(digits)),
    "card": _longest_start(lambda digits: _ISSUER.fullmatch(digits) and luhn.is_valid(digits)),
    "iban": _longest_start(_is_iban),
    "ipv4": _whole(_is_ipv4),
    "ipv6": _ipv6,
    "phone": _whole(_is_phone),
    "login": _whole(is_login),
    "not_a_word": _whole(is_not_a_word),
    "not_a_remark": _whole(lambda value: not _REMARK.match(value)),
    "three_digits": _whole(lambda value: _digits(value) >= 3),
    "vin": _whole(lambda value: 4 <= _digits(value) <= 14 and re.search("[G-Z]", value)),
    "aadhaar": _stdnum("in_.aadhaar"),
    "german_tax_id": _stdnum("de.idnr"),
    "my_number": _stdnum("jp.in_"),
}
