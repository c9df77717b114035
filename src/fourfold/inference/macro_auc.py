"""The interval of the mean of each class's AUC against the rest."""

from typing import Any

from fourfold.inference.auc import outer_limits
from fourfold.inference.proportions import Interval, Withheld, wilson
from fourfold.metrics.record import Metric

_PRIOR_CASES = 0.5
"""How many cases out of order the largest possible variance counts for, against those that were seen."""


def macro_auc(metric: Metric, rankings: Any, z: float) -> Interval | Withheld:
    """As for one AUC, with DeLong's components summed over the classes, since they share their cases."""
    sizes = rankings.sizes[rankings.classes]
    classes, auc = len(sizes), sum(rankings.aucs) / len(sizes)
    # At most, it varies as a mean of one proportion from each class does. Two classes have the same AUC.
    least_size = float(sizes.min() if classes == 2 else classes**2 / (1 / sizes).sum())
    own_size = rankings.sizes[rankings.own]
    squares = rankings.influences() ** 2 * own_size / (own_size - 1).clip(1)
    variance = float(squares.sum() if rankings.amounts is None else squares @ rankings.amounts)
    if not (variance and 0 < auc < 1):
        return Interval(*wilson(auc * least_size, least_size, z), "delong-wilson")
    # A class of one case shows no variance of its own.
    variance += int((sizes == 1).sum()) * auc * (1 - auc) / 2 / classes**2
    return outer_limits(auc, variance, least_size, _PRIOR_CASES, z)
