"""`streamer scrub`: files and pipes."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedReader
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from streamer.cli.options import (
    CoresOption,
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
from streamer.errors import Rejected
from streamer.spans import Format

if TYPE_CHECKING:
    from streamer.files.reader import Record
    from streamer.scrubber import Scrubber


def scrub(
    files: FilesArgument = None,
    output: Annotated[Path | None, option("output", "Write here, whole or not at all.", "-o")] = None,
    mode: ModeOption = "faker",
    policy: PolicyOption = None,
    vault: VaultOption = None,
    format: FormatOption = "auto",
    namespace: NamespaceOption = "",
    models: ModelsOption = None,
    cores: CoresOption = None,
    language_model: LanguageModelOption = None,
    pool_workers: PoolWorkersOption = 1,
    pool_deadline: PoolDeadlineOption = None,
) -> None:
    """Scrub files or standard input, one line out for each line in. Exits 1 if any was rejected."""
    from streamer.files.output import open_output
    from streamer.files.reader import STDIN, check_readable
    from streamer.scrubber import Scrubber
    from streamer.surrogates import PoolSettings

    paths = files or [STDIN]
    check_readable(paths)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that a half-written file is removed
    pool = PoolSettings(model=language_model, workers=pool_workers, deadline_seconds=pool_deadline)
    kept = [Path(path) for path in (policy, vault) if path]
    with (
        open_output(output, [*paths, *kept]) as out,
        Scrubber(
            mode=mode, policy=policy, vault=vault, namespace=namespace, models=models, cores=cores, pool=pool
        ) as scrubber,
    ):
        rejected = sum(_scrub_file(scrubber, path, format, out, len(paths) > 1) for path in paths)
    if rejected:
        print(f"streamer: {rejected} rejected; a placeholder stands for each", file=sys.stderr)
        raise typer.Exit(1)


def _scrub_file(scrubber: "Scrubber", path: Path, format: Format, out: IO[bytes], end_line: bool) -> int:
    from streamer.files.reader import Record, open_input, read_batches

    rejected, last = 0, Record(1, 0, b"", b"\n")

    def reject(record: Record, rejection: Rejected) -> bytes:
        nonlocal rejected
        rejected += 1
        print(f"streamer: {path}: line {record.line}: {rejection}", file=sys.stderr)
        return _placeholder(record, rejection)

    with open_input(path) as file, _progress(file, path, out) as advance:
        try:
            for records, table in read_batches(
                file, path.name, format, scrubber.policy.limits.max_message_bytes
            ):
                results = scrubber.scrub_batch([record.body for record in records], table=table)
                out.write(
                    b"".join(
                        (reject(record, result) if isinstance(result, Rejected) else result) + record.ending
                        for record, result in zip(records, results, strict=True)
                    )
                )
                out.flush()
                last = records[-1]
                advance(last.line + last.lines - 1)
        except Rejected as rejection:
            out.write(reject(Record(last.line + last.lines, 1, b"", b""), rejection) + b"\n")
    if end_line and not last.ending:
        out.write(b"\n")  # or it would run into the next file's first line
    return rejected


def _placeholder(record: "Record", rejection: Rejected) -> bytes:
    is_json = record.body[:100].lstrip().startswith((b"{", b"[{", b"[["))
    line = f'{{"rejected":"{rejection.reason}"}}' if is_json else f"[REJECTED: {rejection.reason}]"
    return line.encode() + b"\n" * (record.lines - 1)


@contextmanager
def _progress(file: BufferedReader, path: Path, out: IO[bytes]) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty() or out.isatty():
        yield lambda lines: None
        return
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    size = path.stat().st_size if path.is_file() else None
    columns = (TextColumn("{task.description}", markup=False), *Progress.get_default_columns()[1:])
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task(path.name, total=size)
        yield lambda lines: progress.update(
            task, completed=file.tell() if size else None, description=f"{path.name}: {lines:,} lines"
        )
