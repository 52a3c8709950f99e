"""The segments of HL7 version 2 and of X12, whose values are known by their positions alone."""

import re
from collections.abc import Iterator
from itertools import chain, repeat

from streamer.codecs.fields import Field, Scope
from streamer.codecs.splitters.piece import Paths, Piece

# The names of a field's components, in order. The others go by the field's number.
_PERSON = ("family_name", "given_name", "middle_name")
_STAFF = ("employee_id", *_PERSON)
_ADDRESS = ("address.street", "address.line", "address.city", "", "address.zip")
_PHONE = ("phone", "", "", "email", "", "", "phone")
_PATIENT, _BIRTH, _SSN, _ACCOUNT = ("patient_id",), ("birth_date",), ("ssn",), ("account_number",)

_Layout = dict[int, tuple[str, ...]]  # by the field's number
_HL7: dict[str, _Layout] = {
    "PID": {
        2: _PATIENT, 3: _PATIENT, 4: _PATIENT, 5: _PERSON, 6: _PERSON, 7: _BIRTH, 9: _PERSON, 11: _ADDRESS,
        13: _PHONE, 14: _PHONE, 18: _ACCOUNT, 19: _SSN, 20: ("driver_license",), 21: _PATIENT,
    },
    "NK1": {2: _PERSON, 4: _ADDRESS, 5: _PHONE, 6: _PHONE, 16: _BIRTH, 37: _SSN},
    "GT1": {2: _ACCOUNT, 3: _PERSON, 4: _PERSON, 5: _ADDRESS, 6: _PHONE, 7: _PHONE, 8: _BIRTH, 12: _SSN},
    "IN1": {16: _PERSON, 18: _BIRTH, 19: _ADDRESS, 36: ("policy_number",), 49: ("member_id",)},
    "IN2": {1: ("employee_id",), 2: _SSN},
    "MRG": {1: _PATIENT, 3: _ACCOUNT, 4: _PATIENT, 7: _PERSON},
    "PV1": {7: _STAFF, 8: _STAFF, 9: _STAFF, 17: _STAFF, 19: _ACCOUNT},
    "ORC": {10: _STAFF, 11: _STAFF, 12: _STAFF},
    "OBR": {16: _STAFF},
}  # fmt: skip
_X12: dict[str, _Layout] = {
    "NM1": {3: _PERSON[:1], 4: _PERSON[1:2], 5: _PERSON[2:], 9: ("member_id",)},
    "N3": {1: _ADDRESS[:1], 2: _ADDRESS[1:2]},
    "N4": {1: _ADDRESS[2:3], 3: _ADDRESS[4:]},
    "DMG": {2: _BIRTH},
    "REF": {2: _SSN},
}
_LAYOUTS = _HL7 | _X12
MARKS = (*(f"{name}|" for name in _HL7), *(f"{name}*" for name in _X12))
# Logs write the carriage return between two segments in many ways. An `NM1` of kind 1 is a person's.
_BREAK = r"[\r\n]|\\[rn]|<CR>| [A-Z]{2}[A-Z0-9]\|"
_SEGMENT = re.compile(
    rf"""(?:(?<![\w|])|(?<=\\[rn]))({"|".join(_HL7)})(?=\|[0-9A-Z]{{0,4}}\||(?<=MRG)\|)(?=[^\r\n]{{0,300}}?(?:\^|\|\|))"""
    rf"""(?:(?!{_BREAK})[^"]){{0,5000}}+"""
    r"|(?<![\w*])(NM1(?=\*\w{2,3}\*1\*)|N[34](?=\*[^~\n]{1,200}+~)|DMG(?=\*D8\*)|REF(?=\*SY\*))[^~\r\n\"]{0,500}+"
)
_is_code = re.compile("[A-Z0-9]{1,3}").fullmatch  # from the standard's own tables


def split(field: Field, _: Paths) -> Iterator[Piece]:
    for segment in _SEGMENT.finditer(field.text):
        name, fields = segment[1] or segment[2], []
        scope = Scope(field.scope, (*field.path, name))
        for number, value in enumerate(_parts(segment.start(), segment[0], segment[0][len(name)])):
            names = _LAYOUTS[name].get(number, ())
            for repetition in _parts(*value, "~"):
                scope = Scope(field.scope, scope.path) if segment[1] else scope  # one for each person
                for (at, text), own in zip(_parts(*repetition, "^"), chain(names, repeat("")), strict=False):
                    if text and (own or not _is_code(text)):
                        path = (*scope.path, *(own or str(number)).split("."))
                        fields.append(field.child(at, at + len(text), "plain", path, scope))
        yield Piece(*segment.span(), fields)


def _parts(start: int, text: str, separator: str) -> Iterator[tuple[int, str]]:
    for part in text.split(separator):
        yield start, part
        start += len(part) + 1
