"""Which charts a report on rows has."""

from collections.abc import Iterator

from fourfold.render.charts import comparison, groups, intervals, many_class, scores, two_class
from fourfold.render.charts.chart import Chart
from fourfold.reports.base import Report
from fourfold.reports.comparison import Comparison
from fourfold.reports.evaluation import Evaluation
from fourfold.reports.many_class import ManyClassReport
from fourfold.reports.scores import RankingReport, ThresholdReport
from fourfold.reports.two_class import TwoClassReport


def charts(report: Report) -> Iterator[Chart]:
    core = report.core if isinstance(report, Evaluation) else report
    match core:
        case TwoClassReport():
            if isinstance(core, ThresholdReport) and core.scores:
                yield from scores.charts(core.scores, core)
            yield from two_class.charts(core)
        case RankingReport():
            yield from scores.charts(core, None)
        case ManyClassReport() if core.table.total:
            yield many_class.chart(core)
            yield from intervals.charts(core)
        case Comparison():
            yield from comparison.charts(core)
    yield from groups.charts(report)
