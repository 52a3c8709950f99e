"""Where surrogates are kept, under keyed fingerprints. No original value ever reaches a vault."""

import re
from pathlib import Path

from streamer.errors import ConfigError
from streamer.store.contract import Vault
from streamer.store.conversations import ConversationStore, MemoryConversations
from streamer.store.entry import Entry
from streamer.store.keys import Key
from streamer.store.sqlite import SqliteVault

__all__ = ["Entry", "Vault", "is_redis", "open_conversations", "open_vault"]


def is_redis(location: str | Path | None) -> bool:
    return isinstance(location, str) and bool(re.match(r"(rediss?(\+sentinel)?|unix)://", location))


def open_vault(
    location: str | Path | None,
    key: Key,
    *,
    namespace: str = "",
    expiry_seconds: int | None = None,
    create: bool = True,
    upgrade: bool = True,
) -> Vault:
    """A temporary vault for None, Redis for its URLs, and otherwise the SQLite file of that name.

    Without `create`, a mistyped name is an error and binds nothing to the key. Without `upgrade`, a vault in
    format 1 stays so, for the processes that still use it, and is fit only to be read.
    """
    if not re.fullmatch(r"[A-Za-z0-9_.-]{0,64}", namespace):
        raise ConfigError("a namespace has up to 64 letters, digits, dots, dashes and underscores")
    if expiry_seconds is not None and expiry_seconds < 1:
        raise ConfigError("the vault's expiry must be one second or more")
    if location is None:
        return SqliteVault(None, key, namespace, expiry_seconds, create, upgrade)
    if is_redis(location):
        from streamer.store.redis import RedisVault  # the client is slow to import

        return RedisVault(str(location), key, namespace, expiry_seconds, create, upgrade)
    # A mistyped URL must not become a file, least of all one named after a password.
    if not str(location) or re.match(r"\s*[\w+]{2,}:", str(location)):
        raise ConfigError(
            "a vault is a file name, or a URL that starts with redis://, rediss://, redis+sentinel:// or unix://"
        )
    return SqliteVault(Path(location).expanduser(), key, namespace, expiry_seconds, create, upgrade)


def open_conversations(
    vault: str | Path | None, namespace: str, expiry_seconds: float, most: int
) -> ConversationStore:
    """Beside the vault if that is Redis, and otherwise in this process."""
    if not is_redis(vault):
        return MemoryConversations(expiry_seconds, most)
    from streamer.store.redis_client import Client  # slow to import
    from streamer.store.redis_conversations import RedisConversations

    return RedisConversations(Client(str(vault)), namespace, expiry_seconds)
