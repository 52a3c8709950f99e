"""Figures as Markdown tables, as JSON and as a plot. None of them holds any of the text."""

import json
import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from streamer.evaluate.extras import require
from streamer.evaluate.figures import ALL, Figure

_PANELS_A_ROW = 3


def tables(figures: Sequence[Figure], notes: Sequence[str]) -> str:
    """A row for each measure and condition, and a column for each locale."""
    locales = _locales(figures)
    values = {figure[:3]: f"{figure.value:.3f}" for figure in figures}
    rows = [["Measure", "Condition", *locales]]
    for measure in _distinct(figure.measure for figure in figures):
        for condition in _distinct(figure.condition for figure in figures if figure.measure == measure):
            rows.append(
                [measure, condition, *(values.get((measure, condition, each), "") for each in locales)]
            )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    lines = ["| " + " | ".join(map(str.ljust, row, widths)) + " |" for row in rows]
    return "\n".join([*lines, *(f"\n{note}" for note in notes)])


def write_report(folder: Path, figures: Sequence[Figure], notes: Sequence[str]) -> None:
    content = {"notes": notes, "figures": [figure._asdict() for figure in figures]}
    (folder / "figures.json").write_text(json.dumps(content, indent=1) + "\n", encoding="utf-8")
    (folder / "table.md").write_text(tables(figures, notes) + "\n", encoding="utf-8")
    plot(folder / "plot.png", figures)


def plot(path: Path, figures: Sequence[Figure]) -> None:
    """A panel for each measure, with a bar for each condition in each locale."""
    measures = _distinct(figure.measure for figure in figures)
    conditions = _distinct(figure.condition for figure in figures)
    columns, rows = min(len(measures), _PANELS_A_ROW), math.ceil(len(measures) / _PANELS_A_ROW)
    page = require("matplotlib.figure").Figure(
        figsize=(4.8 * columns, 2.8 * rows + 0.5), layout="constrained"
    )
    legend = {}
    for number, measure in enumerate(measures, 1):
        own = [figure for figure in figures if figure.measure == measure]
        locales, present = _locales(own), _distinct(figure.condition for figure in own)
        axes, width = page.add_subplot(rows, columns, number), 0.8 / len(present)
        for _, condition, locale, value in own:
            place = locales.index(locale) - 0.4 + width * (present.index(condition) + 0.5)
            legend[condition] = axes.bar(place, value, width, color=f"C{conditions.index(condition)}")
        axes.set(title=measure, xticks=range(len(locales)), xticklabels=locales, ylim=(0, None))
    page.legend(legend.values(), legend.keys(), loc="outside upper center", ncols=len(legend))
    page.savefig(path, dpi=80)


def _locales(figures: Sequence[Figure]) -> list[str]:
    return sorted({figure.locale for figure in figures}, key=lambda locale: (locale != ALL, locale))


def _distinct(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))
