"""The chart of how two models differ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from fourfold.numbers.display import Unit, percent
from fourfold.render.charts.chart import INK, Chart, View, as_percent, label_axes
from fourfold.render.charts.intervals import draw_rows
from fourfold.reports.comparison import Comparison
from fourfold.reports.estimate import Estimate
from fourfold.words import capitalised, joined

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def charts(report: Comparison) -> Iterator[Chart]:
    shares = [
        each for each in report.metrics.values() if each.metric.unit is Unit.SHARE and not each.undefined
    ]
    if shares:
        intervals = f", with {percent(report.options.confidence, 7)} intervals" if shares[0].interval else ""
        yield Chart(
            "differences",
            f"A less B{intervals}",
            f"{capitalised(joined(f'{each.metric.label} {each}' for each in shares))}.",
            partial(_draw, shares),
            (3.8, 1 + 0.45 * len(shares)),
        )


def mark_gap(axes: Axes) -> None:
    """Make the x axis one of A − B."""
    axes.axvline(0, color=INK, linewidth=1)
    axes.xaxis.set_major_formatter(lambda share, _: as_percent(share).removesuffix("%"))
    label_axes(axes, "A − B in points (above 0: A is higher)")


def _draw(shares: Sequence[Estimate], axes: Axes, view: View) -> None:
    labels = [capitalised(each.metric.label.removeprefix("difference in ")) for each in shares]
    draw_rows(axes, labels, shares)
    mark_gap(axes)
    reach = 1.1 * max(map(abs, axes.get_xlim()))
    axes.set_xlim(-reach, reach)
    axes.locator_params(axis="x", nbins=5)
