"""Reports on scores: over all thresholds, or at one."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fourfold.data.ranking import Ranking
from fourfold.findings.finding import FEW, Finding, ranked
from fourfold.inference.auc import delong
from fourfold.inference.proportions import Interval
from fourfold.metrics.decisions import AUC, SCORES
from fourfold.metrics.record import Catalogue, Metric
from fourfold.reports.estimate import Estimate, json_number
from fourfold.reports.rows import RowsReport
from fourfold.reports.two_class import TwoClassReport
from fourfold.words import counted, shortened


@dataclass(frozen=True, eq=False, repr=False)
class RankingReport(RowsReport):
    """`sizes` are the positive and negative cases.

    `rank` sorts the scores, when a figure first needs that.
    """

    rank: Callable[[], Ranking]
    sizes: tuple[int, int]
    names: tuple[str, str]
    is_weighted: bool = False

    @cached_property
    def ranking(self) -> Ranking:
        return self.rank()

    @property
    def total(self) -> int:
        return sum(self.sizes)

    @property
    def catalogue(self) -> Catalogue:
        return SCORES

    def estimate(self, metric: Metric) -> Estimate:
        positives, negatives = self.ranking.sizes
        values = {"positives": positives, "negatives": negatives}
        if metric is AUC:
            values["ordered"], values["tied"] = self.ranking.pairs
        else:
            values["precision_sum"] = self.ranking.precision_sum()
        lacking = "positive" if not positives else "negative" if metric is AUC and not negatives else None
        reason = lacking and f"no case is actually {lacking}"
        return Estimate(metric, metric.formula, values, self._interval, self.options.digits, reason)

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return ranked([*self.missing_labels(), *(self._own_findings() if self.total else ())])

    def _interval(self, metric: Metric) -> Interval | None:
        if metric.interval is None or self.is_weighted:
            return None
        return delong(self.auc.value, self.ranking.positives, self.ranking.negatives, self.options.confidence)

    def _own_findings(self) -> Iterator[Finding]:
        auc, smaller = self.auc, min(self.sizes)
        if not smaller:
            only = shortened(self.names[not self.sizes[0]])
            yield Finding(
                "one_class",
                f"Every case is actually {only}, so the scores cannot be judged. "
                "Test on cases of each class.",
            )
        elif auc.high is not None and auc.high < 0.5:
            yield Finding(
                "worse_than_chance",
                f"Positive cases tend to score lower: AUC is {auc.shown()}, where guessing scores 0.5. "
                "Check whether "
                f"the scores are those of the other class, not of {shortened(self.names[0])}.",
            )
        if auc.low is not None and auc.low <= 0.5:
            yield Finding(
                "skill_not_shown",
                f"Skill is not shown: the interval of AUC ({auc.shown_interval()}) reaches 0.5, "
                "which is guessing.",
            )
        if 0 < smaller < FEW:
            cases = counted(smaller, f"actual {shortened(self.names[self.sizes.index(smaller)])} case")
            yield Finding(
                "few_cases", f"The data hold only {cases}, so the figures are rough. Read the intervals."
            )


@dataclass(frozen=True, eq=False, repr=False)
class ThresholdReport(TwoClassReport):
    """The table when a score of `threshold` or more is positive. `tuned_for` is the metric that chose it."""

    threshold: float = field(kw_only=True)
    scores: RankingReport | None = field(default=None, kw_only=True)
    tuned_for: str | None = field(default=None, kw_only=True)

    @property
    def catalogue(self) -> Catalogue:
        return {**super().catalogue, **SCORES} if self.scores else super().catalogue

    def estimate(self, metric: Metric) -> Estimate:
        return (
            self.scores.metrics[metric.name]
            if self.scores and metric.name in SCORES
            else super().estimate(metric)
        )

    def own_findings(self) -> Iterator[Finding]:
        yield from super().own_findings()
        if self.tuned_for:
            yield Finding(
                "threshold_tuned",
                f"The threshold was chosen on these same {counted(int(self.cases.total), 'row')}, "
                "which flatters the figures. "
                f"Expect {self.catalogue[self.tuned_for].label} to be somewhat worse on new cases, "
                "and confirm it on some.",
            )

    def details(self) -> dict[str, Any]:
        return {"threshold": json_number(self.threshold), **super().details()}
