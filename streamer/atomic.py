"""Makes a file or a folder appear whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from glob import escape
from pathlib import Path


@contextmanager
def replacing(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Gives a name to create a file or a folder under. It becomes `path` only if the block ends well."""
    draft = path.with_name(f".{_stem(path)}.{secrets.token_hex(4)}.partial")
    try:
        yield draft
        for written in [*draft.rglob("*"), draft]:
            descriptor = os.open(written, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
        if overwrite:
            draft.replace(path)
        else:
            path.hardlink_to(draft)  # unlike a rename, it fails if the name is taken
    finally:
        _remove(draft)


def remove_drafts(path: Path) -> None:
    """What killed runs left. The caller must know that no other run is writing `path`."""
    for draft in path.parent.glob(f".{escape(_stem(path))}.*.partial"):
        _remove(draft)


def _stem(path: Path) -> str:
    return path.name[:50]  # the draft's name has to fit 255 bytes too


def _remove(draft: Path) -> None:
    if draft.is_dir():
        shutil.rmtree(draft)
    else:
        draft.unlink(missing_ok=True)
