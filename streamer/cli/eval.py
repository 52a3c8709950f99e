"""`streamer eval`"""

import logging
from dataclasses import replace
from enum import StrEnum
from itertools import product
from pathlib import Path
from typing import Annotated, cast, get_args

from cyclopts import Parameter, validators

from streamer.cli.options import Flat
from streamer.errors import ConfigError
from streamer.settings import DetectionSettings
from streamer.spans import Mode


class Measure(StrEnum):
    scrubbing = "scrubbing"
    perplexity = "perplexity"
    ner = "ner"
    ablation = "ablation"


_Count = Annotated[int, Parameter(validator=validators.Number(gte=1))]
_NEEDS = {Measure.perplexity: "transformers", Measure.ner: "spacy"}
_progress = logging.getLogger("streamer.evaluate")


def run(
    file: Annotated[Path, Parameter(allow_config=False)],
    /,
    *,
    modes: str = "redact,faker",
    measure: list[Measure] | None = None,
    report: Path | None = None,
    settings: Flat[DetectionSettings] = DetectionSettings(),
    language_model: str | None = None,
    judge: str | None = None,
    seeds: _Count = 5,
    passes: _Count = 30,
    ablation_names: _Count = 40,
) -> None:
    """Score a policy on labelled text: what leaks, what is damaged, and how real the result reads.

    With --detector privacy-filter, the two detectors are shown side by side.

    Args:
        file: JSON lines: {"text": …, "pii": [{"start", "end", "type"}]}
        modes: The modes to compare, with commas between.
        measure: May be repeated. Default: scrubbing.
        report: A folder for the table, JSON and a plot.
        language_model: As for scrub.
        judge: The perplexity model, by hub name or folder.
        seeds: NER trainings for each mode.
        passes: Passes over the data in each NER training.
        ablation_names: Names for each locale.
    """
    from streamer.evaluate import experiments
    from streamer.evaluate.ablation import ablation
    from streamer.evaluate.corpus import load_corpus
    from streamer.evaluate.figures import Figure
    from streamer.evaluate.perplexity import Judge
    from streamer.evaluate.report import tables, write_report
    from streamer.scrubber import Scrubber
    from streamer.surrogates import PoolSettings, fetch_language_model

    measures, chosen, documents = set(measure or [Measure.scrubbing]), _parsed(modes), load_corpus(file)
    _prepare(measures, report)
    models = Path(settings.models) if settings.models else None
    figures: list[Figure] = []
    notes = [f"{len(documents)} documents."]
    pool = PoolSettings(language_model, stock_size=0)  # stocking would add to the time being measured
    if "hybrid" in chosen or Measure.ablation in measures:
        notes.append(f"Language model: {fetch_language_model(pool, models).name}.")
    runs = {}
    detectors = dict.fromkeys([DetectionSettings.detector, settings.detector])
    for mode, detector in product(
        chosen if measures & {Measure.scrubbing, Measure.perplexity} else (), detectors
    ):
        condition = f"{mode}, {detector}" if len(detectors) > 1 else mode
        with Scrubber(mode=mode, pool=pool, **vars(replace(settings, detector=detector))) as scrubber:
            runs[condition] = experiments.scrub_corpus(scrubber, documents)
        figures += experiments.scrubbing_figures(condition, runs[condition])
    if runs and len(detectors) == 1:
        notes.append("--detector privacy-filter shows that detector beside the default.")
    if Measure.perplexity in measures:
        model = Judge(judge)
        notes.append(f"Judge: {model.name}, by {'pseudo-' if model.masked else ''}perplexity.")
        _progress.info("judging the originals")
        originals = model.remembered([document.text for document in documents], models)
        for condition, results in runs.items():
            _progress.info("judging %s", condition)
            surprises = [model.surprise(result.output) for result in results]
            figures += experiments.perplexity_figures(documents, originals, condition, surprises)
    if Measure.ner in measures:
        notes.append(f"NER: {seeds} seeds, {passes} passes.")
        figures += experiments.ner_figures(
            experiments.training_sets(documents, chosen, pool, models), seeds, passes
        )
    if Measure.ablation in measures:
        figures += ablation(fetch_language_model(pool, models), ablation_names)
    figures = list(dict.fromkeys(figures))  # each condition brings the original's perplexity
    print(tables(figures, notes))
    if report:
        write_report(report, figures, notes)


def _parsed(modes: str) -> list[Mode]:
    chosen = list(dict.fromkeys(modes.replace(" ", "").split(",")))
    if not set(chosen) <= set(get_args(Mode)):
        raise ConfigError(f"--modes takes any of {','.join(get_args(Mode))}")
    return cast(list[Mode], chosen)


def _prepare(measures: set[Measure], report: Path | None) -> None:
    """A run can take an hour, so whatever it will need is asked for first. Progress goes to stderr."""
    from streamer.evaluate.extras import check_installed

    for module in [_NEEDS[each] for each in measures & _NEEDS.keys()] + ["matplotlib"] * bool(report):
        check_installed(module)
    try:
        if report:
            report.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ConfigError(f"cannot make the folder {report}: {error.strerror}") from None
    _progress.setLevel(logging.INFO)
    _progress.addHandler(logging.StreamHandler())
