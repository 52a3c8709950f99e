"""`streamer scrub`: files and pipes."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from streamer.cli.options import (
    CoresOption,
    EncodingOption,
    FilesArgument,
    FormatOption,
    ModelsOption,
    ModeOption,
    NamespaceOption,
    PolicyOption,
    VaultOption,
    option,
)
from streamer.cli.pool_options import LanguageModelOption, PoolDeadlineOption, PoolWorkersOption
from streamer.errors import ConfigError


def scrub(
    files: FilesArgument = None,
    output: Annotated[Path | None, option("output", "Write here, whole or not at all.", "-o")] = None,
    mode: ModeOption = "faker",
    policy: PolicyOption = None,
    vault: VaultOption = None,
    format: FormatOption = "auto",
    encoding: EncodingOption = None,
    namespace: NamespaceOption = "",
    models: ModelsOption = None,
    cores: CoresOption = None,
    language_model: LanguageModelOption = None,
    pool_workers: PoolWorkersOption = 1,
    pool_deadline: PoolDeadlineOption = None,
) -> None:
    """Scrub files, a folder or standard input, one line out for each line in. Exits 1 if any was rejected."""
    from streamer.files.folders import mirror
    from streamer.files.output import open_output, refuse_overwriting
    from streamer.files.reader import STDIN, check_readable
    from streamer.files.scrubbing import FileScrubber
    from streamer.scrubber import Scrubber
    from streamer.surrogates import PoolSettings

    paths = files or [STDIN]
    check_readable(paths)
    pool = PoolSettings(model=language_model, workers=pool_workers, deadline_seconds=pool_deadline)
    kept = [Path(path) for path in (policy, vault) if path]
    targets = None
    if any(path.is_dir() for path in paths):
        if len(paths) > 1 or output in (None, STDIN):
            raise ConfigError("give one folder alone, and a folder to write: streamer scrub FOLDER -o FOLDER")
        targets = mirror(paths[0], output or STDIN)
    refuse_overwriting([output, *(targets or {}).values()], [*paths, *(targets or ()), *kept])
    with ExitStack() as opened:
        out = opened.enter_context(open_output(output)) if targets is None else None
        scrubber = Scrubber(
            mode=mode, policy=policy, vault=vault, namespace=namespace, models=models, cores=cores, pool=pool
        )
        run = FileScrubber(opened.enter_context(scrubber), format, encoding)
        if out:
            run.join(paths, out)
        else:
            run.mirror(targets or {})
    if run.rejected:
        print(f"streamer: {run.rejected} rejected; a placeholder stands for each", file=sys.stderr)
    if run.skipped:
        print(f"streamer: files left out: {run.skipped}", file=sys.stderr)
    raise typer.Exit(bool(run.rejected or run.skipped))
