"""The header by which a vault knows its format, and in which it keeps its own keys.

| Format | Header | The vault's keys |
|---|---|---|
| 1 | `1:<check of the user's key>:<id>` | Both are the user's key for the namespace |
| 2 | `2:<the vault's keys, wrapped under the user's>:<id>` | They never change, so the user's key can |

The version also covers the entries, the fingerprints and the canonical forms that those are made from.
"""

import secrets
from typing import NamedTuple, Self

from streamer.errors import ConfigError
from streamer.store.keys import Key

NO_VAULT = "there is no vault in that place under that namespace"


class WrongKey(ConfigError):
    pass


class Header(NamedTuple):
    id: str
    key: Key
    token_key: Key

    @classmethod
    def new(cls, user_key: Key, namespace: str) -> Self:
        # Tokens and hashes are stored nowhere. They must outlive the vault, and agree with a run that has none.
        return cls(secrets.token_hex(8), Key.random(), user_key.for_namespace(namespace))

    @classmethod
    def read(cls, text: str, user_key: Key, namespace: str) -> Self:
        if not text:
            raise ConfigError(NO_VAULT)
        version, _, rest = text.partition(":")
        body, _, id = rest.partition(":")
        if version == "2":
            keys = user_key.unwrap(body, id)
        elif is_format_1(text):
            fits = body == user_key.digest("vault check", b"")[:16].hex()
            keys = [user_key.for_namespace(namespace)] * 2 if fits else None
        else:
            raise ConfigError("the vault is in a later format than version 2, which this streamer reads")
        if keys is None:
            raise WrongKey(
                "wrong key: the vault was made with another one, or its key was rotated. Use its present key, "
                "or a new vault or --namespace."
            )
        return cls(id, *keys)

    def write(self, user_key: Key) -> str:
        return f"2:{user_key.wrap([self.key, self.token_key], self.id)}:{self.id}"


def is_format_1(text: str) -> bool:
    return text.startswith("1:")


def id_in(text: str) -> str:
    return text.rpartition(":")[2]
