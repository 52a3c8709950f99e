"""The one core behind the command line, the Kafka worker and the library."""

import sys
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self, TypeVar, get_args

from streamer.codecs.codings import Edit
from streamer.codecs.fields import splice
from streamer.codecs.table import Table
from streamer.codecs.text import to_text
from streamer.cores import available_cores
from streamer.detect.detector import Detection, Detector, Job, Outcome
from streamer.detect.processes import Processes
from streamer.detect.routing import ConversationFinder
from streamer.detect.tagger.store import ensure_detector
from streamer.detect.tagger.tagger import Tagger
from streamer.errors import ConfigError, Rejected, StreamerError, Unavailable
from streamer.metrics import Metrics
from streamer.operators import Operators
from streamer.policy.loader import load_policy
from streamer.spans import Explanation, Finding, Mode
from streamer.store.keys import Key
from streamer.store.vault import open_vault
from streamer.surrogates import PoolSettings, Surrogates
from streamer.surrogates.warm_up import warm_up

Message = TypeVar("Message", str, bytes)
_MOST_PROCESSES = 8  # by default; more would only wait for the parent, and each takes memory
Keys = Sequence[str | bytes | None]


class Scrubber:
    """Replaces personal data in messages. Make one and share it: it is safe to call from several threads."""

    def __init__(
        self,
        *,
        mode: Mode = "faker",
        policy: str | Path | None = None,
        vault: str | Path | None = None,
        key: str | bytes | Key | None = None,
        namespace: str = "",
        expiry_seconds: int | None = None,
        models: str | Path | None = None,
        cores: int | None = None,
        pool: PoolSettings | None = None,
    ) -> None:
        if mode not in get_args(Mode):
            raise ConfigError("mode must be redact, faker or hybrid")
        self.policy = load_policy(policy)
        self.metrics = Metrics()
        root_key = _choose_key(key, lasting=vault is not None)
        self.key = root_key.for_namespace(namespace)
        self._conversations = ConversationFinder(self.policy.conversations)
        self._lock = threading.Lock()
        self._unfinished: tuple[Job, list[Outcome]] | None = None
        with ExitStack() as opened:
            self.vault = None
            if mode != "redact" or vault is not None:
                self.vault = open_vault(vault, root_key, namespace=namespace, expiry_seconds=expiry_seconds)
                opened.callback(self.vault.close)
            detector = Detector(self.policy, Tagger(ensure_detector(models)))
            self._detection: Processes | None = Processes(detector, _process_count(cores))
            opened.callback(self._detection.close)
            surrogates = None
            if self.vault and mode != "redact":
                pool = (pool or PoolSettings()) if mode == "hybrid" else None
                folder = Path(models) if models else None
                surrogates = Surrogates(root_key, self.vault, metrics=self.metrics, pool=pool, models=folder)
                opened.callback(surrogates.close)
                warm_up()
            self._operators = Operators(self.policy, self.key, surrogates)
            self._opened = opened.pop_all()

    def scrub(self, message: Message) -> Message:
        """The message with its personal data replaced. Raises `Rejected` if it cannot be scrubbed."""
        [result] = self.scrub_batch([message])
        if isinstance(result, Rejected):
            raise result
        return result

    def scrub_batch(
        self,
        messages: Sequence[Message],
        *,
        conversations: Keys | None = None,
        field: str = "",
        table: Table | None = None,
    ) -> list[Message | Rejected]:
        """One result for each message; a `Rejected` stands in the place of one that cannot be scrubbed.

        Raises `Unavailable` while the vault is down; the same call can then be made again.
        """
        made: list[list[Edit]] = []

        def catch_up(outcomes: list[Outcome]) -> None:
            made.extend(self._operators.edits(_detections(outcomes)[len(made) :]))

        def try_early(outcomes: list[Outcome]) -> None:
            with suppress(StreamerError):  # the last call meets it again, once detection is in order
                catch_up(outcomes)

        job, outcomes = self._detect(messages, conversations, field, table, try_early)
        try:
            catch_up(outcomes)
        except Unavailable:
            self._unfinished = job, outcomes  # detecting again would tell each conversation its turns twice
            raise
        edits = iter(made)
        results: list[Message | Rejected] = []
        for message, text, outcome in zip(messages, job.messages, outcomes, strict=True):
            if isinstance(outcome, Detection):
                clean = splice(text, next(edits))
                results.append(clean if isinstance(message, str) else clean.encode(errors="backslashreplace"))
            else:
                results.append(outcome or message)
        self._count(outcomes)
        return results

    def scan(self, message: str | bytes) -> list[Finding]:
        """What `scrub` would change, and why. The vault is not touched."""
        [result] = self.scan_batch([message])
        if isinstance(result, Rejected):
            raise result
        return result

    def scan_batch(
        self,
        messages: Sequence[str | bytes],
        *,
        conversations: Keys | None = None,
        field: str = "",
        table: Table | None = None,
    ) -> list[list[Finding] | Rejected]:
        _, outcomes = self._detect(messages, conversations, field, table)
        return [
            self._operators.findings(each) if isinstance(each, Detection) else each or [] for each in outcomes
        ]

    def explain_batch(
        self,
        messages: Sequence[str | bytes],
        *,
        conversations: Keys | None = None,
        table: Table | None = None,
    ) -> list[Explanation | Rejected]:
        """The findings together with the edits that they lead to, for a preview."""
        job, outcomes = self._detect(messages, conversations, "", table)
        edits = self._operators.edits(_detections(outcomes))
        return [
            Explanation(text, self._operators.findings(each), next(edits))
            if isinstance(each, Detection)
            else each or Explanation(text, [], [])
            for text, each in zip(job.messages, outcomes, strict=True)
        ]

    def _detect(
        self,
        messages: Sequence[str | bytes],
        keys: Keys | None,
        field: str,
        table: Table | None,
        meanwhile: Callable[[list[Outcome]], None] = lambda _: None,
    ) -> tuple[Job, list[Outcome]]:
        if isinstance(messages, str | bytes):
            raise TypeError("a batch is a list of messages")
        texts, unreadable = [], {}
        for index, message in enumerate(messages):
            try:
                texts.append(to_text(message, self.policy.limits.max_message_bytes))
            except Rejected as rejection:
                texts.append("")
                unreadable[index] = rejection.bare()
        names = [
            self._conversations.find(*each, table)
            for each in zip(texts, keys or [None] * len(texts), strict=True)
        ]
        job = Job(texts, names, field, table)
        with self._lock:
            if not self._detection:
                raise StreamerError("this Scrubber is closed")
            if self._unfinished and self._unfinished[0] == job:
                outcomes, self._unfinished = self._unfinished[1], None
            else:
                outcomes, hits, misses = self._detection.detect(job, meanwhile)
                self.metrics.count("model_cache", "hit", hits)
                self.metrics.count("model_cache", "miss", misses)
        if not unreadable:
            return job, outcomes
        return job, [unreadable.get(index, outcome) for index, outcome in enumerate(outcomes)]

    def _count(self, outcomes: list[Outcome]) -> None:
        counts: Counter[tuple[str, str]] = Counter()
        for outcome in outcomes:
            if isinstance(outcome, Rejected):
                counts["rejections", outcome.reason] += 1
            elif outcome:
                counts.update(("findings", span.type) for _, spans in outcome.fields for span in spans)
        for (name, label), amount in counts.items():
            self.metrics.count(name, label, amount)

    def close(self) -> None:
        with self._lock:
            self._detection = None
            self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _detections(outcomes: list[Outcome]) -> list[Detection]:
    return [outcome for outcome in outcomes if isinstance(outcome, Detection)]


def _choose_key(given: str | bytes | Key | None, lasting: bool) -> Key:
    key = Key(given) if isinstance(given, str | bytes) else given or Key.from_environment()
    if key is None and lasting:
        raise ConfigError(
            "a vault that lasts needs a key: set STREAMER_KEY or STREAMER_KEY_FILE (streamer keygen)"
        )
    return key or Key.random()


def _process_count(cores: int | None) -> int:
    if sys.platform != "linux":  # elsewhere, system libraries do not survive a fork
        return 1
    # A fork copies the locks that other threads hold, so a threaded program has to ask for it.
    return cores or (min(available_cores(), _MOST_PROCESSES) if threading.active_count() == 1 else 1)
