"""The charts of a probability or a score for each class."""

from collections.abc import Iterator

from fourfold.render.charts import many_class, reliability
from fourfold.render.charts.chart import Chart
from fourfold.reports.report import Report
from fourfold.summaries.probabilities import ClassScores


def charts(summary: ClassScores, report: Report) -> Iterator[Chart]:
    yield from reliability.charts(summary)
    yield from many_class.charts(summary, report)
