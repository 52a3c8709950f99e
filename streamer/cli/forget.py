"""`streamer forget`"""

import sys

from streamer import pii
from streamer.cli.options import Flat
from streamer.cli.stored import TypeOption, open_stored, present_key, report_unknown, values
from streamer.errors import ConfigError
from streamer.settings import VaultSettings


def run(*, store: Flat[VaultSettings] = VaultSettings(), type: TypeOption = None) -> bool:
    """Erase each value on stdin, one a line, from the vault, with what follows from it.

    If the vault does not know a value, the others are still erased, and the exit status is 1.
    """
    from streamer.erasure import forget

    with open_stored(store, present_key(), upgrade=True) as vault:
        lines = {number: value for number, value in enumerate(values(), 1) if value}
        if not lines:
            raise ConfigError("there is nothing to forget: give the values on stdin, one a line")
        done = forget(vault, list(lines.values()), pii.Type(type.upper()) if type else None)
    for number, found in zip(lines, done.found, strict=True):
        if not found:
            report_unknown(number)
    print(f"entries erased: {done.erased}")
    if done.from_format_1:
        print(
            f"streamer: entries from format 1: {done.from_format_1}. Their surrogates were drawn from the key, "
            "so its holder can still work them out: see docs/vault.md",
            file=sys.stderr,
        )
    return not all(done.found)
