"""The chart of a ranking."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import isfinite
from typing import TYPE_CHECKING

from fourfold.render.blocks import interval_heading
from fourfold.render.charts.chart import BLUE, GREEN, MUTED, Chart, View, distinct_labels, legend, scale
from fourfold.render.charts.intervals import label_rows
from fourfold.reports.report import Report
from fourfold.summaries.leaderboard import Leaderboard, Ranked
from fourfold.words import capitalised, quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKS = {"best": ("D", GREEN), "not_shown_worse": ("o", BLUE), "worse": ("x", MUTED)}


def charts(board: Leaderboard, report: Report) -> Iterator[Chart]:
    ranking = [each for each in board.ranking if isfinite(each.estimate.value)]
    if not ranking:
        return
    label, first, last = board.entrants.metric.label, ranking[0], ranking[-1]
    title = f"{capitalised(label)} by model"
    if first.estimate.interval:
        title += f", with {interval_heading(board.options.confidence)}s"
    description = (
        f"Over {len(ranking)} models, {label} runs from {first.estimate} for {quoted(first.name)} "
        f"to {last.estimate} for {quoted(last.name)}."
    )
    size = (5.2, max(1.9, 1 + 0.2 * len(ranking)))
    yield Chart("ranking", title, description, partial(_draw, ranking, board.is_tested), size)


def _draw(ranking: Sequence[Ranked], is_tested: bool, axes: Axes, view: View) -> None:
    for verdict, (shape, colour) in _MARKS.items():
        estimates = {row: each.estimate for row, each in enumerate(ranking) if each.verdict == verdict}
        for row, each in estimates.items():
            if each.interval:
                axes.plot(each.interval[:2], [row, row], color=colour, linewidth=1.6)
        if estimates:
            label = capitalised(verdict.replace("_", " "))
            values = [each.value for each in estimates.values()]
            axes.plot(values, list(estimates), shape, color=colour, ms=5.5, mew=1.4, label=label, gid=verdict)
    label_rows(axes, distinct_labels([each.name for each in ranking], 24))
    axes.locator_params(axis="x", nbins=5)
    scale(axes.xaxis, ranking[0].estimate.metric)
    if is_tested:
        legend(axes)
