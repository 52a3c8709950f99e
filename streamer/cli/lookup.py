"""`streamer lookup`"""

from streamer.cli.options import Flat
from streamer.cli.stored import TypeOption, open_stored, present_key, report_unknown, values
from streamer.settings import VaultSettings


def run(*, store: Flat[VaultSettings] = VaultSettings(), type: TypeOption = None) -> bool:
    """Print the surrogate of each value on stdin, one a line, to search scrubbed text with.

    A value that has none gives an empty line, and the exit status is 1.
    """
    from streamer.metrics import Metrics
    from streamer.surrogates import Surrogates

    missed = False
    with open_stored(store, present_key()) as vault:
        surrogates = Surrogates(vault, metrics=Metrics())
        for number, value in enumerate(values(), 1):
            found = surrogates.lookup(type and type.upper(), value)
            print(found or "", flush=True)
            if value and found is None:
                missed = True
                report_unknown(number)
    return missed
