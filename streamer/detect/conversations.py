"""Which conversation a record belongs to, and what its earlier turns say about the next."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise
from operator import attrgetter, itemgetter

from streamer import pii
from streamer.codecs.fields import Field, Path
from streamer.detect.fields.names import is_role
from streamer.detect.fields.roles import Roles
from streamer.detect.repeats import NAME_PART, name_parts
from streamer.policy.schema import Conversations
from streamer.spans import Span
from streamer.store.conversations import Conversation
from streamer.store.keys import Key
from streamer.text import is_unspaced, is_word_edge, lower, name_words

_LONGEST_ANSWER = 500
_REMEMBERED = 8192
_PATH = attrgetter("path")
_ASCII_WORD = re.compile("[a-z]{2,}")
_PAIR = re.compile(r"""(?<![\w.-])([\w.-]{2,40}+)["']?[=:] ?["']?([^\s"',;}]++)""")


class ConversationFinder:
    def __init__(self, settings: Conversations, roles: Roles, key: Key) -> None:
        self._uses_key = settings.kafka_key
        self._roles, self._key = roles, key
        # `conversation_id` also stands for `conversationId`, `conversation.id` and `gen_ai.conversation.id`.
        names = [name_words(field.rpartition(".")[2]) for field in [*settings.fields, *settings.chat_fields]]
        self._ranks = {"".join(words): rank for rank, words in reversed(list(enumerate(names, 1)))}
        self._sure = len(settings.fields)
        self._in_text = re.compile("|".join("[_ .-]?".join(words) for words in names[: self._sure]) or "(?!)")
        self._rank = lru_cache(maxsize=_REMEMBERED)(self._rank_of)
        self._plain_paths: set[Path] = set()  # which say nothing of a chat

    def find(self, fields: list[Field], record_key: str | bytes | None) -> tuple[bytes | None, bool]:
        """The record's conversation, and whether any of its fields may be a turn."""
        signs = [] if self._plain_paths.issuperset(map(_PATH, fields)) else self._signs_of_chat(fields)
        if not (name := record_key if self.is_keyed(record_key) else self._name(fields, signs)):
            return None, any(
                role.is_speaker or role.is_in_chat for role in map(self._roles.of, map(_PATH, signs))
            )
        return self._key.digest("conversation", name if isinstance(name, bytes) else _bytes(name))[:16], True

    def is_keyed(self, record_key: str | bytes | None) -> bool:
        """Whether the key names its record's conversation."""
        return self._uses_key and bool(record_key)

    def has_speaker(self, fields: list[Field]) -> bool:
        return any(self._roles.of(field.path).is_speaker and is_role(field.text[:30]) for field in fields)

    def _signs_of_chat(self, fields: list[Field]) -> list[Field]:
        if len(self._plain_paths) > _REMEMBERED:
            self._plain_paths.clear()
        signs = []
        for field in fields:
            if field.path not in self._plain_paths:
                role = self._roles.of(field.path)
                if role.is_speaker or role.is_in_chat or self._rank(field.path):
                    signs.append(field)
                else:
                    self._plain_paths.add(field.path)
        return signs

    def _name(self, fields: list[Field], signs: list[Field]) -> str:
        """The value of the field that comes first in the policy's lists."""
        rank, named = self._rank, []
        if signs:
            named = [(rank(each.path), each.text) for each in signs if rank(each.path) and not each.is_key]
        if not named and fields and not fields[0].path and self._in_text.search(lower(fields[0].text)):
            named = [(rank((name,)), value) for name, value in _PAIR.findall(fields[0].text) if rank((name,))]
        if not named:
            return ""
        best, name = min(named, key=itemgetter(0))
        is_chat = best <= self._sure or any(self._roles.of(field.path).is_speech for field in fields)
        # A dropped field's text has its name and separator too.
        return name.strip(", ") if is_chat or self.has_speaker(fields) else ""

    def _rank_of(self, path: Path) -> int:
        words = [word for name in path[-2:] for word in name_words(name[-60:])]
        endings = ("".join(words[start:]) for start in range(len(words)))
        return min((self._ranks[ending] for ending in endings if ending in self._ranks), default=0)


def memory_secret(key: Key) -> bytes:
    return key.digest("conversation memory", b"")


class Memory:
    """Reads and advances a conversation, by keyed fingerprints that no other conversation shares."""

    def __init__(self, conversation: Conversation, secret: bytes, id: bytes) -> None:
        self._conversation = conversation
        self._hash = blake2b(key=secret, salt=id, digest_size=8)
        self._fingerprints: dict[str, str] = {}

    def previous_turn(self, path: Path) -> str:
        return self._conversation.turns.get(self._fingerprint("\0".join(path)), "")

    def earlier_spans(self, turn: str) -> Iterator[Span]:
        """What was found when this very turn came before. Redelivered, it follows another turn than it did."""
        if self._conversation.answers and len(turn) <= _LONGEST_ANSWER:
            for span in self._conversation.answers.get(self._fingerprint(turn), "").split():
                start, end, type = span.split(":")
                yield Span(int(start), int(end), pii.Type(type), "repeat")

    def names_in(self, text: str) -> Iterator[Span]:
        """Where the parts of names from earlier turns stand."""
        if not (names := self._conversation.names):
            return
        plain = lower(text)
        if plain.isascii() and names.keys().isdisjoint(map(self._fingerprint, _ASCII_WORD.findall(plain))):
            return
        lengths = {int(length) for length in names.values() if length}
        for run in NAME_PART.finditer(plain):
            extents = [run.span()]
            if not run[0].isascii():  # words may touch
                edges = [at for at in range(run.start(), run.end() + 1) if is_word_edge(plain, at)]
                extents += pairwise(edges)
                extents += [(at, at + size) for at in edges for size in lengths if at + size <= run.end()]
            for start, end in dict.fromkeys(extents):
                if end - start > 1 and self._fingerprint(plain[start:end]) in names:
                    yield Span(start, end, pii.PERSON, "repeat")

    def note_names(self, names: Iterable[str]) -> None:
        for part in (lower(part) for name in names for part in name_parts(name)):
            self._note(self._conversation.names, part, str(len(part)) if is_unspaced(part) else "")

    def name_entries(self, names: Iterable[str]) -> set[str]:
        """The entries for those of the names of which it has met every part."""
        parts = ({self._fingerprint(lower(part)) for part in name_parts(name)} for name in names)
        return {entry for own in parts if own <= self._conversation.names.keys() for entry in own}

    def note_turn(self, path: Path, scrubbed: str) -> None:
        self._note(self._conversation.turns, "\0".join(path), scrubbed)

    def note_spans(self, turn: str, spans: list[Span]) -> None:
        if len(turn) <= _LONGEST_ANSWER:
            self._note(
                self._conversation.answers, turn, " ".join(f"{s.start}:{s.end}:{s.type}" for s in spans)
            )

    def _note(self, entries: dict[str, str], original: str, value: str) -> None:
        entries.pop(key := self._fingerprint(original), None)
        entries[key] = value

    def _fingerprint(self, original: str) -> str:
        if (fingerprint := self._fingerprints.get(original)) is None:
            digest = self._hash.copy()
            digest.update(_bytes(original))
            fingerprint = self._fingerprints[original] = digest.hexdigest()
        return fingerprint


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
