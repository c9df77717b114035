"""The summary of sensitivity, specificity and prevalence."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from fourfold.metrics.record import Metric
from fourfold.summaries.estimate import Estimate
from fourfold.summaries.two_class import TwoClass

IMAGINED_CASES = 1000


@dataclass(frozen=True, eq=False)
class Rates(TwoClass):
    """The cells are what so many cases would give on average."""

    rates: Mapping[str, Fraction] = field(kw_only=True)

    def estimate(self, metric: Metric) -> Estimate:
        """From the rates where a formula allows, so that it holds even at a prevalence of 0 or 1."""
        for formula in (metric.formula, *metric.also, metric.symbol):
            if formula.follows_from(self.rates):
                return Estimate(metric, formula, {**self.values, **self.rates}, self.design, self.options)
        return super().estimate(metric)
