"""The chart of how two models differ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from fourfold.numbers.display import Unit, percent
from fourfold.render.charts import groups
from fourfold.render.charts.chart import Chart, View
from fourfold.render.charts.intervals import draw_rows, mark_gap
from fourfold.reports.report import Report
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.paired import Paired
from fourfold.words import capitalised, joined

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def charts(paired: Paired, report: Report) -> Iterator[Chart]:
    shares = [
        each for each in paired.metrics.values() if each.metric.unit is Unit.SHARE and not each.undefined
    ]
    if shares:
        intervals = f", with {percent(paired.options.confidence, 7)} intervals" if shares[0].interval else ""
        yield Chart(
            "differences",
            f"A less B{intervals}",
            f"{capitalised(joined(f'{each.metric.label} {each}' for each in shares))}.",
            partial(_draw, shares),
            (3.8, 1 + 0.45 * len(shares)),
        )
    yield from groups.charts(report)


def _draw(shares: Sequence[Estimate], axes: Axes, view: View) -> None:
    labels = [capitalised(each.metric.label.removeprefix("difference in ")) for each in shares]
    draw_rows(axes, labels, shares)
    mark_gap(axes)
    reach = 1.1 * max(map(abs, axes.get_xlim()))
    axes.set_xlim(-reach, reach)
    axes.locator_params(axis="x", nbins=5)
