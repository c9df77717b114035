"""The report on sensitivity, specificity and prevalence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from fourfold.metrics.record import Metric
from fourfold.reports.estimate import Estimate
from fourfold.reports.two_class import TwoClassReport

IMAGINED_CASES = 1000


@dataclass(frozen=True, eq=False, repr=False)
class RatesReport(TwoClassReport):
    """The cells are what so many cases would give on average."""

    sampled: bool = False
    rates: Mapping[str, Fraction] = field(default_factory=dict)

    def estimate(self, metric: Metric) -> Estimate:
        """From the rates where a formula allows, so that it holds even at a prevalence of 0 or 1."""
        for formula in (metric.formula, *metric.also, metric.symbol):
            if formula.follows_from(self.rates):
                return Estimate(metric, formula, {**self.values, **self.rates}, digits=self.options.digits)
        return super().estimate(metric)
