"""The charts of results that are only right or wrong."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from fourfold.render.blocks import interval_heading
from fourfold.render.charts import groups, intervals
from fourfold.render.charts.chart import Chart, View
from fourfold.reports.report import Report
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.summary import Summary

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def charts(results: Summary, report: Report) -> Iterator[Chart]:
    accuracy = results.metrics["accuracy"]
    if results.options.chance is not None:
        yield from intervals.charts(results)
    elif accuracy.interval:
        title = f"Accuracy and its {interval_heading(results.options.confidence)}"
        yield Chart("intervals", title, f"Accuracy {accuracy}.", partial(_draw, accuracy), (3.8, 1.1))
    yield from groups.charts(report)


def _draw(accuracy: Estimate, axes: Axes, view: View) -> None:
    intervals.draw_rows(axes, ["Accuracy"], [accuracy])
    intervals.mark_shares(axes)
