"""The chart of how two models differ."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from fourfold.numbers.display import Unit
from fourfold.render.blocks import interval_heading
from fourfold.render.charts import groups
from fourfold.render.charts.chart import Chart, View
from fourfold.render.charts.intervals import draw_rows, mark_difference
from fourfold.reports.report import Report
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.paired import Paired
from fourfold.words import capitalised, joined

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def charts(paired: Paired, report: Report) -> Iterator[Chart]:
    unit = paired.difference.unit
    drawn = {
        title: each
        for title, each in paired.distinct_differences.items()
        if each.metric.unit is unit and not each.undefined
    }
    if drawn:
        has_intervals = any(each.interval for each in drawn.values())
        intervals = f", with {interval_heading(paired.options.confidence)}s" if has_intervals else ""
        yield Chart(
            "differences",
            f"A less B{intervals}",
            f"{capitalised(joined(f'{each.metric.label} {each}' for each in drawn.values()))}.",
            partial(_draw, drawn, unit),
            (3.8, 1 + 0.45 * len(drawn)),
        )
    yield from groups.charts(report)


def _draw(drawn: Mapping[str, Estimate], unit: Unit, axes: Axes, view: View) -> None:
    draw_rows(axes, list(drawn), list(drawn.values()))
    mark_difference(axes, unit)
    reach = 1.1 * max(map(abs, axes.get_xlim()))
    axes.set_xlim(-reach, reach)
    axes.locator_params(axis="x", nbins=5)
