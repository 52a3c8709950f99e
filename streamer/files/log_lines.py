"""Tells a log file from a document, in which a value may run on over a line break."""

import re

_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_CLOCK = r"\d\d?[:.]\d\d[:.]\d\d(?:[.,:]\d+)?(?: ?(?:Z|UTC|GMT|[AP]M|[+-]\d\d:?\d\d))?"
_STAMP = (
    rf"(?:\d{{1,4}}[-/.](?:\d\d|{_MONTH})(?:[-/.]\d{{2,4}})?[T :-]{_CLOCK}"
    rf"|(?:[A-Z][a-z]{{2}} )?{_MONTH} +\d\d?,? (?:\d{{4}} )?{_CLOCK}(?: \d{{4}})?|\d\d:\d\d:\d\d(?:[.,]\d+)?)"
)
_LEVEL = r"(?<![A-Z])(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|ERR|SEVERE|CRIT(?:ICAL)?|FATAL|PANIC|LOG)[\s\]:|]"
_SIGNS = (
    rf"(?:<\d+>\d? ?)?\[?{_STAMP}\]?+(?![ -]*+(?:<[^>\n]+>|(?:[^\W\d]+ ?){{1,3}}:) )",  # but not a transcript's line
    rf"(?:<\d+>\d? ?)?{_STAMP} [a-zA-Z][\w.-]* [a-z][\w./()-]*: ",  # syslog
    rf"[IWEF]\d{{4}} {_CLOCK}",  # glog
    rf"(?:.?|\D{{0,160}}+\d.{{0,160}}?){_LEVEL}",  # first, or after a header, which has a number in it
    r'[^\n\]]{0,200}+\] "[A-Z]{3,7} ',  # an access log
    r"(?:GET|POST|PUT|PATCH|DELETE|HEAD) /",
    r'\s+at [\w$.<>]+ ?\(|\s+File "|Traceback \(',
    r"\[ *\d+\.\d{6}\]",  # the kernel's
)
_LOG_LINE = re.compile("|".join(_SIGNS))


def is_log_line(line: str) -> bool:
    return _LOG_LINE.match(line, 0, 300) is not None
