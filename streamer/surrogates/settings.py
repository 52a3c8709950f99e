"""How the language-model pool of `hybrid` mode is set up. Cheap to import."""

from dataclasses import dataclass

from streamer.errors import ConfigError


@dataclass(frozen=True, slots=True)
class PoolSettings:
    # A GGUF file, or `owner/repository/file.gguf` on Hugging Face. None: Bonsai-1.7B, Q1_0.
    model: str | None = None
    # Processes, each with one copy of the model's context.
    workers: int = 1
    # The longest that a batch waits for the model before it takes Faker's values. None: no limit.
    deadline_seconds: float | None = None
    # Answers kept ready in the vault for each class of value; 0 turns stocking off.
    stock_size: int = 64
    # Requests that may wait for a worker.
    queue_size: int = 64
    # Threads for each worker. None: the workers share half of the cores.
    threads: int | None = None

    def __post_init__(self) -> None:
        if min(self.workers, self.queue_size, 1 if self.threads is None else self.threads) < 1:
            raise ConfigError("the pool's workers, threads and queue size must each be 1 or more")
        if not (self.stock_size >= 0 and (self.deadline_seconds or 0) >= 0):
            raise ConfigError("the pool's stock size and deadline cannot be negative")
