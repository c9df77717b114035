"""Intervals for the metrics of a two-class table."""

import math
from decimal import Context, Decimal, localcontext

from fourfold.formula.arithmetic import FLOATS
from fourfold.formula.tree import Expr
from fourfold.inference.proportions import (
    Interval,
    Limits,
    wilson,
)
from fourfold.inference.roots import crossing, expit
from fourfold.metrics.record import Metric
from fourfold.tables.cells import AtPrevalence, Cells

_WIDE = Context(prec=57)


def mean_rate(metric: Metric, cells: Cells, z: float) -> Interval:
    """For a metric that is the mean of sensitivity and specificity, stretched over its own range."""
    least, most = metric.range
    low, high = (least + (most - least) * limit for limit in mover(cells, 0.5, z))
    return Interval(low, high, "mover")


def f1(metric: Metric, cells: Cells, z: float) -> Interval:
    tp, fp, fn, _ = cells.whole()
    low, high = (2 * limit / (1 + limit) for limit in wilson(tp, tp + fp + fn, z))
    return Interval(low, high, "wilson-transformed")


def over_cells(metric: Metric, cells: Cells, z: float) -> Interval:
    return Interval(*_mover_over_cells(metric.formula, cells, z), "mover-cells")


def rate_ratio(metric: Metric, cells: Cells, z: float) -> Interval:
    """For how much more often a positive case gets one answer than a negative case does."""
    tp, fp, fn, tn = cells.whole()
    hits, others = (tp, fp) if metric.better == "higher" else (fn, tn)
    return Interval(*koopman(hits, tp + fn, others, fp + tn, z), "koopman")


def odds_ratio(metric: Metric, cells: Cells, z: float) -> Interval:
    tp, fp, fn, tn = cells.whole()
    return Interval(1 / _cornfield_high(fp, tp, tn, fn, z), _cornfield_high(tp, fp, fn, tn, z), "cornfield")


def accuracy_at_prevalence(metric: Metric, table: AtPrevalence, z: float) -> Interval:
    return Interval(*mover(table.cells, table.prevalence, z), "mover")


def predictive_value_at_prevalence(metric: Metric, table: AtPrevalence, z: float) -> Interval | None:
    (tp, fp, fn, tn), prevalence = table.cells.whole(), table.prevalence
    if not 0 < prevalence < 1:
        return None
    if "tp" in metric.formula.leaves:
        ratios, odds = koopman(tp, tp + fn, fp, fp + tn, z), prevalence / (1 - prevalence)
    else:
        ratios, odds = koopman(tn, fp + tn, fn, tp + fn, z), (1 - prevalence) / prevalence
    low, high = (1.0 if math.isinf(odds * ratio) else odds * ratio / (odds * ratio + 1) for ratio in ratios)
    return Interval(low, high, "koopman")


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


def mover(cells: Cells, weight: float, z: float) -> Limits:
    """Limits of weight × sensitivity + (1 − weight) × specificity, from the Wilson limits of each."""
    tp, fp, fn, tn = cells.whole()
    estimate = below = above = 0.0
    for share, hits, trials in ((weight, tp, tp + fn), (1 - weight, tn, tn + fp)):
        if share:
            low, high = wilson(hits, trials, z)
            estimate += share * hits / trials
            below = math.hypot(below, share * (hits / trials - low))
            above = math.hypot(above, share * (high - hits / trials))
    return estimate - below, estimate + above


def koopman(a: int, m: int, b: int, n: int, z: float) -> Limits:
    """Koopman's score limits for the ratio of the rates a/m and b/n."""

    def score(log_ratio: float) -> float:
        # A rate may be within 10^-15 of 1, where floats would leave no digits of 1 − p or 1 − q.
        with localcontext(_WIDE):
            ratio = 1 + Decimal(math.expm1(log_ratio)) if log_ratio > -1 else Decimal(math.exp(log_ratio))
            left, right = ratio * (m + b), a + n
            q = 2 * (a + b) / (left + right + ((left - right) ** 2 + 4 * ratio * (m - a) * (n - b)).sqrt())
            p = ratio * q
            variance = float(p * (1 - p) / m + ratio * ratio * q * (1 - q) / n)
            return float(ratio * b / n - Decimal(a) / m) / math.sqrt(variance) if variance > 0 else 0.0

    centre = math.log((a + 0.5) * (n + 0.5) / ((m + 0.5) * (b + 0.5)))
    spread = math.sqrt((m - a + 0.5) / (a + 0.5) / m + (n - b + 0.5) / (b + 0.5) / n)
    low = math.exp(crossing(lambda x: score(x) + z, centre - z * spread, spread / 4)) if a else 0.0
    high = math.exp(crossing(lambda x: score(x) - z, centre + z * spread, spread / 4)) if b else math.inf
    return low, high


def _cornfield_high(tp: int, fp: int, fn: int, tn: int, z: float) -> float:
    """The odds ratio of the table shifted as far towards agreement as the score test allows."""
    room = min(fp, fn)
    if not room:
        return math.inf

    def shifted(logit: float) -> tuple[float, float, float, float, float]:
        shift, left = room * expit(logit), room * expit(-logit)
        return shift, tp + shift, fp - room + left, fn - room + left, tn + shift

    def score(logit: float) -> float:
        shift, a, b, c, d = shifted(logit)
        return math.log(shift * shift * (1 / a + 1 / b + 1 / c + 1 / d) / (z * z))

    _, a, b, c, d = shifted(crossing(score, -math.log(room) / 2, 1))
    return a * d / (b * c)


def _mover_over_cells(formula: Expr, cells: Cells, z: float) -> Limits:
    """Move each cell to its Poisson score limits, and add the metric's moves in quadrature."""
    values = {name: float(count) for name, count in cells._asdict().items()}
    estimate = formula.value(values, FLOATS)
    below = above = 0.0
    for name, count in values.items():
        high = count + z * z / 2 + z * math.sqrt(count + z * z / 4)
        moves = [
            formula.value({**values, name: end}, FLOATS) - estimate for end in (count * count / high, high)
        ]
        below = math.hypot(below, min(0, *moves))
        above = math.hypot(above, max(0, *moves))
    return estimate - below, estimate + above


def _class_weight(cells: frozenset[str], weights: Cells, squares: Cells) -> float:
    """Σw² / Σw over the actual classes that these cells belong to."""
    names = [name for actual in (("tp", "fn"), ("fp", "tn")) if cells.intersection(actual) for name in actual]
    weight, square = (sum(each.values[name] for name in names) for each in (weights, squares))
    return float(square / weight) if weight else 0.0
