"""The charts of a positive class's probability."""

from collections.abc import Iterator

from fourfold.render.charts import at_threshold, reliability
from fourfold.render.charts.chart import Chart
from fourfold.reports.report import Report
from fourfold.summaries.probabilities import Probabilities


def charts(summary: Probabilities, report: Report) -> Iterator[Chart]:
    yield from reliability.charts(summary)
    yield from at_threshold.charts(summary, report)
