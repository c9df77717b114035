"""The function behind each `Method`. It takes the metric, the table of independent cases, and z.

Those that need NumPy load when they are called, since typed counts do without it.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any

from fourfold.formula.arithmetic import EXACT
from fourfold.formula.tree import as_quotient
from fourfold.inference import two_class
from fourfold.inference.proportions import (
    Interval,
    Withheld,
    clopper_pearson,
    newcombe_paired,
    weighted_wilson,
    wilson,
)
from fourfold.metrics.record import Method, Metric
from fourfold.tables.cells import Cells
from fourfold.tables.pairs import Pairs


def proportion(metric: Metric, table: Any, z: float) -> Interval:
    return Interval(*wilson(*_sides(metric, table), z), "wilson")


def exact_proportion(metric: Metric, table: Any, z: float) -> Interval:
    hits, trials = _sides(metric, table)
    return Interval(*clopper_pearson(int(hits), int(trials), z), "clopper-pearson")


def weighted_proportion(metric: Metric, weights: Any, squares: Any, z: float) -> Interval:
    hits, trials = _sides(metric, weights)
    most = math.inf
    if isinstance(weights, Cells):
        most = two_class.largest_effective_size(metric, hits, trials, weights, squares)
    return Interval(*weighted_wilson(hits, trials, *_sides(metric, squares), z, most), "wilson-weighted")


def _paired(metric: Metric, pairs: Pairs, z: float) -> Interval:
    both, only_a, only_b, neither = map(int, pairs)
    return Interval(*newcombe_paired(both, only_a, only_b, neither, z), "newcombe-paired")


def _mean_recall(metric: Metric, table: Any, z: float) -> Interval | Withheld:
    from fourfold.inference.class_means import mean_recall

    return mean_recall(table, z)


def _mean_f1(metric: Metric, table: Any, z: float) -> Interval | Withheld:
    from fourfold.inference.class_means import mean_f1

    return mean_f1(table, z)


def _delta(metric: Metric, table: Any, z: float) -> Interval | Withheld | None:
    from fourfold.inference.pseudo_counts import delta_with_pseudo_counts

    return delta_with_pseudo_counts(metric, table, z)


def _auc(metric: Metric, ranking: Any, z: float) -> Interval | Withheld:
    from fourfold.inference.auc import auc_interval

    auc = float(metric.formula.value(ranking.values, EXACT))
    return auc_interval(auc, ranking.positives, ranking.negatives, z)


def _sides(metric: Metric, table: Any) -> tuple[float, float]:
    quotient = as_quotient(metric.formula)
    assert quotient, "a proportion is a quotient"
    values = table.values
    return quotient[0].value(values, EXACT), quotient[1].value(values, EXACT)


METHODS: Mapping[Method, Callable[[Metric, Any, float], Interval | Withheld | None]] = {
    Method.PROPORTION: proportion,
    Method.MEAN_RATE: two_class.mean_rate,
    Method.F1: two_class.f1,
    Method.CELLS: two_class.over_cells,
    Method.RATE_RATIO: two_class.rate_ratio,
    Method.ODDS_RATIO: two_class.odds_ratio,
    Method.MIXED_RATES: two_class.accuracy_at_prevalence,
    Method.BAYES: two_class.predictive_value_at_prevalence,
    Method.MEAN_RECALL: _mean_recall,
    Method.MEAN_F1: _mean_f1,
    Method.DELTA: _delta,
    Method.PAIRED: _paired,
    Method.DELONG: _auc,
}
