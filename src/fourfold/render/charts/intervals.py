"""The headline shares of any report, with their intervals, against the baseline."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from fourfold.numbers.display import Unit, percent
from fourfold.render.charts.chart import BLUE, INK, ORANGE, Chart, View, as_percent, legend
from fourfold.reports.base import Report
from fourfold.reports.estimate import Estimate
from fourfold.words import capitalised, joined

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def charts(report: Report) -> Iterator[Chart]:
    shares = [
        report.metrics[name]
        for name, metric in report.catalogue.items()
        if metric.headline and metric.unit is Unit.SHARE and metric.better == "higher"
    ]
    shares, baseline = [each for each in shares if each.interval], report.baseline_accuracy
    if shares:
        figures = joined(f"{each.metric.label} {each}" for each in (*shares, baseline))
        yield Chart(
            "intervals",
            f"{percent(report.options.confidence, 7)} intervals and the baseline",
            f"{capitalised(figures)}.",
            partial(_draw, shares, baseline),
            follows=("metric",),
        )


def _draw(shares: Sequence[Estimate], baseline: Estimate, axes: Axes, view: View) -> None:
    import numpy as np

    names = [each.metric.name for each in shares]
    for row, each in enumerate(shares):
        alpha = 0.35 if view.metric in names and view.metric != each.metric.name else 1
        ends = np.array([each.low, each.high])
        axes.plot(ends, [row, row], color=BLUE, linewidth=2, alpha=alpha, gid=each.metric.name)
        axes.plot(each.value, row, "o", color=BLUE, markersize=5.5, alpha=alpha)
    # The baseline is a yardstick for accuracy alone, so it stops short of the other rows.
    label = f"Baseline {baseline.shown(trim=True)}"
    axes.plot([baseline.value] * 2, [-0.45, 0.45], color=ORANGE, linewidth=2, label=label, gid="baseline")
    labels = [capitalised(each.metric.label) for each in shares]
    axes.set_yticks(range(len(shares)), ["\n".join(label.rsplit(" ", 1)) for label in labels])
    axes.tick_params(axis="y", labelcolor=INK)
    axes.set(xlim=(-0.03, 1.03), ylim=(len(shares) - 0.5, -0.6), xticks=[0, 0.25, 0.5, 0.75, 1])
    axes.xaxis.set_major_formatter(as_percent)
    axes.grid(axis="x")
    legend(axes)
