"""Field paths with wildcards: `*` within one name, `**` across any number of them."""

import re
from collections.abc import Iterable

from streamer.policy.schema import compile_pattern


class PathPatterns:
    """A pattern also covers all that lies under what it names. Arrays add nothing to a path."""

    def __init__(self, patterns: Iterable[str]) -> None:
        self._patterns = [(pattern, compile_pattern(_translate(pattern))) for pattern in patterns]

    def covers(self, path: tuple[str, ...]) -> bool:
        return self.first(path) is not None

    def first(self, path: tuple[str, ...]) -> str | None:
        if not self._patterns or not path:
            return None
        dotted = "".join(f"{name}." for name in path).encode(errors="replace")
        return next((pattern for pattern, compiled in self._patterns if compiled.match(dotted)), None)


def _translate(pattern: str) -> str:
    names = re.sub(r"\[\*?\]", "", pattern).split(".")
    parts = (
        r"(?:[^.]*\.)*" if name == "**" else "[^.]*".join(map(re.escape, name.split("*"))) + r"\."
        for name in names
    )
    return "(?i)" + "".join(parts)
