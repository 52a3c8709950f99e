"""A policy as users write it."""

import hashlib
import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

import re2
import stdnum
from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    IPvAnyNetwork,
    StringConstraints,
    ValidationInfo,
    model_validator,
)

from streamer import pii

Operator = Literal["surrogate", "redact", "mask", "hash", "keep", "off"]
CheckName = Literal[
    "luhn", "card", "iban", "email", "profile", "ipv4", "ipv4_host", "ipv6", "mac", "phone", "login", "password",
    "not_a_word", "not_a_remark", "not_counting", "three_digits", "vin", "aadhaar", "german_tax_id", "my_number",
    "base64",
    "base64_end",
    "user_and_password",
]  # fmt: skip


def compile_pattern(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    return re2.compile(pattern.encode(), options)


def _linear_pattern(pattern: str, validation: ValidationInfo) -> str:
    if validation.context and validation.context["trusted"]:
        return pattern
    try:
        compiled = compile_pattern(pattern)
    except re2.error as error:
        cause = error.args[0].decode().split(":")[0]
        raise ValueError(
            f"not an RE2 pattern, which has no look-around or back-references ({cause})"
        ) from None
    if compiled.fullmatch(b""):
        raise ValueError("the pattern matches empty text")
    return pattern


def _known_check(name: str) -> str:
    if name not in get_args(CheckName) and not _is_stdnum_validator(name):
        raise ValueError(f"unknown check; choose from {', '.join(get_args(CheckName))}, or stdnum.<module>")
    return name


def _is_stdnum_validator(name: str) -> bool:
    folder = Path(stdnum.__path__[0]).parent
    return (
        bool(re.fullmatch(r"stdnum(?:\.\w+)+", name)) and (folder / f"{name.replace('.', '/')}.py").exists()
    )


Pattern = Annotated[str, AfterValidator(_linear_pattern)]
TypeName = Annotated[pii.Type, StringConstraints(pattern=r"^[A-Z][A-Z0-9_]*$")]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)


class Treatment(_Strict):
    operator: Operator = "surrogate"
    keep_last: int = Field(default=0, ge=0)  # letters and digits that `mask` leaves at the end
    # The leading bits of an IP address that its surrogate shares.
    keep_prefix: int = Field(default=0, ge=0, le=24)
    keep_prefix_v6: int = Field(default=0, ge=0, le=64)

    @property
    def spares(self) -> bool:
        return self.operator in ("keep", "off")

    @model_validator(mode="before")
    @classmethod
    def _from_word(cls, value: object) -> object:
        if isinstance(value, str):
            return {"operator": {"on": "surrogate", "true": "surrogate", "false": "off"}.get(value, value)}
        return value

    @model_validator(mode="after")
    def _only_mask_keeps(self) -> Self:
        if self.keep_last and self.operator != "mask":
            raise ValueError("keep_last goes with the operator mask")
        if (self.keep_prefix or self.keep_prefix_v6) and self.operator != "surrogate":
            raise ValueError("keep_prefix goes with the operator surrogate")
        return self


class Examples(_Strict):
    match: list[Text] = Field(min_length=1)  # «…» may mark the exact value
    ignore: list[Text] = []


class Rule(_Strict):
    id: Annotated[str, StringConstraints(pattern=r"^[\w-]+$")]
    type: TypeName
    pattern: Pattern  # the first group that takes part, if any, is the value
    keywords: list[Text] = []  # every match holds one, so that text without them is passed over
    near: list[Text] = []
    not_after: Pattern | None = None
    not_before: Pattern | None = None
    not_under: Pattern | None = None
    check: Annotated[str, AfterValidator(_known_check)] | None = None
    standalone: bool = False
    prose_only: bool = False
    uncommon: bool = False
    examples: Examples


class Fields(_Strict):
    force: dict[Text, TypeName] = {}
    skip: list[Text] = []
    drop: list[Text] = []


class Topic(_Strict):
    only: list[Text]  # no other field passes as it is


class Conversations(_Strict):
    fields: list[Text] = ["conversation_id", "chat_id", "dialog_id", "dialogue_id", "conversation_sid"]
    # Logs have these too, so they count only in a record that has a speaker or a field such as `text`.
    chat_fields: list[Text] = [
        "thread_ts", "thread_id", "session_id", "ticket_id", "call_id", "contact_id", "room_id", "channel_id",
        "channel",
    ]  # fmt: skip
    kafka_key: bool = False
    max_remembered: int = Field(default=20_000, ge=1)
    expiry_seconds: float = Field(default=3600, gt=0)


class Limits(_Strict):
    max_message_bytes: int = Field(default=16 << 20, ge=1)
    # Where a child process can be held to them, as in the Kafka worker.
    max_message_seconds: float = Field(default=30, gt=0)
    max_message_memory_bytes: int = Field(default=1 << 30, ge=1)


class Policy(_Strict):
    version: int = Field(default=1, ge=1, le=1)
    types: dict[TypeName, Treatment] = {}
    fields: Fields = Fields()
    allow: list[Text] = Field(default=[], repr=False)
    allow_patterns: list[Pattern] = Field(default=[], repr=False)
    allow_networks: list[IPvAnyNetwork] = []
    deny: dict[TypeName, list[Text]] = Field(default={}, repr=False)
    rules: list[Rule] = []
    disable: dict[Text, list[Text]] = {}  # a rule's id or `model`, and the paths on which it does not run
    tags: dict[Text, Literal["off", "false"] | TypeName] = {}  # a schema's tag, and the type of its fields
    topics: dict[Text, Topic] = {}  # by name, in which `*` stands for anything
    conversations: Conversations = Conversations()
    limits: Limits = Limits()

    @property
    def digest(self) -> str:
        """Names what the policy says, whatever its comments and layout."""
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:16]

    def treatment(self, type: pii.Type) -> Treatment:
        if type == pii.BIRTH_DATE and type not in self.types and not self.treatment(pii.DATE).spares:
            return self.treatment(pii.DATE)  # sparing other dates does not expose it
        if type == pii.FIELD and type not in self.types and type not in self._own_types:
            return _PLACEHOLDER
        return self.types.get(type, _DEFAULT_TREATMENT)

    @property
    def tag_types(self) -> dict[str, pii.Type]:
        """By tags in capitals."""
        own = {tag.upper(): type for tag, type in self.tags.items()}
        tags = {type: type for type in pii.TYPES} | dict.fromkeys(_PERSONAL_TAGS, pii.FIELD) | own
        return {tag: pii.Type(type) for tag, type in tags.items() if type.isupper()}

    def only(self, topic: str) -> tuple[str, ...] | None:
        """The fields that may pass, by the first entry that names the topic. None if any may."""
        return next(
            (tuple(each.only) for name, each in self.topics.items() if fnmatchcase(topic, name)), None
        )

    @property
    def _own_types(self) -> set[str]:
        return {*self.deny, *self.fields.force.values(), *(rule.type for rule in self.rules)}

    def unknown_types(self) -> list[str]:
        """Types that are given an operator but that nothing would ever find: most likely misspelt."""
        known = {*pii.TYPES, pii.FIELD, *self._own_types, *self.tags.values()}
        return [name for name in self.types if name not in known]


_DEFAULT_TREATMENT, _PLACEHOLDER = Treatment(), Treatment(operator="redact")
_PERSONAL_TAGS = ("PII", "PRIVATE", "SENSITIVE", "DEBUG_REDACT")
