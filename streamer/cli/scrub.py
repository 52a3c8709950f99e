"""`streamer scrub`: files, folders and pipes."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from streamer.cli.options import Files, Flat, Reading
from streamer.detect.tagger import preload_tagger
from streamer.errors import ConfigError
from streamer.settings import Settings


def run(
    *files: Files,
    output: Annotated[
        Path | None, Parameter(alias="-o", help="Write here, each file whole or not at all.")
    ] = None,
    reading: Flat[Reading] = Reading(),
    settings: Flat[Settings] = Settings(),
) -> bool:
    """Scrub files, a folder or standard input, one line out for each line in.

    Exits 1 if anything was rejected.
    """
    preload_tagger(settings.detector, settings.models)
    from streamer.files.folders import mirror
    from streamer.files.output import open_output, refuse_overwriting
    from streamer.files.reader import STDIN, check_readable
    from streamer.files.scrubbing import FileScrubber
    from streamer.scrubber import Scrubber

    paths = list(files) or [STDIN]
    check_readable(paths)
    kept = [Path(path) for path in (settings.policy, settings.vault) if path]
    if not any(path.is_dir() for path in paths):
        refuse_overwriting([output], [*paths, *kept])
        with open_output(output) as out, Scrubber(**vars(settings), warm_up=False) as scrubber:
            (job := FileScrubber(scrubber, **vars(reading))).join(paths, out)
    elif len(paths) == 1 and output and output != STDIN:
        targets = mirror(paths[0], output)
        refuse_overwriting(targets.values(), [*targets, *kept])
        with Scrubber(**vars(settings), warm_up=False) as scrubber:
            output.mkdir(parents=True, exist_ok=True)
            (job := FileScrubber(scrubber, **vars(reading))).mirror(targets)
    else:
        raise ConfigError("give one folder alone, and a folder to write: streamer scrub FOLDER -o FOLDER")
    if job.rejected:
        print(f"streamer: {job.rejected} rejected; a placeholder stands for each", file=sys.stderr)
    if job.skipped:
        print(f"streamer: files left out: {job.skipped}", file=sys.stderr)
    return bool(job.rejected or job.skipped)
