"""Intervals for the worst recall and for macro IoU."""

import math
from statistics import NormalDist

import numpy as np

from fourfold.inference.class_means import Floats, mean_f1, score_limits
from fourfold.inference.proportions import Interval, Limits, Withheld, wilson, z_score
from fourfold.metrics.record import Metric
from fourfold.tables.classes import ClassTable

_USUAL_LEVEL = 0.95
_TOLERANCE = 1e-12


def worst_recall(metric: Metric, table: ClassTable, z: float) -> Interval:
    """The lowest of the classes' limits on each side.

    The low limit holds if that of the truly worst class does. The high one needs every class's to hold,
    so those allow for the number of classes.
    """
    right, support, _ = table.margins[:, table.scopes["actual"]].tolist()
    distinct = set(zip(right, support, strict=True))
    strict = _for_all(z, len(support))
    low = min(wilson(hits, trials, z)[0] for hits, trials in distinct)
    if 1 in support:  # A class with one case points to others with none, which may score anything.
        low = 0.0
    high = 1.0
    for by_score, hits, trials in sorted((wilson(*each, strict)[1], *each) for each in distinct):
        if by_score >= high:
            break
        # Far out in the tail, Wilson's limit is too short for a small class.
        high = min(high, max(by_score, _likelihood_limit(hits, trials, strict)))
    return Interval(low, high, "lowest-limits")


def mean_iou(metric: Metric, table: ClassTable, z: float) -> Interval | Withheld:
    """The outer of two pairs of limits. Macro F1's allow for many small classes, and its own for a few."""
    of_f1 = mean_f1(metric, table, z)
    if isinstance(of_f1, Withheld):
        return of_f1
    lows, highs = zip(_through_f1(table, of_f1), _by_score(table, z), strict=True)
    return Interval(min(lows), max(highs), "score-and-transformed")


def _by_score(table: ClassTable, z: float) -> Limits:
    """Score limits with the delta method's variance. A wrong case counts against two classes."""
    right, support, said = table.margins.astype(float)
    is_class = table.scopes["classes"]
    unions = np.maximum(support + said - right, 1)
    scores = right / unions
    gains, losses = (1 - scores) / unions, scores / unions
    actual, predicted = table.actual, table.predicted
    effects = np.where(actual == predicted, gains[actual], losses[actual] + losses[predicted])
    variance = float(table.amounts @ (effects / is_class.sum()) ** 2)
    return score_limits(scores[is_class], unions[is_class] / (1 + scores[is_class]), variance, z)


def _through_f1(table: ClassTable, of_f1: Interval) -> Limits:
    """A class's IoU is F1 / (2 − F1). Each F1 moves by its room until their mean is at a limit."""
    right, support, said = table.margins[:, table.scopes["classes"]].astype(float)
    scores = 2 * right / (support + said)
    lowered, raised = _scaled(scores, of_f1.low), 1 - _scaled(1 - scores, 1 - of_f1.high)
    low, high = (float(np.mean(each / (2 - each))) for each in (lowered, raised))
    return low - _lift(scores, support + said), high


def _lift(scores: Floats, mentions: Floats) -> float:
    """How far noise in the classes' F1 lifts their mean IoU, since the curve between the two bends upward."""
    variances = scores * (1 - scores) / np.maximum(mentions / (2 - scores) - 1, 1)
    return float(np.mean(2 * variances / (2 - scores) ** 3))


def _scaled(room: Floats, mean: float) -> Floats:
    return room * (max(mean, 0) / float(room.mean())) if room.any() else room


def _for_all(z: float, classes: int) -> float:
    """Bonferroni's z, or a little more.

    A z that clusters have widened stands for no level, so it grows by the ratio that holds at the usual one.
    """
    tail = (1 - _USUAL_LEVEL) / 2
    ratio = -NormalDist().inv_cdf(tail / classes) / z_score(_USUAL_LEVEL)
    return max(z * ratio, math.sqrt(z * z + 2 * math.log(classes)))


def _likelihood_limit(hits: int, trials: int, z: float) -> float:
    """The highest chance that the likelihood ratio test allows."""
    share, misses = hits / trials, trials - hits
    inside, outside = share, 1.0
    while outside - inside > _TOLERANCE:
        middle = (inside + outside) / 2
        of_hits = hits * math.log(share / middle) if hits else 0
        if 2 * (of_hits + misses * math.log((1 - share) / (1 - middle))) < z * z:
            inside = middle
        else:
            outside = middle
    return outside
