"""`streamer scan`: see what would change, and why."""

from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Literal

import typer

from streamer.cli.kafka_options import connection_options, option_groups
from streamer.cli.options import (
    CoresOption,
    EncodingOption,
    FilesArgument,
    FormatOption,
    ModelsOption,
    PolicyOption,
    option,
)
from streamer.errors import ConfigError
from streamer.kafka.settings import Connection

_TOPIC_SAMPLE = 1000


@option_groups(connection=connection_options)
def scan(
    connection: Connection,
    files: FilesArgument = None,
    topic: Annotated[
        str | None, option("topic", "Sample this topic's newest records instead of files.")
    ] = None,
    limit: Annotated[
        int | None,
        option("limit", f"Stop after so many messages. Default for a topic: {_TOPIC_SAMPLE}.", min=1),
    ] = None,
    report: Annotated[
        Literal["text", "json", "html"] | None,
        option("report", "Default: by the output's name, or else text."),
    ] = None,
    output: Annotated[Path | None, option("output", "Write the report here.", "-o")] = None,
    show_values: Annotated[
        bool, option("show-values", "Show original values instead of masking them.")
    ] = False,
    fail_on_findings: Annotated[bool, option("fail-on-findings", "Exit 1 if anything would change.")] = False,
    policy: PolicyOption = None,
    format: FormatOption = "auto",
    encoding: EncodingOption = None,
    models: ModelsOption = None,
    cores: CoresOption = None,
) -> None:
    """Show what would change in files or a topic, and why. It changes nothing and commits no offset."""
    from streamer.files.folders import files_in
    from streamer.files.output import open_output, refuse_overwriting
    from streamer.files.reader import STDIN, check_readable
    from streamer.preview.entries import Totals, make_entry
    from streamer.preview.reports import REPORTS
    from streamer.preview.sources import scan_file, scan_records
    from streamer.scrubber import Scrubber

    if topic and files:
        raise ConfigError("scan files or a --topic, not both")
    paths = [] if topic else files or [STDIN]
    check_readable(paths)
    paths = [each for path in paths for each in (files_in(path) if path.is_dir() else [path])]
    refuse_overwriting([output], [*paths, *filter(None, [policy])])
    by_name = {".html": "html", ".json": "json", ".jsonl": "json"}.get(
        output.suffix if output else "", "text"
    )
    totals = Totals()
    with (
        open_output(output) as out,
        Scrubber(mode="redact", policy=policy, models=models, cores=cores) as scrubber,
    ):
        scanned = chain.from_iterable(scan_file(scrubber, path, format, encoding) for path in paths)
        if topic:
            from streamer.kafka.sample import sample_topic

            sample = sample_topic(connection, topic, limit or _TOPIC_SAMPLE)
            records = [(f"{topic}[{each.partition}]@{each.offset}", each.key, each.value) for each in sample]
            scanned = chain(scan_records(scrubber, records))
        writer = REPORTS[report or by_name](out)
        for place, result in scanned if topic else islice(scanned, limit):
            entry = make_entry(place, result, show_values)
            totals.add(entry)
            if entry.changes or entry.rejection:
                writer.add(entry)
        writer.finish(totals)
    raise typer.Exit(1 if totals.rejected or (fail_on_findings and totals.changed) else 0)
