"""The charts of scores at a threshold."""

from collections.abc import Iterator

from fourfold.render.charts import scores, two_class
from fourfold.render.charts.chart import Chart
from fourfold.reports.report import Report
from fourfold.summaries.at_threshold import AtThreshold


def charts(table: AtThreshold, report: Report) -> Iterator[Chart]:
    if table.scores:
        yield from scores.curves(table.scores, table)
    yield from two_class.charts(table, report)
