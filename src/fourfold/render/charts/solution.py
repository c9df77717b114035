"""The charts of `solve`: those of the table, if the facts fix one."""

from collections.abc import Iterator

from fourfold.render.charts import two_class
from fourfold.render.charts.chart import Chart
from fourfold.reports.report import Report
from fourfold.summaries.checked import Fitting
from fourfold.summaries.solution import Solved


def charts(deduced: Solved | Fitting, report: Report) -> Iterator[Chart]:
    if deduced.table:
        yield from two_class.charts(deduced.table, report)
