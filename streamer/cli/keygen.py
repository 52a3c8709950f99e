"""`streamer keygen`"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from streamer.atomic import replacing
from streamer.errors import ConfigError
from streamer.store.keys import new_key_text


def run(
    *,
    output: Annotated[
        Path | None,
        Parameter(alias="-o", help="A new file that only you can read, for the key.", allow_config=False),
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
