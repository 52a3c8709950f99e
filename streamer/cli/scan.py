"""`streamer scan`: see what would change, and why."""

from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter, validators

from streamer.cli.kafka_options import ConnectionOptions, FormatOptions, RecordKeys
from streamer.cli.options import Files, Flat, Reading
from streamer.detect.tagger import preload_tagger
from streamer.errors import ConfigError
from streamer.kafka.settings import Connection, FormatSettings
from streamer.settings import DetectionSettings, Settings

_TOPIC_SAMPLE = 1000


def run(
    *files: Files,
    topic: str | None = None,
    limit: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    report: Literal["text", "json", "html"] | None = None,
    output: Annotated[Path | None, Parameter(alias="-o")] = None,
    show_values: bool = False,
    fail_on_findings: bool = False,
    reading: Flat[Reading] = Reading(),
    settings: Flat[DetectionSettings] = DetectionSettings(),
    connection: ConnectionOptions = Connection(),
    formats: FormatOptions = FormatSettings(),
    record_keys: RecordKeys = "scan",
    namespace: str = Settings().namespace,
) -> bool:
    """Show what would change in files or a topic, and why. It changes nothing and commits no offset.

    Args:
        topic: Sample this topic's newest records instead of files.
        limit: Stop after so many messages. Default for a topic: 1000.
        report: By default it goes by the output's name, or else is text.
        output: Write the report here.
        show_values: Show original values instead of masking them.
        fail_on_findings: Exit 1 if anything would change.
        namespace: The worker's, so that a topic's keys get the same tokens.
    """
    preload_tagger(settings.detector, settings.models)
    from streamer.files.folders import files_in
    from streamer.files.output import open_output, refuse_overwriting
    from streamer.files.reader import STDIN, check_readable
    from streamer.preview.entries import Totals, make_entry
    from streamer.preview.reports import REPORTS
    from streamer.preview.sources import scan_file
    from streamer.scrubber import Scrubber

    if topic and files:
        raise ConfigError("scan files or a --topic, not both")
    paths = [] if topic else list(files) or [STDIN]
    check_readable(paths)
    paths = [each for path in paths for each in (files_in(path) if path.is_dir() else [path])]
    refuse_overwriting([output], [*paths, *map(Path, filter(None, [settings.policy]))])
    by_name = {".html": "html", ".json": "json", ".jsonl": "json"}.get(
        output.suffix if output else "", "text"
    )
    totals = Totals()
    with (
        open_output(output) as out,
        Scrubber(mode="redact", namespace=namespace, **vars(settings)) as scrubber,
    ):
        scanned = chain.from_iterable(scan_file(scrubber, path, **vars(reading)) for path in paths)
        if topic:
            from streamer.kafka.formats import Formats
            from streamer.kafka.record_parts import RecordParts
            from streamer.kafka.sample import sample_topic

            sample = sample_topic(connection, topic, limit or _TOPIC_SAMPLE)
            with Formats(formats, scrubber.policy, [topic]) as chosen:
                explained = list(RecordParts(scrubber, chosen, record_keys).explain(topic, sample))
            scanned = chain(
                (f"{topic}[{record.partition}]@{record.offset} {part}".strip(), result)
                for record, parts in zip(sample, explained, strict=True)
                for part, result in parts.items()
            )
        writer = REPORTS[report or by_name](out)
        for place, result in scanned if topic else islice(scanned, limit):
            entry = make_entry(place, result, show_values)
            totals.add(entry)
            if entry.changes or entry.rejection:
                writer.add(entry)
        writer.finish(totals)
    return bool(totals.rejected or (fail_on_findings and totals.changed))
