"""Checksums and shapes that confirm a rule's match. Each gives the length of the valid start, or 0."""

import ipaddress
import re
from base64 import b64decode
from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from itertools import pairwise
from typing import cast

from stdnum import luhn
from stdnum.iso7064 import mod_97_10

from streamer import lang
from streamer.policy.schema import CheckName

Check = Callable[[str], int]

_GROUP = re.compile(r"[0-9A-Za-z]+")
_ISSUER = re.compile(
    r"4\d{15}(?:\d{3})?|4\d{12}|(?:5[0-8]|2[2-7]|6\d|35|8[12])\d{14}|(?:62|35)\d{17}|3[47]\d{13}|3[0689]\d{12}"
    r"|(?:2131|1800)\d{11}"
)
# Accounts that belong to software or to a role.
_SYSTEM_ACCOUNTS = """root admin administrator sa guest nobody daemon system sys bin default public shared anonymous
    operator service local localhost network postgres mysql redis mongodb elastic kibana www-data www apache nginx
    ubuntu ec2-user runner node app jenkins git sshd news mail cron ftp lp postfix hadoop hdfs spark yarn oracle test
    localsystem networkservice localservice windows appuser prometheus grafana prod production staging""".split()
# What follows "user" in ordinary sentences and in the paths of web services.
_NOT_A_NAME = """success failure ok all unknown none null user users me self current new invalid illegal a an the is was
    has had not id ids name and or to in on for from with by of at as does did can cannot could that this who may must
    will should logged login logout account accounts profile session sessions data input agent request requests created
    deleted updated found exists already authentication failed settings search list count signed password space mode
    group role roles type interface unset phone trace debug info notice warn warning error fatal
    eq ne gt lt gte lte""".split()
_NOT_A_LOGIN = frozenset(_SYSTEM_ACCOUNTS + _NOT_A_NAME)
_FILE_NAME = re.compile(
    r"\.(?:php|aspx?|jsp|html?|js|css|json|xml|png|jpe?g|gif|svg|webp|exe|dll|log|txt|gz|zip"
    r"|service|socket|timer|target|mount|slice|scope|device|path)\Z"  # systemd's units
)
_NOT_A_MAILBOX = re.compile(r"^git@|@(?:openssh\.com|libssh\.org)\Z")  # a remote, and SSH's algorithms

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
    return _whole(lambda value: import_module(module).is_valid(value))


def _is_iban(compact: str) -> bool:
    is_hash = re.fullmatch("[0-9a-f]+", compact)  # one in 97 has the checksum
    if is_hash or not re.fullmatch(r"[A-Z0-9]+|[a-z0-9]+", compact):  # ids in base64 mix their case
        return False
    return 15 <= len(compact) <= 34 and mod_97_10.is_valid(compact[4:] + compact[:4])


@lru_cache(maxsize=4096)
def _is_ipv4(value: str) -> bool:
    """Not loopback, a mask or a multicast group, which point to no one."""
    octets = [int(part) for part in value.split(".") if part.isdecimal()]
    return len(octets) < 4 or (0 < octets[0] < 224 and octets[0] != 127 and max(octets) < 256)


def _is_ipv4_in_host(value: str) -> bool:
    octets = [int(part) for part in value.split("-")]
    is_time = all(len(part) == 2 for part in value.split("-")) and re.search(r"\b0\d", value)
    return max(octets) < 256 and not is_time and _is_ipv4(value.replace("-", "."))


def _is_mac(value: str) -> bool:
    digits = re.sub("[:.-]", "", value).lower()
    return len(set(digits)) > 1 and not (digits.isdigit() and ":" not in value and digits[0] != "0")


def _is_ipv6(value: str) -> bool:
    if len(value) < 6:  # a slice, as in `rows[1::2]`
        return False
    try:
        address = ipaddress.IPv6Address(value)
    except ValueError:
        return False
    # Without a digit it is more likely code, as in `face::add`.
    plain = address.ipv4_mapped or address
    return not (plain.is_loopback or plain.is_multicast or plain.is_unspecified) and any(
        map(str.isdigit, value)
    )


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


def is_system_account(name: str) -> bool:
    return name.lower() in _SYSTEM_ACCOUNTS


