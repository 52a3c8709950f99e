"""A policy as users write it."""

import hashlib
from typing import Annotated, Any, Literal, Self

import re2
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator

from streamer.policy.checks import CHECKS
from streamer.spans import TYPES

Operator = Literal["surrogate", "redact", "mask", "hash", "keep", "off"]


def compile_pattern(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    return re2.compile(pattern.encode(), options)


def _linear_pattern(pattern: str) -> str:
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
    if name not in CHECKS:
        raise ValueError(f"unknown check; choose from {', '.join(CHECKS)}")
    return name


Pattern = Annotated[str, AfterValidator(_linear_pattern)]
TypeName = Annotated[str, StringConstraints(pattern=r"^[A-Z][A-Z0-9_]*$")]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)


class Treatment(_Strict):
    operator: Operator = "surrogate"
    keep_last: int = Field(default=0, ge=0)  # letters and digits that `mask` leaves at the end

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
        return self


class Examples(_Strict):
    match: list[Text] = Field(min_length=1)  # «…» may mark the exact value
    ignore: list[Text] = []


class Rule(_Strict):
    id: Annotated[str, StringConstraints(pattern=r"^[\w-]+$")]
    type: TypeName
    pattern: Pattern  # the first group that takes part, if any, is the value
    near: list[Text] = []
    not_after: Pattern | None = None
    check: Annotated[str, AfterValidator(_known_check)] | None = None
    standalone: bool = False
    prose_only: bool = False
    examples: Examples


class Fields(_Strict):
    force: dict[Text, TypeName] = {}
    skip: list[Text] = []
    drop: list[Text] = []


class Conversations(_Strict):
    fields: list[Text] = ["conversation_id", "chat_id", "dialog_id", "dialogue_id"]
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
    deny: dict[TypeName, list[Text]] = Field(default={}, repr=False)
    rules: list[Rule] = []
    conversations: Conversations = Conversations()
    limits: Limits = Limits()

    @property
    def digest(self) -> str:
        """Names what the policy says, whatever its comments and layout."""
        return hashlib.sha256(self.model_dump_json(exclude_defaults=True).encode()).hexdigest()[:16]

    def treatment(self, type: str) -> Treatment:
        return self.types.get(type, _DEFAULT_TREATMENT)

    def unknown_types(self) -> list[str]:
        """Types that are given an operator but that nothing would ever find: most likely misspelt."""
        known = {*TYPES, *self.deny, *self.fields.force.values(), *(rule.type for rule in self.rules)}
        return [name for name in self.types if name not in known]


_DEFAULT_TREATMENT = Treatment()
