"""The heat map of a table of many classes."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from fourfold.numbers.display import amount
from fourfold.render.charts import groups, intervals
from fourfold.render.charts.chart import (
    BLUE,
    INK,
    LINE,
    ORANGE,
    TYPE_SIZE,
    Chart,
    View,
    distinct_labels,
    label_axes,
)
from fourfold.render.stories.many_class import NO_ANSWER
from fourfold.reports.report import Report
from fourfold.summaries.class_wording import class_wording
from fourfold.summaries.many_class import ManyClass
from fourfold.summaries.wording import wording_for
from fourfold.words import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_CLASSES = 30
_MOST_CONFUSED = 20
_ROOM_FOR_FIGURES = 40
"""How many characters fit across the map."""


def charts(summary: ManyClass, report: Report) -> Iterator[Chart]:
    if summary.table.total:
        yield _matrix(summary)
        yield from intervals.charts(summary)
    yield from groups.charts(report)


def _matrix(summary: ManyClass) -> Chart:
    size = int(summary.cases.scopes["classes"].sum())
    title = "The confusion matrix"
    if size > _MOST_CLASSES:
        title = f"The {_MOST_CONFUSED} most confused of {size:,} classes"
    sides, accuracy = wording_for(summary.options), summary.metrics["accuracy"]
    description = (
        f"A heat map of {sides.actual.lower()} against {sides.predicted.lower()} class, "
        f"for {counted(size, 'class', 'classes')}. {class_wording(summary.options).diagonal} "
        f"{accuracy.metric.title} is {accuracy.shown(trim=True)}."
    )
    return Chart(
        "matrix", title, description, partial(_draw, summary), (3.8, 3.3) if size <= 8 else (4.2, 4.4)
    )


def _draw(summary: ManyClass, axes: Axes, view: View) -> None:
    from matplotlib.patches import Rectangle

    table, names = summary.table, [*summary.table.names, NO_ANSWER]
    actual, predicted, amounts = table.pairs()
    classes = np.flatnonzero(summary.cases.scopes["classes"]).tolist()
    if len(classes) > _MOST_CLASSES:
        wrong = np.flatnonzero((actual != predicted) & (predicted < len(table.names)))
        worst = wrong[np.argsort(-amounts[wrong], kind="stable")[: _MOST_CONFUSED**2]]
        # Classes that are taken for each other stand side by side.
        confused = np.column_stack([actual[worst], predicted[worst]]).ravel().tolist()
        classes = list(dict.fromkeys([*confused, *classes]))[:_MOST_CONFUSED]
        if summary.options.ordered:
            classes.sort()
    answers = [*classes, len(table.names)] if summary.cases.scopes["columns"][-1] else classes
    shown = np.isin(actual, classes) & np.isin(predicted, answers)
    cells = list(zip(*(each[shown].tolist() for each in (actual, predicted, amounts)), strict=True))
    has_figures = len(answers) * max((len(amount(n)) + 1 for *_, n in cells), default=0) <= _ROOM_FOR_FIGURES
    turn = 1 if summary.options.layout == "predicted-rows" else -1
    for truth, answer, cases in cells:
        x, y = (classes.index(truth), answers.index(answer))[::turn]
        # The root keeps a rare mistake visible beside a full diagonal. Figures need a paler ground.
        depth = (0.08 + 0.92 * (cases / table.margins[1][truth]) ** 0.5) * (0.5 if has_figures else 1)
        colour = BLUE if truth == answer else ORANGE
        axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=colour, alpha=min(depth, 1)))
        if has_figures:
            size = TYPE_SIZE - (0 if len(answers) <= 5 else 2.5)
            axes.text(x, y, amount(cases), ha="center", va="center", color=INK, size=size)
    across, down = (classes, answers)[::turn]
    labels = distinct_labels(names, 12)
    top, side = ([labels[place] for place in places] for places in (across, down))
    axes.set_xticks(range(len(top)), top, rotation=90 if len(top) * (max(map(len, top)) + 1) > 36 else 0)
    axes.set_yticks(range(len(side)), side)
    axes.tick_params(labelcolor=INK, labelsize=TYPE_SIZE - (0 if len(answers) <= 8 else 2.5))
    axes.vlines(np.arange(len(top) + 1) - 0.5, -0.5, len(side) - 0.5, color=LINE, linewidth=0.6)
    axes.hlines(np.arange(len(side) + 1) - 0.5, -0.5, len(top) - 0.5, color=LINE, linewidth=0.6)
    axes.set(xlim=(-0.52, len(top) - 0.48), ylim=(len(side) - 0.48, -0.52))
    sides = wording_for(summary.options)
    x_name, y_name = (sides.actual, sides.predicted)[::turn]
    label_axes(axes, f"{x_name}\nShade: {class_wording(summary.options).shade}", y_name)
