"""The built-in types of personal data. A policy's own rules may add more."""

from typing import NewType

Type = NewType("Type", str)

PERSON = Type("PERSON")
EMAIL = Type("EMAIL")
PHONE = Type("PHONE")
ADDRESS = Type("ADDRESS")
DATE = Type("DATE")
CARD = Type("CARD")
IBAN = Type("IBAN")
ID = Type("ID")  # national, tax and vehicle ids
ACCOUNT = Type("ACCOUNT")  # any other number or code that points to a person
URL = Type("URL")
SECRET = Type("SECRET")
IP = Type("IP")
MAC = Type("MAC")
USERNAME = Type("USERNAME")
BIRTH_DATE = Type("BIRTH_DATE")
LOCATION = Type("LOCATION")  # exact coordinates

TYPES: tuple[Type, ...] = tuple(value for name, value in dict(globals()).items() if value == name)

# A whole field that the schema or the policy calls personal, and in which nothing says what it is.
FIELD = Type("FIELD")
