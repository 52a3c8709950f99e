"""The `streamer` command. Each subcommand's module imports heavy libraries only when it runs."""

import gc
import signal
import sys
import traceback

import typer

from streamer.cli.check import check
from streamer.cli.eval import evaluate
from streamer.cli.keygen import keygen
from streamer.cli.lookup import lookup
from streamer.cli.models import models
from streamer.cli.scan import scan
from streamer.cli.scrub import scrub
from streamer.cli.worker import worker
from streamer.errors import StreamerError

app = typer.Typer(
    help="Scrub personal data from logs, chats and Kafka topics.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(scrub)
app.command()(scan)
app.command()(worker)
app.command()(check)
app.command()(models)
app.command()(lookup)
app.command("eval")(evaluate)
app.command()(keygen)


def main() -> None:
    gc.set_threshold(50_000)  # a batch makes many objects and no cycles
    for number in (signal.SIGTERM, signal.SIGHUP):  # unwind, so that a half-written file is removed
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        app()
    except StreamerError as error:
        print(f"streamer: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"streamer: {error.strerror or type(error).__name__}", file=sys.stderr)
        sys.exit(74)
    except Exception as error:
        # An unforeseen error's message may quote the text being scrubbed; its class and place cannot.
        traceback.print_tb(error.__traceback__)
        print(f"streamer: internal error: {type(error).__name__}", file=sys.stderr)
        sys.exit(70)
