"""Intervals for a mean over the classes: balanced accuracy and macro F1.

The jackknife gives the variance and the bias. Leaving out a case changes at most two classes, so it takes
one pass over the cells that hold cases. Each limit is then a score limit, as Wilson's are, so that a small
class with no error yet is not taken for a certain one.
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fourfold.inference.proportions import Interval, Limits, Withheld
from fourfold.metrics.record import Metric
from fourfold.tables.classes import ClassTable

Floats: TypeAlias = NDArray[np.float64]

_FEWEST_CASES = 3
"""Below this in the median class, macro F1 has more bias than the jackknife can find."""

_BIAS_MARGIN = 1.1
"""The jackknife finds the bias only to first order, so allow for this many times as much."""

_STRAY_CLASSES = 2
"""So many classes of one case are no sign of a long tail."""

_MISSING_PER_LONE_CASE = 1.5
"""More than one, since the rarest classes are likelier to have no case than one."""

_TOO_SPARSE = Withheld("classes have too few cases")
_UNSEEN_CLASSES = Withheld("rare classes may be missing")


class _Jackknife(NamedTuple):
    bias: float
    variance: float


class _Removal(NamedTuple):
    """What each class does on losing a case.

    `change` is in its distance from the mean. `spread` is that change as it counts towards the variance,
    which the jackknife overstates by n / (n − 1) in a class of n.
    """

    change: Floats
    spread: Floats
    is_emptied: NDArray[np.bool_]


def mean_recall(metric: Metric, table: ClassTable, z: float) -> Interval | Withheld:
    """The interval of balanced accuracy."""
    right, support, _ = table.margins.astype(float)
    jackknife = _jackknife(table, right, support, counts_predictions=False)
    sizes = support[support > 0]
    low, high = score_limits(right[support > 0] / sizes, sizes, jackknife.variance, z)
    return _with_unseen_classes(Interval(low, high, "jackknife-score"), table)


def mean_f1(metric: Metric, table: ClassTable, z: float) -> Interval | Withheld:
    """The interval of macro F1, which is biased when classes are small."""
    right, support, said = table.margins.astype(float)
    is_class = table.scopes["classes"]
    if np.median(support[is_class]) < _FEWEST_CASES:
        return _TOO_SPARSE
    mentions = (support + said) * is_class
    jackknife = _jackknife(table, 2 * right, mentions, counts_predictions=True)
    scores = 2 * right[is_class] / mentions[is_class]
    # A class's F1 varies as a proportion of this many cases does.
    sizes = mentions[is_class] / (2 - scores)
    low, high = score_limits(scores, sizes, jackknife.variance, z)
    # Only one limit moves, since a test set with a set number of cases in each class has little of this bias.
    bias = _BIAS_MARGIN * jackknife.bias
    widened = Interval(low - max(bias, 0), high - min(bias, 0), "jackknife-score-bias")
    return _with_unseen_classes(widened, table)


def _with_unseen_classes(interval: Interval, table: ClassTable) -> Interval | Withheld:
    """Allow for a sample that stops part of the way down a long tail.

    Classes with one case point to others with none. Among equally common classes, chance picks the missing
    ones and the mean is unharmed. On a long tail they are the rarest. So the lone cases beyond those that
    even classes would give stand for missing classes, which may score anything. Past 2√k of them for k
    classes, they outweigh sampling error, and the count is too rough to lean on.
    """
    sizes = table.margins[1, table.scopes["actual"]].astype(float)
    classmates = sizes @ (sizes - 1) / sizes.sum()
    excess = np.count_nonzero(sizes == 1) - sizes.sum() * math.exp(-classmates)
    if excess > 2 * math.sqrt(len(sizes)):
        return _UNSEEN_CLASSES
    missing = _MISSING_PER_LONE_CASE * max(float(excess) - _STRAY_CLASSES, 0)
    share = missing / (len(sizes) + missing)
    return Interval(interval.low * (1 - share), interval.high + share * (1 - interval.high), interval.method)


def _jackknife(table: ClassTable, tops: Floats, bottoms: Floats, *, counts_predictions: bool) -> _Jackknife:
    """For the mean of top / bottom over the classes that have a bottom.

    A case counts in the bottom of its actual class, and for F1 in that of its predicted class too.
    A right case counts as much in the top.
    """
    times = 2 if counts_predictions else 1
    right, wrong = _removal(tops, bottoms, times, times), _removal(tops, bottoms, 0, 1)
    is_right = table.actual == table.predicted

    def by_cell(if_right: NDArray[np.generic], if_wrong: NDArray[np.generic]) -> Floats:
        effect: Floats = if_wrong[table.actual].astype(float)
        if counts_predictions:
            effect += if_wrong[table.predicted].astype(float)
        effect[is_right] = if_right[table.actual[is_right]]
        return effect

    classes_left = np.maximum(np.count_nonzero(bottoms) - by_cell(right.is_emptied, wrong.is_emptied), 1)
    changes = by_cell(right.change, wrong.change) / classes_left
    spreads = by_cell(right.spread, wrong.spread) / classes_left
    shares = table.amounts / table.total
    return _Jackknife(
        bias=float((table.total - 1) * (shares @ changes)),
        variance=float(table.amounts @ (spreads - shares @ spreads) ** 2),
    )


def _removal(tops: Floats, bottoms: Floats, from_top: int, from_bottom: int) -> _Removal:
    is_class, left = bottoms > 0, bottoms - from_bottom
    is_emptied = is_class & (left <= 0)
    divisors = np.maximum(bottoms, 1)
    scores = tops / divisors
    # The difference of the two scores is written as one fraction, which keeps its digits at vast counts.
    moves = (from_bottom * tops - from_top * bottoms) / (divisors * np.maximum(left, 1))
    change = np.where(is_emptied, scores[is_class].mean() - scores, moves)
    spread = np.where(is_emptied, change, change * np.sqrt(np.maximum(left, 0) / divisors))
    return _Removal(change, spread, is_emptied)


def score_limits(scores: Floats, sizes: Floats, variance: float, z: float) -> Limits:
    mean = float(scores.mean())
    return mean - _reach(scores, sizes, variance, z), mean + _reach(1 - scores, sizes, variance, z)


def _reach(room: Floats, sizes: Floats, variance: float, z: float) -> float:
    """How far the mean can move one way and stay within z standard errors, taken where it arrives.

    `room` is how far each class can go that way. Classes share the move by room / size. A move of d then
    makes the binomial variance `variance` + slope·d − curve·d², so d is the root of a quadratic.
    """
    if not room.any():
        return 0.0
    shares = room / sizes / np.sum(room / sizes)
    slope = float(np.mean(shares * (2 * room - 1) / sizes))
    curve = float(np.sum(shares**2 / sizes))
    leading, half = 1 + z * z * curve, z * z * slope / 2
    return (half + math.sqrt(half * half + leading * z * z * variance)) / leading
