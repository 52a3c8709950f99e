"""All that a field's path settles, by its name and by the policy. It is worked out once for each path."""

from functools import lru_cache
from typing import NamedTuple

from streamer import lang, pii
from streamer.codecs.fields import Path
from streamer.detect.fields.names import Meaning, meaning_of
from streamer.policy.paths import PathPatterns
from streamer.policy.schema import Policy
from streamer.text import name_words


class Role(NamedTuple):
    meaning: Meaning
    forced: pii.Type | None = None
    is_skipped: bool = False
    disabled: frozenset[str] = frozenset()  # rules, and `model`
    is_in_chat: bool = False  # under `messages` or the like
    is_speaker: bool = False
    is_speech: bool = False  # its name is for what people say, rather than for what programs log


class Roles:
    def __init__(self, policy: Policy) -> None:
        self._forced_types = policy.fields.force
        self._force, self._skip = PathPatterns(policy.fields.force), PathPatterns(policy.fields.skip)
        self._disabled = {name: (paths, PathPatterns(paths)) for name, paths in policy.disable.items()}
        self.of = lru_cache(maxsize=8192)(self._of)

    def _of(self, path: Path) -> Role:
        disabled = frozenset(
            name for name, (written, paths) in self._disabled.items() if "**" in written or paths.covers(path)
        )
        if not path:
            return Role(Meaning("message"), disabled=disabled)
        # A flattened name, such as `gen_ai.prompt.0.content`, is a path of its own.
        names = ["".join(name_words(part)) for name in path[-4:] for part in name[-200:].split(".")]
        forced, meaning = self.forced_type(path), meaning_of(path[-1], path[-2] if len(path) > 1 else "")
        if forced == pii.DATE and meaning.type == pii.BIRTH_DATE:  # or it would differ in every message
            forced = pii.BIRTH_DATE
        return Role(
            meaning,
            forced,
            not forced and self._skip.covers(path),
            disabled,
            is_in_chat=not lang.field_names("chats").isdisjoint(names),
            is_speaker=names[-1] in lang.field_names("speakers"),
            is_speech=names[-1] in lang.field_names("speech"),
        )

    def forced_type(self, path: Path) -> pii.Type | None:
        return self._forced_types.get(self._force.first(path) or "")

    def is_named(self, path: Path) -> bool:
        """Whether the policy speaks of it."""
        role = self.of(path)
        return bool(role.forced) or role.is_skipped

    def is_whole(self, path: Path) -> bool:
        """Whether its value is one thing, whatever it looks like."""
        role = self.of(path)
        return bool(role.forced) or role.meaning.type == pii.SECRET
