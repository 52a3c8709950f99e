"""`streamer keygen`"""

from pathlib import Path
from typing import Annotated

import typer

from streamer.atomic import replacing
from streamer.errors import ConfigError
from streamer.store.keys import new_key_text


def keygen(
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A new file that only you can read, for the key.")
    ] = None,
) -> None:
    """Make a key for STREAMER_KEY or STREAMER_KEY_FILE."""
    if output is None:
        print(new_key_text())
        return
    try:
        # Never over an existing file: a vault is useless once its key is lost.
        with replacing(output, overwrite=False) as draft:
            draft.touch(0o600)
            draft.write_text(new_key_text() + "\n")
    except OSError as error:
        raise ConfigError(f"cannot write the key to {output}: {error.strerror}") from None
