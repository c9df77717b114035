"""The reliability chart: how often each level of probability comes true."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from fourfold.metrics.probabilities import BINS
from fourfold.render.charts.chart import (
    BLUE,
    ORANGE,
    PAPER,
    WASH,
    Chart,
    View,
    as_percent,
    label_axes,
    legend,
)
from fourfold.summaries.probabilities import Forecast
from fourfold.tables.forecasts import Bins
from fourfold.words import class_name, shortened, uncapitalised

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SMALLEST_MARK, _LARGEST_MARK = 12, 90


def charts(summary: Forecast) -> Iterator[Chart]:
    if not (summary.are_probabilities and summary.forecasts.table.total):
        return
    across, up = "Highest probability", "Share that are right"
    if len(summary.column_classes) == 2:
        name = class_name(shortened(summary.column_classes[1], 16))
        across, up = f"Probability of {name}", f"Share that are {name}"
    error = summary.metrics["calibration_error"].shown()
    yield Chart(
        "reliability",
        f"Reliability: calibration error {error}",
        f"{up}, against the {uncapitalised(across)}, in {BINS} bins. Calibration error is {error}.",
        partial(_reliability, summary.forecasts.table.bins, across, up),
    )


def _reliability(bins: Bins, across: str, up: str, axes: Axes, view: View) -> None:
    """A bin of few cases strays by chance, so each has a mark of its own size, and no line joins them."""
    used = np.flatnonzero(bins.cases)
    cases, claimed, came_true = (each[used] for each in bins)
    axes.plot([0, 1], [0, 1], "--", color=ORANGE, linewidth=1.2, label="Calibrated")
    axes.bar((used + 0.5) / BINS, cases / cases.sum(), 0.9 / BINS, color=WASH, label="Share of cases")
    sizes = _SMALLEST_MARK + (_LARGEST_MARK - _SMALLEST_MARK) * cases / cases.max()
    axes.scatter(
        claimed / cases,
        came_true / cases,
        sizes,
        color=BLUE,
        edgecolors=PAPER,
        linewidths=0.6,
        zorder=3,
        gid="bins",
    )
    axes.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(as_percent)
    axes.grid()
    label_axes(axes, across, up)
    legend(axes)
