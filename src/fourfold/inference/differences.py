"""The interval and the test of a difference between two models, on any metric."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from fourfold.inference import significance
from fourfold.inference.leaving_out import Array
from fourfold.inference.methods import function_of, paired
from fourfold.inference.proportions import Interval, Withheld, joint_reach
from fourfold.inference.standings import Standing
from fourfold.metrics.record import Metric
from fourfold.tables.pairs import Pairs

_FEWEST = 10
"""A metric with no interval of its own takes normal limits, which need so many cases of each class."""
_OF_RANKINGS = {"auc": ("delong-paired", 3 / 8), "average_precision": ("jackknife-paired", 1)}
"""Each method's name, and how many cases it adds that one model puts first and the other last.

They are about the fewest that cover in simulation.
"""
_NO_VARIANCE = 1e-20
"""Relative to the square of the difference, it is what rounding leaves of no variance at all."""


@dataclass(frozen=True, eq=False)
class Rivals:
    """Two models' standings on the same entries. The variance is that of a `share` of their cases."""

    a: Standing
    b: Standing
    share: float = 1

    def __iter__(self) -> Iterator[Standing]:
        return iter((self.a, self.b))

    @property
    def difference(self) -> float:
        return self.a.value - self.b.value

    @property
    def effects(self) -> Array:
        """The effect on the difference of one case of each entry."""
        return self.a.effects - self.b.effects

    @property
    def variance(self) -> float:
        return float(self.a.amounts @ self.effects**2) / self.share

    @property
    def obstacle(self) -> Withheld | None:
        """Why leaving out cases tells nothing of the difference's variance."""
        if all(math.isfinite(each.value + each.variance) for each in self):
            return None
        return Withheld("it rests on a single case")


def paired_errors(metric: Metric, pairs: Pairs, z: float) -> Interval:
    """A errs more by as much as B is right more."""
    return paired(metric, pairs._replace(only_a=pairs.only_b, only_b=pairs.only_a), z)


def of_rankings(metric: Metric, rivals: Rivals, z: float) -> Interval | Withheld:
    """Normal limits, with room for a case of the rarer class that a small sample may lack."""
    if obstacle := rivals.obstacle:
        return obstacle
    method, unseen = _OF_RANKINGS[rivals.a.metric.name]
    reach = z * math.sqrt(rivals.variance + unseen / rivals.a.rarest**2)
    return Interval(rivals.difference - reach, rivals.difference + reach, method)


def square_and_add(metric: Metric, rivals: Rivals, z: float) -> Interval | Withheld:
    """Each model's own limits, joined through the correlation of their effects (Zou and Donner 2008)."""
    if obstacle := rivals.obstacle:
        return obstacle
    a, b = (_limits(each, z) for each in rivals)
    if isinstance(a, Withheld):
        return a
    if isinstance(b, Withheld):
        return b
    correlation = _correlation(*rivals)
    below = joint_reach(rivals.a.value - a.low, b.high - rivals.b.value, -correlation)
    above = joint_reach(a.high - rivals.a.value, rivals.b.value - b.low, -correlation)
    return Interval(rivals.difference - below, rivals.difference + above, "mover-paired")


def z_test(rivals: Rivals) -> dict[str, float]:
    """Two-sided, on the jackknife's variance, which for AUC is DeLong's."""
    if rivals.obstacle:
        return {}
    difference, variance = rivals.difference, rivals.variance
    if not difference:
        p = 1.0
    elif variance > _NO_VARIANCE * difference**2:
        p = math.erfc(abs(difference) / math.sqrt(2 * variance))
    else:  # Every case favours one model by the same amount, which only a sign test can judge.
        p = significance.mcnemar(int(rivals.a.rarest), 0)
    return {"difference_p": p}


def _limits(standing: Standing, z: float) -> Interval | Withheld:
    metric = standing.metric
    if metric.interval:
        found = function_of(metric.interval)(metric, standing.table, z)
        assert found, "a metric that is defined has an interval, or a reason for none"
        return found
    if standing.rarest < _FEWEST:
        return Withheld(f"a class has under {_FEWEST} cases")
    if not standing.variance:
        return Withheld("one model's figure does not vary")
    reach = z * math.sqrt(standing.variance + standing.largest_effect**2)
    return Interval(standing.value - reach, standing.value + reach, "jackknife")


def _correlation(a: Standing, b: Standing) -> float:
    """With a correction like Newcombe's, so that models that happen always to agree are not taken as one."""
    if not (a.variance and b.variance):
        return 0.0
    covariance = float(a.amounts @ (a.effects * b.effects))
    if covariance > 0:
        covariance = max(covariance - a.largest_effect * b.largest_effect / 2, 0)
    return covariance / math.sqrt(a.variance * b.variance)
