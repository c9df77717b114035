"""The interval of the area under the ROC curve."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourfold.formula.arithmetic import EXACT
from fourfold.inference.proportions import Interval, wilson
from fourfold.inference.roots import expit
from fourfold.metrics.record import Metric

_PRIOR_CASES = 0.25
"""How many cases out of order the largest possible variance counts for, against those that were seen."""


def auc_interval(metric: Metric, ranking: Any, z: float) -> Interval:
    """The outer limits of DeLong's interval on the logit scale and of Wilson's on an effective size.

    The ranking's `positives` and `negatives` are the cases at each distinct score, lowest first.

    DeLong's variance comes from the cases that are out of order, and is too small when a sample happens to
    hold few. At most, AUC varies as a proportion of the smaller class does. Wilson's limits take a variance
    between the two, and nearer to DeLong's the more cases are out of order.
    """
    auc = float(metric.formula.value(ranking.values, EXACT))
    positives, negatives = ranking.positives, ranking.negatives
    smaller = float(min(positives.sum(), negatives.sum()))
    variance = delong_variance(auc, positives, negatives) if smaller > 1 and 0 < auc < 1 else 0.0
    if not variance:
        return Interval(*wilson(auc * smaller, smaller, z), "wilson-smaller-class")
    return outer_limits(auc, variance, smaller, _PRIOR_CASES, z)


def outer_limits(auc: float, variance: float, least_size: float, prior_cases: float, z: float) -> Interval:
    """From DeLong's `variance`, and the largest possible: that of a proportion of `least_size` cases."""
    out_of_order, largest = least_size * min(auc, 1 - auc), auc * (1 - auc) / least_size
    blended = (out_of_order * variance + prior_cases * largest) / (out_of_order + prior_cases)
    size = auc * (1 - auc) / blended
    low, high = wilson(auc * size, size, z)
    centre, reach = math.log(auc / (1 - auc)), z * math.sqrt(variance) / (auc * (1 - auc))
    return Interval(min(low, expit(centre - reach)), max(high, expit(centre + reach)), "delong-wilson")


def delong_variance(auc: float, positives: NDArray[Any], negatives: NDArray[Any]) -> float:
    """Each class needs two cases or more."""
    return _placement_variance(auc, positives, negatives) + _placement_variance(1 - auc, negatives, positives)


def _placement_variance(mean: float, own: NDArray[Any], other: NDArray[Any]) -> float:
    """The variance of the `mean` placement of one class: the share of the other class that a case beats."""
    places = np.flatnonzero(own)
    cases, not_above = own[places].astype(float), np.cumsum(other, dtype=float)
    placements = (not_above[places] - other[places] / 2) / not_above[-1]
    size = cases.sum()
    return float(cases @ (placements - mean) ** 2 / (size - 1) / size)
