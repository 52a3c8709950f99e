"""Options that several commands share. Each also reads STREAMER_<OPTION>."""

from pathlib import Path
from typing import Annotated, Any

import typer

from streamer.spans import Format, Mode


def option(name: str, help: str, *short: str, **settings: Any) -> Any:
    variable = "STREAMER_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", *short, envvar=variable, help=help, **settings)


ModeOption = Annotated[
    Mode, option("mode", "redact writes placeholders, faker look-alikes, hybrid adds a language model.")
]
PolicyOption = Annotated[Path | None, option("policy", "A YAML file over the default policy.")]
VaultOption = Annotated[str | None, option("vault", "Where surrogates are kept: a file, or redis://…")]
NamespaceOption = Annotated[str, option("namespace", "Keeps one tenant's surrogates apart from another's.")]
ModelsOption = Annotated[Path | None, option("models", "The folder that holds the models.")]
CoresOption = Annotated[int | None, option("cores", "Cores to use. Default: those available.", min=1)]
FilesArgument = Annotated[
    list[Path] | None, typer.Argument(help="Default: standard input.", show_default=False)
]
FormatOption = Annotated[Format, option("format", "How to read files. auto goes by name and first lines.")]
EncodingOption = Annotated[str | None, option("encoding", "Such as cp1252. Default: by the content.")]
