"""Which conversation a record belongs to, and what its earlier turns say about the next."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise

from streamer import pii
from streamer.codecs.fields import Field, Path, splice
from streamer.detect.repeats import NAME_PART, name_parts
from streamer.policy.schema import Conversations
from streamer.spans import Span
from streamer.store.conversations import Conversation
from streamer.store.keys import Key
from streamer.text import is_unspaced, is_word_edge, lower, name_words

_TURN_LENGTH = 120
_LONGEST_ANSWER = 500
_PAIR = re.compile(r"""(?<![\w.-])([\w.-]{2,40}+)["']?[=:] ?["']?([^\s"',;}]++)""")


class ConversationFinder:
    def __init__(self, settings: Conversations, key: Key) -> None:
        self._uses_key = settings.kafka_key
        self._key = key
        # `conversation_id` also stands for `conversationId`, `conversation.id` and `gen_ai.conversation.id`.
        self._names = [name_words(field.rpartition(".")[2]) for field in settings.fields]
        self._in_text = re.compile("|".join("[_ .-]?".join(words) for words in self._names) or "(?!)")
        self._rank = lru_cache(maxsize=8192)(self._rank_of)

    def find(self, fields: list[Field], record_key: str | bytes | None) -> bytes | None:
        name = (self._uses_key and record_key) or self._name(fields)
        if not name:
            return None
        return self._key.digest("conversation", name if isinstance(name, bytes) else _bytes(name))[:16]

    def _name(self, fields: list[Field]) -> str:
        """The value of the field that comes first in the policy's list."""
        rank = self._rank
        named = [(rank(field.path), field.text) for field in fields if rank(field.path) and not field.is_key]
        if not named and fields and not fields[0].path and self._in_text.search(lower(fields[0].text)):
            named = [
                (rank((pair[1],)), pair[2]) for pair in _PAIR.finditer(fields[0].text) if rank((pair[1],))
            ]
        # A dropped field's text has its name and separator too.
        return min(named, key=lambda each: each[0])[1].strip(", ") if named else ""

    def _rank_of(self, path: Path) -> int:
        words = [word for name in path[-2:] for word in name_words(name[-60:])]
        endings = {"".join(words[start:]) for start in range(len(words))}
        return next((rank for rank, name in enumerate(self._names, 1) if "".join(name) in endings), 0)


class Memory:
    """Reads and advances a conversation, by keyed fingerprints that no other conversation shares."""

    def __init__(self, conversation: Conversation, secret: bytes, id: bytes) -> None:
        self._conversation = conversation
        self._hash = blake2b(key=secret, salt=id, digest_size=8)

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
        lengths = {int(length) for length in names.values() if length}
        plain = lower(text)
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

    def note_turn(self, path: Path, turn: str, spans: list[Span]) -> None:
        if spans and len(turn) <= _LONGEST_ANSWER:
            self._note(
                self._conversation.answers, turn, " ".join(f"{s.start}:{s.end}:{s.type}" for s in spans)
            )
        self._note(self._conversation.turns, "\0".join(path), scrubbed_end(turn, spans))

    def _note(self, entries: dict[str, str], original: str, value: str) -> None:
        entries.pop(key := self._fingerprint(original), None)
        entries[key] = value

    def _fingerprint(self, original: str) -> str:
        digest = self._hash.copy()
        digest.update(_bytes(original))
        return digest.hexdigest()


def scrubbed_end(turn: str, spans: list[Span]) -> str:
    """What the next turn is read after."""
    return splice(turn, [(span.start, span.end, f"[{span.type}]") for span in spans])[-_TURN_LENGTH:]


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
