"""The files of a folder."""

import os
from pathlib import Path

from streamer.errors import ConfigError


def files_in(folder: Path) -> list[Path]:
    """At any depth and through links, oldest first, as rotated logs were written. Sockets and pipes are left out."""

    def stop(error: OSError) -> None:
        raise ConfigError(f"{error.filename}: {error.strerror}")

    found, seen = [], set()
    for parent, folders, names in os.walk(folder, onerror=stop, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        # A link, such as `current`, gives way to the folder that it names.
        folders.sort(key=lambda name: (Path(parent, name).is_symlink(), name))
        found += [path for name in names if (path := Path(parent, name)).is_file()]
    return sorted(found, key=lambda path: (path.stat().st_mtime_ns, path))


def mirror(folder: Path, output: Path) -> dict[Path, Path]:
    """Each file of `folder`, and its place under `output`."""
    if output.resolve().is_relative_to(folder.resolve()):
        raise ConfigError(f"the output folder must lie outside {folder}")
    if output.exists() and not output.is_dir():
        raise ConfigError(f"a folder in gives a folder out, and {output} is a file")
    return {path: output / path.relative_to(folder) for path in files_in(folder)}
