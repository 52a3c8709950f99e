"""`streamer lookup`"""

import sys
from collections.abc import Iterator
from contextlib import closing
from getpass import getpass
from typing import Annotated

from cyclopts import Parameter

from streamer.cli.options import Flat
from streamer.errors import ConfigError
from streamer.settings import VaultSettings


def run(
    *,
    store: Flat[VaultSettings] = VaultSettings(),
    type: Annotated[
        str | None, Parameter(help="PERSON, EMAIL and so on. Default: try each.", allow_config=False)
    ] = None,
) -> bool:
    """Print the surrogate of each value on stdin, one a line, to search scrubbed text with.

    A value that has none gives an empty line, and the exit status is 1.
    """
    from streamer.metrics import Metrics
    from streamer.store.keys import Key
    from streamer.store.vault import open_vault
    from streamer.surrogates import Surrogates

    key = Key.from_environment()
    if store.vault is None or key is None:
        raise ConfigError("lookup needs the --vault and the STREAMER_KEY that the text was scrubbed with")
    missed = False
    with closing(
        open_vault(
            store.vault, key, namespace=store.namespace, expiry_seconds=store.expiry_seconds, create=False
        )
    ) as opened:
        surrogates = Surrogates(key, opened, metrics=Metrics())
        for number, value in enumerate(_values(), 1):
            found = surrogates.lookup(type and type.upper(), value)
            print(found or "", flush=True)
            if value and found is None:
                missed = True
                print(f"streamer: line {number}: this value has no surrogate", file=sys.stderr)
    return missed


def _values() -> Iterator[str]:
    """Never from an argument, which other users and the shell's history would see."""
    if sys.stdin.isatty():
        yield getpass("Value (hidden): ").strip()
    else:
        yield from (line.decode("utf-8-sig", "replace").strip() for line in sys.stdin.buffer)