def is_login(value: str) -> bool:
    name = value.rpartition("\\")[2].lower()
    is_machine = (
        name.endswith("$") or name.startswith("_") or re.search(r":|\d{9}", name) or _FILE_NAME.search(name)
    )
    return name not in _NOT_A_LOGIN and any(map(str.isalpha, name)) and not is_machine


def _is_password(value: str) -> bool:
    """Of what follows the word with no colon: not a word, a remark in brackets, a path or a setting."""
    return (
        len(value) > 3
        and is_not_a_word(value)
        and not re.match(r"[(\[{/=:-]|[\w.-]+[=:]|[A-Za-z]+[,.)\]]", value)
    )


def _is_base64(value: str) -> bool:
    """Of random bytes, in which two characters in five are capitals: not hex, a path or a name in camel case."""
    return 5 * sum(map(str.isupper, value)) > len(value) and value != value.upper()


def _is_base64_end(value: str) -> bool:
    """Too short for `_is_base64` to judge: its padding shows it, or that its cases change as no words' do."""
    if len(value) % 2 or len(value) > 76:
        return False
    in_words = sum(map(len, re.findall("[a-z]{3,}|[A-Z]{5,}|[0-9]{3,}", value)))
    is_camel_case = re.fullmatch(r"(?:[A-Z]?[a-z]++)++\d*", value)
    is_mixed = value not in (value.upper(), value.lower()) and 2 * in_words <= len(value)
    return value.endswith("==") or (is_mixed and not is_camel_case)


def _is_user_and_password(value: str) -> bool:
    try:
        text = b64decode(value + "==").decode()
    except ValueError:
        return False
    return ":" in text and text.isprintable()


def _is_counting(value: str) -> bool:
    """Such as "one two three", "1 1 1" or "A B C"."""
    places = [lang.digit_words().get(word, ord(word[0])) for word in re.findall(r"\w+", value.lower())]
    return len(places) > 1 and len({after - before for before, after in pairwise(places)}) == 1


def is_not_a_word(value: str) -> bool:
    """Tells a token or password from the word that would follow in a sentence about one."""
    return not re.fullmatch(r"[A-Za-z]?[a-z]*(?:[-_][a-z]+)*|[A-Z_]+|\W*|\$\{?\w+\}?|<\w+>|\[\w+\]", value)


def check_named(name: str) -> Check:
    return _stdnum(name) if name.startswith("stdnum.") else _CHECKS[cast(CheckName, name)]


_CHECKS: dict[CheckName, Check] = {
    "luhn": _longest_start(lambda digits: len(digits) >= 8 and luhn.is_valid(digits)),
    "card": _longest_start(lambda digits: _ISSUER.fullmatch(digits) and luhn.is_valid(digits)),
    "iban": _longest_start(_is_iban),
    "email": _whole(lambda value: not _NOT_A_MAILBOX.search(value) and not _FILE_NAME.search(value)),
    "profile": _whole(lambda value: is_login(value.rpartition("/")[2])),
    "ipv4": _whole(_is_ipv4),
    "ipv4_host": _whole(_is_ipv4_in_host),
    "ipv6": _ipv6,
    "mac": _whole(_is_mac),
    "phone": _whole(_is_phone),
    "login": _whole(is_login),
    "password": lambda value: _whole(_is_password)(re.split("<[/|]", value)[0]),  # up to a closing tag
    "base64": _whole(_is_base64),
    "base64_end": _whole(_is_base64_end),
    "user_and_password": _whole(_is_user_and_password),
    "not_a_word": _whole(is_not_a_word),
    "not_a_remark": _whole(lambda value: not _REMARK.match(value)),
    "not_counting": _whole(lambda value: not _is_counting(value)),
    "three_digits": _whole(lambda value: _digits(value) >= 3),
    "vin": _whole(lambda value: 4 <= _digits(value) <= 14 and re.search("[G-Z]", value)),
    "aadhaar": _stdnum("stdnum.in_.aadhaar"),
    "german_tax_id": _stdnum("stdnum.de.idnr"),
    "my_number": _stdnum("stdnum.jp.in_"),
}
