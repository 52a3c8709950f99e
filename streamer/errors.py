"""The three ways in which scrubbing fails. No message here may quote the text being scrubbed."""


class StreamerError(Exception):
    """Base of every error that streamer raises on purpose. Its message is safe to print."""


class ConfigError(StreamerError):
    """The set-up is wrong (policy, key, model, option), and stays wrong until someone changes it."""


class Unavailable(StreamerError):
    """A service is down or full. Nothing was lost, and the same call may work later."""


class Rejected(StreamerError):
    """This message can never be scrubbed. `reason` is a short code, fit for a metric's label."""

    def __init__(self, reason: str, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def bare(self) -> "Rejected":
        """A copy without the traceback and chained errors, whose frames hold the message."""
        return Rejected(self.reason, self.detail)

    def __str__(self) -> str:
        return self.detail
