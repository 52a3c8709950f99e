"""The one core behind the command line, the Kafka worker and the library."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Self, TypeVar
from weakref import WeakSet, finalize

from streamer.codecs.record import Codec
from streamer.codecs.text import TextCodec
from streamer.detect.detector import Detector
from streamer.detect.rules.validation import load_policy
from streamer.detect.tagger import load_tagger, preload_tagger
from streamer.errors import ConfigError, Rejected, StreamerError
from streamer.mapping import SurrogateMap
from streamer.metrics import Metrics
from streamer.operators import Operators
from streamer.settings import ScrubberSettings, keywords_of
from streamer.spans import Explanation, Finding, Mention
from streamer.store.conversations import Conversations, ConversationStore, MemoryConversations
from streamer.store.keys import Key
from streamer.store.vault import open_conversations, open_vault
from streamer.surrogates import Surrogates
from streamer.surrogates.warm_up import warm_up
from streamer.workers.batch import Batch, Keys, sizes_of, workers_wanted
from streamer.workers.calls import Budget, crashed
from streamer.workers.garbage import Pause
from streamer.workers.pool import Pool
from streamer.workers.steps import Steps

Message = TypeVar("Message")
_Assign = Callable[[list[list[Mention]]], list[list[str] | Rejected]]

_text_codec = lru_cache(maxsize=256)(TextCodec)


class Scrubber:
    """Replaces personal data in messages. Make one and share it: it is safe to call from several threads."""

    @keywords_of(ScrubberSettings)
    def __init__(self, settings: ScrubberSettings) -> None:
        mode, vault, namespace, isolate = settings.mode, settings.vault, settings.namespace, settings.isolate
        self._users: WeakSet[object] = WeakSet()
        self.mode = mode
        self.policy = load_policy(settings.policy)
        self.metrics = Metrics()
        root_key = _choose_key(settings.key, lasting=vault is not None)
        limits, remembered = self.policy.limits, self.policy.conversations
        self._budget = (
            Budget(limits.max_message_seconds, limits.max_message_memory_bytes) if isolate else None
        )
        # A preview must not advance the conversations that are being scrubbed.
        self._previews = MemoryConversations(remembered.expiry_seconds, remembered.max_remembered)
        with ExitStack() as opened:
            self.vault = None
            if mode != "redact" or vault is not None:
                self.vault = open_vault(
                    vault, root_key, namespace=namespace, expiry_seconds=settings.expiry_seconds
                )
                opened.callback(self.vault.close)
            # The vault's own keys, which outlast a rotation.
            self.key = self.vault.token_key if self.vault else root_key.for_namespace(namespace)
            self._conversations = open_conversations(
                vault, namespace, remembered.expiry_seconds, remembered.max_remembered
            )
            opened.callback(self._conversations.close)
            preload_tagger(settings.detector, settings.models)
            if settings.warm_up and mode != "redact":
                warm_up()
            tagger = load_tagger(settings.detector, settings.models)
            detector = Detector(self.policy, tagger, self.vault.key if self.vault else self.key)
            if settings.warm_up:
                detector.warm_up()
            steps = Steps(
                detector, Operators(self.policy, self.key, mode != "redact"), limits.max_message_bytes
            )
            self._workers = Pool(steps, tagger.warm_up, settings.cores, isolate)
            opened.callback(self._workers.close)
            self._surrogates = None
            if self.vault and mode != "redact":
                pool = (settings.pool or settings.pool_settings()) if mode == "hybrid" else None
                folder = Path(settings.models) if settings.models else None
                self._surrogates = Surrogates(self.vault, metrics=self.metrics, pool=pool, models=folder)
                opened.callback(self._surrogates.close)
            self._opened = opened.pop_all()

    def scrub(self, message: Message) -> Message:
        """The message with its personal data replaced. Raises `Rejected` if it cannot be scrubbed."""
        return _only(self.scrub_batch([message]))

    def scrub_batch(
        self,
        messages: Sequence[Message],
        *,
        conversations: Keys | None = None,
        field: str = "",
        codec: Codec | None = None,
    ) -> list[Message | Rejected]:
        """One result for each message; a `Rejected` stands in the place of one that cannot be scrubbed.

        Raises `Unavailable` while the vault is down. Nothing has then changed, so any retry is safe.
        """
        with self._batch(messages, conversations, codec or _text_codec(field)) as batch:
            results = _run(batch, self._conversations, self._assign, batch.encode)
        self.metrics.add(batch.counts)
        return results

    def scrub_with_map(
        self, message: Message, *, conversation: str | bytes | None = None, codec: Codec | None = None
    ) -> tuple[Message, SurrogateMap]:
        """`scrub`, and the means to put the originals back into a reply. Only the caller has that map."""
        if self.mode == "redact":
            raise ConfigError("placeholders cannot be told apart: a map needs the mode faker or hybrid")
        maps = []

        def assign(messages: list[list[Mention]]) -> list[list[str] | Rejected]:
            [surrogates] = results = self._assign(messages)
            if not isinstance(surrogates, Rejected):
                maps.append(SurrogateMap.of(messages[0], surrogates))
            return results

        with self._batch([message], [conversation], codec or TextCodec()) as batch:
            results = _run(batch, self._conversations, assign, batch.encode)
        self.metrics.add(batch.counts)
        return _only(results), maps[-1]

    def scan(self, message: str | bytes) -> list[Finding]:
        """What `scrub` would change, and why. The vault is not touched."""
        return _only(self.scan_batch([message]))

    def scan_batch(
        self,
        messages: Sequence[str | bytes],
        *,
        conversations: Keys | None = None,
        field: str = "",
        codec: Codec | None = None,
    ) -> list[list[Finding] | Rejected]:
        with self._batch(messages, conversations, codec or _text_codec(field)) as batch:
            return _run(batch, self._previews, lambda mentions: [[] for _ in mentions], batch.findings)

    def explain_batch(
        self,
        messages: Sequence[str | bytes],
        *,
        conversations: Keys | None = None,
        codec: Codec | None = None,
    ) -> list[Explanation | Rejected]:
        """The findings together with the edits that they lead to."""
        with self._batch(messages, conversations, codec or TextCodec()) as batch:
            return _run(batch, self._previews, self._assign, batch.explain)

    @contextmanager
    def _batch(self, messages: Sequence[Any], keys: Keys | None, codec: Codec) -> Iterator[Batch]:
        if isinstance(messages, str | bytes):
            raise TypeError("a batch is a list of messages")
        if keys and len(keys) != len(messages):
            raise ValueError("there must be one conversation for each message")
        sizes = sizes_of(messages)
        with self._workers.lease(workers_wanted(sizes)) as workers, Pause():
            yield Batch(messages, sizes, keys or [None] * len(messages), codec, workers, self._budget)

    def _assign(self, messages: list[list[Mention]]) -> list[list[str] | Rejected]:
        """The surrogates of each message's mentions, in one visit to the vault."""
        if not (self._surrogates and any(messages)):
            return [[] for _ in messages]
        try:
            return list(self._surrogates.for_messages(messages))
        except StreamerError:
            raise
        except Exception as error:  # one odd value must not stop the stream
            return [self._assign([own])[0] for own in messages] if len(messages) > 1 else [crashed(error)]

    def keep_open_for(self, user: object) -> None:
        """Puts off `close` for as long as `user`, such as a logging handler, exists."""
        self._users.add(user)

    def close(self) -> None:
        for user in self._users:
            finalize(user, self.close).atexit = False
            return
        self._workers.close()  # first, since it waits for the calls that are running
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _run(
    batch: Batch,
    store: ConversationStore,
    assign: _Assign,
    report: Callable[[list[list[str] | Rejected]], list[Any]],
) -> list[Any]:
    """Decodes, detects, assigns and reports. It starts over, without the message to blame, if a worker fails."""
    while True:
        with batch.attempt():
            surrogates = [each for part in batch.start() for each in assign(part)]
            state = Conversations.load(store, batch.conversations())
            results = report(surrogates + [each for part in batch.detect(state) for each in assign(part)])
            state.save()
            return results


def _only(results: list[Message | Rejected]) -> Message:
    [result] = results
    if isinstance(result, Rejected):
        raise result
    return result


def _choose_key(given: str | bytes | Key | None, lasting: bool) -> Key:
    key = Key(given) if isinstance(given, str | bytes) else given or Key.from_environment()
    if key is None and lasting:
        raise ConfigError(
            "a vault that lasts needs a key: set STREAMER_KEY or STREAMER_KEY_FILE (streamer keygen)"
        )
    return key or Key.random()
