"""What a language's file holds. `en.yaml` explains each part."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

Gender = Literal["f", "m", "any"]
NameList = Literal["f", "m", "family"]
TitlePlace = Literal["before", "after", "attached"]
FieldType = Literal[
    "SECRET", "PERSON", "USERNAME", "EMAIL", "PHONE", "ADDRESS", "BIRTH_DATE", "LOCATION", "CARD", "IBAN", "ID",
    "ACCOUNT",
]  # fmt: skip
FieldGroup = Literal[
    "tokens", "codes", "people", "also_software", "roles", "name_parts", "hints", "messages", "machine", "fillers",
    "organisations",
    "logins", "handles", "parties", "grants", "speech", "speakers", "chats", "given_names", "family_names",
]  # fmt: skip
Topic = Literal[
    "phone", "birth", "card", "document", "plate",
    "password", "pin", "account", "numbered", "number", "bank_account", "postcode", "post_box", "last_digits", "is",
    "quantity", "reference", "user",
]  # fmt: skip


def _split(listed: object) -> object:
    return [item.strip() for item in listed.split(",") if item.strip()] if isinstance(listed, str) else listed


# Written as one string with commas, which loads many times faster than a YAML list.
Words = Annotated[tuple[str, ...], BeforeValidator(_split)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Prompting(_Strict):
    adjective: str
    address: str
    word: str


class Locale(_Strict):
    script: str = "LATIN"
    prior: float = 0.0
    neighbours: Words = ()
    domains: Words = ()
    clues: str = ""
    common_words: Words = ()
    address_clues: str = ""
    month_first: bool = False
    family_first: bool = False
    family_list: str = "last_names"
    patronymics: str = ""
    name_endings: dict[Gender, str] = {}
    names: dict[NameList, Words] = {}
    name_starts: dict[NameList, str] = {}
    name_ends: dict[NameList, Words] = {}
    towns: Words = ()
    regions: dict[str, Words] = {}
    streets: Words = ()
    street_kinds: Words = ()
    town_starts: Words = ()
    street_endings: Words = ()
    model: Prompting | None = None


class Pack(_Strict):
    titles: dict[TitlePlace, dict[Gender, Words]]
    particles: Words = ()
    legal_forms: Words = ()
    months: Annotated[Words, Field(min_length=12, max_length=12)]
    date_words: Words = ()
    days: Words = ()
    date_numbers: Words = ()
    digits: Annotated[Words, Field(min_length=10, max_length=10)]
    street_words: Words
    fields: dict[FieldType | FieldGroup, Words]
    cues: dict[Topic, Words]
    locales: dict[str, Locale] = {}
    rules: tuple[dict[str, Any], ...] = ()  # as in a policy, whose schema checks them
