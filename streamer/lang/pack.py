"""What a language's file holds. `en.yaml` explains each part."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

Gender = Literal["f", "m", "any"]
TitlePlace = Literal["before", "after", "attached"]
FieldType = Literal[
    "SECRET", "PERSON", "USERNAME", "EMAIL", "PHONE", "ADDRESS", "BIRTH_DATE", "LOCATION", "CARD", "IBAN", "ID",
    "ACCOUNT",
]  # fmt: skip
FieldGroup = Literal[
    "tokens", "codes", "people", "also_software", "roles", "name_parts", "hints", "messages", "machine", "fillers"
]  # fmt: skip
Topic = Literal[
    "phone", "birth", "card", "document", "plate",
    "password", "pin", "account", "numbered", "number", "bank_account", "postcode", "post_box", "last_digits", "is",
    "quantity",
]  # fmt: skip


def _split(listed: object) -> object:
    return [item.strip() for item in listed.split(",") if item.strip()] if isinstance(listed, str) else listed


# Written as one string with commas, which loads many times faster than a YAML list.
Words = Annotated[tuple[str, ...], BeforeValidator(_split)]


class Pack(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    titles: dict[TitlePlace, dict[Gender, Words]]
    particles: Words = ()
    months: Annotated[Words, Field(min_length=12, max_length=12)]
    date_words: Words = ()
    digits: Annotated[Words, Field(min_length=10, max_length=10)]
    street_words: Words
    fields: dict[FieldType | FieldGroup, Words]
    cues: dict[Topic, Words]
    rules: tuple[dict[str, Any], ...] = ()  # as in a policy, whose schema checks them
