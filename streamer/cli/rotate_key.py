"""`streamer rotate-key`"""

from streamer.cli.options import Flat
from streamer.cli.stored import open_stored, present_key
from streamer.errors import ConfigError
from streamer.settings import VaultSettings


def run(*, store: Flat[VaultSettings] = VaultSettings()) -> None:
    """Change the key of a vault's namespace to STREAMER_NEW_KEY, or the one in STREAMER_NEW_KEY_FILE.

    Everyone keeps their surrogate. Running workers go on, and need the new key when they next start.
    """
    from streamer.store.header import WrongKey
    from streamer.store.keys import Key

    old, new = present_key(), Key.from_environment("STREAMER_NEW_KEY")
    if new is None:
        raise ConfigError("set STREAMER_NEW_KEY or STREAMER_NEW_KEY_FILE to the new key (streamer keygen)")
    if new.digest("compare", b"") == old.digest("compare", b""):
        raise ConfigError("the new key is the same as the old one")
    try:
        opened = open_stored(store, old)
    except WrongKey:  # an earlier run may have been cut short after the swap
        opened, old = open_stored(store, new), new
    with opened as vault:
        vault.rotate(old, new)
    print("the vault now takes only the new key")
