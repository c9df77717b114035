"""The headline shares of any summary, with their intervals, against the baseline."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from fourfold.numbers.display import Unit
from fourfold.render.blocks import interval_heading
from fourfold.render.charts.chart import BLUE, INK, ORANGE, Chart, View, as_percent, label_axes, legend
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.summary import Summary
from fourfold.words import capitalised, joined

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def charts(summary: Summary) -> Iterator[Chart]:
    shares = [
        summary.metrics[name]
        for name, metric in summary.catalogue.items()
        if metric.headline and metric.unit is Unit.SHARE and metric.better == "higher"
    ]
    shares = [each for each in shares if each.interval]
    baseline = summary.metrics["baseline_accuracy"]
    if shares:
        figures = joined(f"{each.metric.label} {each}" for each in (*shares, baseline))
        yield Chart(
            "intervals",
            f"{interval_heading(summary.options.confidence)}s and the baseline",
            f"{capitalised(figures)}.",
            partial(_draw, shares, baseline),
            (3.8, min(2.9, 1 + 0.45 * len(shares))),
            follows=("metric",),
        )


def draw_rows(axes: Axes, labels: Sequence[str], estimates: Sequence[Estimate], picked: str = "") -> None:
    """A row for each estimate: a dot on its interval. If the `picked` metric is here, the others fade."""
    names = [each.metric.name for each in estimates]
    for row, each in enumerate(estimates):
        alpha = 0.35 if picked in names and picked != each.metric.name else 1
        if each.interval:
            axes.plot(each.interval[:2], [row, row], color=BLUE, linewidth=2, alpha=alpha, gid=names[row])
        axes.plot(each.value, row, "o", color=BLUE, markersize=5.5, alpha=alpha)
    label_rows(axes, labels)


def label_rows(axes: Axes, labels: Sequence[str]) -> None:
    """The first row is at the top."""
    axes.set_yticks(range(len(labels)), labels)
    axes.tick_params(axis="y", labelcolor=INK)
    axes.set_ylim(len(labels) - 0.5, -0.6)
    axes.grid(axis="x")


def mark_shares(axes: Axes) -> None:
    """Make the x axis run from 0% to 100%."""
    axes.set(xlim=(-0.03, 1.03), xticks=[0, 0.25, 0.5, 0.75, 1])
    axes.xaxis.set_major_formatter(as_percent)


def mark_difference(axes: Axes, unit: Unit) -> None:
    """Make the x axis one of A − B: in points for a share, and otherwise in the metric's own unit."""
    axes.axvline(0, color=INK, linewidth=1)
    if unit is Unit.SHARE:
        axes.xaxis.set_major_formatter(lambda share, _: as_percent(share).removesuffix("%"))
        label_axes(axes, "A − B in points (above 0: A is higher)")
    else:
        label_axes(axes, "A − B (above 0: A is higher)")


def _draw(shares: Sequence[Estimate], baseline: Estimate, axes: Axes, view: View) -> None:
    labels = ["\n".join(capitalised(each.metric.label).rsplit(" ", 1)) for each in shares]
    draw_rows(axes, labels, shares, view.metric)
    # The baseline is a yardstick for accuracy alone, so it stops short of the other rows.
    label = f"Baseline {baseline.shown(trim=True)}"
    axes.plot([baseline.value] * 2, [-0.45, 0.45], color=ORANGE, linewidth=2, label=label, gid="baseline")
    mark_shares(axes)
    legend(axes)
