"""What the commands that work on a stored vault share."""

import sys
from collections.abc import Iterator
from contextlib import closing
from getpass import getpass
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from streamer.errors import ConfigError
from streamer.settings import VaultSettings

if TYPE_CHECKING:
    from streamer.store.contract import Vault
    from streamer.store.keys import Key

TypeOption = Annotated[
    str | None, Parameter(help="PERSON, EMAIL and so on. Default: try each.", allow_config=False)
]


def present_key() -> "Key":
    from streamer.store.keys import Key

    if key := Key.from_environment():
        return key
    raise ConfigError("this needs the --vault and the STREAMER_KEY that the text was scrubbed with")


def open_stored(store: VaultSettings, key: "Key", *, upgrade: bool = False) -> "closing[Vault]":
    from streamer.store.vault import open_vault

    if store.vault is None:
        raise ConfigError("this needs the --vault that the text was scrubbed with")
    return closing(
        open_vault(
            store.vault,
            key,
            namespace=store.namespace,
            expiry_seconds=store.expiry_seconds,
            create=False,
            upgrade=upgrade,
        )
    )


def values() -> Iterator[str]:
    """Never from an argument, which other users and the shell's history would see."""
    if sys.stdin.isatty():
        yield getpass("Value (hidden): ").strip()
    else:
        yield from (line.decode("utf-8-sig", "replace").strip() for line in sys.stdin.buffer)


def report_unknown(line: int) -> None:
    print(f"streamer: line {line}: this value has no surrogate", file=sys.stderr)
