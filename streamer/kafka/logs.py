"""The worker's log: one JSON object a line on stderr, with nothing in it that could quote a record."""

import logging
import sys
import traceback
from datetime import UTC, datetime

import orjson

from streamer.errors import StreamerError

# aiokafka's warnings name brokers and errors. Other libraries' may hold any object's repr.
_TRUSTED = ("streamer", "aiokafka")
_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def describe(error: BaseException) -> str:
    """An error of ours in full. Of any other only the class, since its message may quote a record."""
    if isinstance(error, StreamerError):
        return str(error)
    cause = f", from {describe(error.__cause__)}" if isinstance(error.__cause__, Exception) else ""
    return type(error).__name__ + cause


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
        }
        if record.name.partition(".")[0] in _TRUSTED:
            entry["message"] = record.getMessage()
            entry |= {name: value for name, value in vars(record).items() if name not in _STANDARD_FIELDS}
        else:
            entry["message"] = (
                f"a library's message is withheld; it came from {record.filename}:{record.lineno}"
            )
        if record.exc_info and (error := record.exc_info[1]):
            entry["error"] = describe(error)
            if not isinstance(error, StreamerError):
                frames = traceback.extract_tb(error.__traceback__)
                entry["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return orjson.dumps(entry, default=lambda value: type(value).__name__).decode()


def configure_logging(level: str) -> None:
    """`level` is for our own loggers. The libraries stay at WARNING: below it they print whole fetches."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter())
    handler.addFilter(_RepeatFilter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("streamer").setLevel(level.upper())
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # a record that fails to format would be printed with its arguments


def silence_libraries() -> None:
    """For commands that report a failure in their own words."""
    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)


class _RepeatFilter(logging.Filter):
    """While a broker is down, the client complains many times a second. Once in ten seconds will do."""

    def __init__(self) -> None:
        super().__init__()
        self._last_shown: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("streamer"):
            return True
        place = (record.pathname, record.lineno)
        if record.created - self._last_shown.get(place, 0) < 10:
            return False
        self._last_shown[place] = record.created
        return True
