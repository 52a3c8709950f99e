"""Tells a log's lines from prose, and where a line's header ends."""

import re

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_CLOCK = r"\d\d?[:.]\d\d[:.]\d\d(?:[.,:]\d+)?(?: ?(?:Z|UTC|GMT|[AP]M|[+-]\d\d:?\d\d))?"
_STAMP = (
    rf"(?:\d{{1,4}}[-/.](?:\d\d|{_MONTH})(?:[-/.]\d{{2,4}})?[T :-]{_CLOCK}"
    rf"|(?:[A-Z][a-z]{{2}} )?{_MONTH} +\d\d?,? (?:\d{{4}} )?{_CLOCK}(?: \d{{4}})?|\d\d:\d\d:\d\d(?:[.,]\d+)?)"
)
_LEVELS = "TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|ERR|SEVERE|CRIT(?:ICAL)?|FATAL|PANIC|LOG"
_LEVEL = rf"(?:\[ ?(?:\w+:)?(?i:{_LEVELS}) *\]|(?:{_LEVELS}|Info|Warning|Error)\b)"
# Threads, process ids and loggers. Anything that could be a name stays in the message.
_TRIMMING = (
    r"(?:[ \t:|,-]++|\[(?:main|\d++|[\w.-]*?(?:[Tt]hread|exec|pool|[Ww]orker)[\w.-]*+)\]|\d{1,7}(?= +(?:-|\[))"
    r"|[a-z]++(?:\.[a-z0-9]++)++\.[A-Z][\w$]*+(?![.@]))*+"
)
_HEADER = re.compile(
    rf"(?:<\d+>\d? ?)?\[?{_STAMP}\]?"
    rf"(?:{_TRIMMING}{_LEVEL}{_TRIMMING}| [a-zA-Z][\w.-]* (?:[\w./()-]+\[\d+\]|[a-z][\w./()-]*): )"
    rf"|[IWEF]\d{{4}} {_CLOCK} +\d+ [\w.-]+:\d+\] ",
    re.ASCII,
)
_LOG_SIGN = re.compile(
    rf"^(?:<\d+>\d? ?)?\[?{_STAMP}\]?+(?![ -]*+(?:<[^>\n]+>|(?:[^\W\d]+ ?){{1,3}}:) )"  # but not a transcript's line
    r'|^[^\n\]]{0,200}+\] "[A-Z]{3,7} '
    r'|^(?:GET|POST|PUT|PATCH|DELETE|HEAD) /|^\s+at [\w$.<>]+ ?\(|^\s+File "|^Traceback \(|^\[ *\d+\.\d{6}\]'
)
_LEVEL_WORD = re.compile(rf"(?:{_LEVELS})[\s\]:|](?<![A-Z]LOG.)(?<![A-Z]ERR.)")
_LEVEL_FIELDS = frozenset(
    [
        "level",
        "lvl",
        "severity",
        "levelname",
        "loglevel",
        "log.level",
        "log_level",
        "severitytext",
        "logger",
        "@l",
    ]
)
_TRANSPORT_FIELDS = frozenset(
    [
        "trace_id",
        "traceid",
        "span_id",
        "spanid",
        "pid",
        "$date",
        "status_code",
        "thread",
        "component",
        "hostname",
    ]
)
LOG_FIELDS = _LEVEL_FIELDS | _TRANSPORT_FIELDS


def header_length(line: str) -> int | None:
    """How much of a log line is header (perhaps none of it), or None if this is not a log line."""
    if match := _HEADER.match(line, 0, 300):
        return match.end()
    if _LOG_SIGN.match(line, 0, 300):
        return 0
    # A level opens the line, or follows a header of some other form, which has a number in it.
    level = _LEVEL_WORD.search(line, 0, 160)
    return 0 if level and (level.start() < 2 or any(map(str.isdigit, line[: level.start()]))) else None
