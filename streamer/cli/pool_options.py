"""Options of `hybrid` mode's language-model pool."""

from typing import Annotated

from streamer.cli.options import option

LanguageModelOption = Annotated[
    str | None,
    option("language-model", "For hybrid: a GGUF file, or owner/repository/file.gguf. Default: Bonsai-1.7B."),
]
PoolWorkersOption = Annotated[int, option("pool-workers", "For hybrid: language-model processes.", min=1)]
PoolDeadlineOption = Annotated[
    float | None,
    option("pool-deadline-seconds", "For hybrid: how long a batch may wait for the model.", min=0),
]
