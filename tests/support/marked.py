"""Expectations written into the text itself: what stands in «…» goes, and all else stays as it is."""

import re

_MARK = re.compile("«(.*?)»", re.DOTALL)


def unmarked(text):
    return _MARK.sub(r"\1", text)


def redacted(text):
    """A pattern for the redacted text. A value may go as several placeholders; a JSON number gains quotes."""
    kept = _MARK.split(text)[::2]
    return re.compile(r'(?:"?\[[A-Z_0-9]+\]"?[ ,\r\n]*)+?'.join(map(re.escape, kept)))
