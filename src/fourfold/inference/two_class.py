"""Intervals for the metrics of a two-class table, or of an array of such tables."""

import math
from functools import reduce
from operator import add, mul

from fourfold.formula.arithmetic import OPERATORS
from fourfold.formula.tree import Expr
from fourfold.inference.proportions import ONE_CLASS, Interval, Limits, Withheld, wilson
from fourfold.inference.score_limits import cornfield, koopman
from fourfold.metrics.record import Metric
from fourfold.numbers.elementwise import Numbers, functions_for
from fourfold.tables.cells import AtPrevalence, Cells


def mean_rate(metric: Metric, cells: Cells, z: float) -> Interval:
    """For a metric that is the mean of sensitivity and specificity, stretched over its own range."""
    least, most = metric.range
    low, high = (least + (most - least) * limit for limit in _mover(cells, 0.5, z))
    return Interval(low, high, "mover")


def f1(metric: Metric, cells: Cells, z: float) -> Interval:
    tp, fp, fn, _ = cells.floats()
    low, high = (2 * limit / (1 + limit) for limit in wilson(tp, tp + fp + fn, z))
    return Interval(low, high, "wilson-transformed")


def over_cells(metric: Metric, cells: Cells, z: float) -> Interval | Withheld:
    if functions_for(cells.tp).all(lacks_a_class(cells)):
        return ONE_CLASS
    return Interval(*_mover_over_cells(metric.formula, cells, z), "mover-cells")


def rate_ratio(metric: Metric, cells: Cells, z: float) -> Interval:
    """For how much more often a positive case gets one answer than a negative case does."""
    tp, fp, fn, tn = cells.floats()
    hits, others = (tp, fp) if metric.better == "higher" else (fn, tn)
    return Interval(*koopman(hits, tp + fn, others, fp + tn, z), "koopman")


def odds_ratio(metric: Metric, cells: Cells, z: float) -> Interval:
    return Interval(*cornfield(*cells.floats(), z), "cornfield")


def accuracy_at_prevalence(metric: Metric, table: AtPrevalence, z: float) -> Interval:
    return Interval(*_mover(table.cells, table.prevalence, z), "mover")


def predictive_value_at_prevalence(metric: Metric, table: AtPrevalence, z: float) -> Interval | None:
    (tp, fp, fn, tn), prevalence = table.cells.floats(), table.prevalence
    if not 0 < prevalence < 1:
        return None
    if "tp" in metric.formula.leaves:
        ratios, odds = koopman(tp, tp + fn, fp, fp + tn, z), prevalence / (1 - prevalence)
    else:
        ratios, odds = koopman(tn, fp + tn, fn, tp + fn, z), (1 - prevalence) / prevalence
    low, high = (1.0 if math.isinf(odds * ratio) else odds * ratio / (odds * ratio + 1) for ratio in ratios)
    return Interval(low, high, "koopman")


def lacks_a_class(cells: Cells) -> Numbers:
    return (cells.positives == 0) | (cells.negatives == 0)


def largest_effective_size(
    metric: Metric, hits: float, trials: float, weights: Cells, squares: Cells
) -> float:
    """The most cases that a weighted proportion may count as, allowing for rows that the sample lacks.

    Where each negative stands for fifty, one false positive would sink precision, though none was seen.
    So hits and misses are each taken to weigh at least what the rows of their actual class do.
    """
    above, below = metric.parts
    share = min(hits / trials, 1.0)
    row = (1 - share) * _class_weight(above, weights, squares)
    row += share * _class_weight(below - above, weights, squares)
    return trials / row if row else math.inf


def _mover(cells: Cells, weight: float, z: float) -> Limits:
    """Limits of weight × sensitivity + (1 − weight) × specificity, from the Wilson limits of each."""
    tp, fp, fn, tn = cells.floats()
    estimate, falls, rises = 0.0, [], []
    for share, hits, trials in ((weight, tp, tp + fn), (1 - weight, tn, tn + fp)):
        if share:
            rate, (low, high) = hits / trials, wilson(hits, trials, z)
            estimate += share * rate
            falls.append(share * (rate - low))
            rises.append(share * (high - rate))
    return _in_quadrature(estimate, falls, rises)


def _mover_over_cells(formula: Expr, cells: Cells, z: float) -> Limits:
    """Move each cell to its Poisson score limits, and add the metric's moves in quadrature."""
    xp, values = functions_for(cells.tp), Cells(*cells.floats()).values
    arithmetic = {**OPERATORS, "sqrt": xp.sqrt}
    estimate, falls, rises = formula.value(values, arithmetic), [], []
    for name, count in values.items():
        high = count + z * z / 2 + z * xp.sqrt(count + z * z / 4)
        first, second = (
            formula.value({**values, name: end}, arithmetic) - estimate
            for end in (count * count / high, high)
        )
        falls.append(xp.minimum(xp.minimum(first, second), 0))
        rises.append(xp.maximum(xp.maximum(first, second), 0))
    return _in_quadrature(estimate, falls, rises)


def _in_quadrature(estimate: Numbers, falls: list[Numbers], rises: list[Numbers]) -> Limits:
    # Not math.hypot or sum, whose last bits differ from an array's.
    below, above = (reduce(add, map(mul, moves, moves)) for moves in (falls, rises))
    root = functions_for(estimate).sqrt
    return estimate - root(below), estimate + root(above)


def _class_weight(cells: frozenset[str], weights: Cells, squares: Cells) -> float:
    """Σw² / Σw over the actual classes that these cells belong to."""
    names = [name for actual in (("tp", "fn"), ("fp", "tn")) if cells.intersection(actual) for name in actual]
    weight, square = (sum(each.values[name] for name in names) for each in (weights, squares))
    return float(square / weight) if weight else 0.0
