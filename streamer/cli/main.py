"""The `streamer` command. A subcommand's module is loaded when it is named, and heavy libraries when it runs."""

import gc
import os
import signal
import sys
import traceback

from cyclopts import App, CycloptsError, Parameter, config

from streamer import __version__
from streamer.errors import StreamerError

COMMANDS = ("scrub", "scan", "worker", "check", "models", "lookup", "forget", "rotate-key", "eval", "keygen")
_PREFIX = "STREAMER_"

app = App(
    name="streamer",
    help="Scrub personal data from logs, chats and Kafka topics.",
    version=f"streamer {__version__}",
    config=config.Env(_PREFIX, command=False),
    default_parameter=Parameter(negative=(), allow_repeating=True, show_env_var=False),
    help_epilogue=f"An option also reads {_PREFIX}<OPTION>, as in {_PREFIX}MODE=redact.",
    help_format="plaintext",
    version_format="plaintext",
    exit_on_error=False,
    result_action="return_value",
)
for order, name in enumerate(COMMANDS):
    app.command(f"streamer.cli.{name.replace('-', '_')}:run", name=name, sort_key=order)


def main() -> None:
    gc.set_threshold(50_000)  # a batch makes many objects and no cycles
    for number in (signal.SIGTERM, signal.SIGHUP):  # unwind, so that a half-written file is removed
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    for name in [name for name, value in os.environ.items() if name.startswith(_PREFIX) and not value]:
        del os.environ[name]  # Compose and Helm write what is not set as empty
    status = _status()
    gc.freeze()  # or Python would search all that was loaded for cycles, several times, before it ends
    sys.exit(status)


def _status() -> int:
    try:
        if not set(sys.argv[1:2]) & {*COMMANDS, "--version"}:
            for name in COMMANDS:
                app[name]  # loads it, so that the list of commands has its summary
        return int(app() or 0)
    except CycloptsError:  # already shown
        return 2
    except StreamerError as error:
        print(f"streamer: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader has had enough, as `head` does
        return 128 + signal.SIGPIPE
    except OSError as error:
        print(f"streamer: {error.strerror or type(error).__name__}", file=sys.stderr)
        return 74
    except Exception as error:
        # An unforeseen error's message may quote the text being scrubbed; its class and place cannot.
        traceback.print_tb(error.__traceback__)
        print(f"streamer: internal error: {type(error).__name__}", file=sys.stderr)
        return 70
