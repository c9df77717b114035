"""The function behind each `Method`. It takes the metric, the table of independent cases, and z.

Its module loads only when it is needed, since many use NumPy and typed counts do without it.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from importlib import import_module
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


@cache
def function_of(method: Method) -> Callable[[Metric, Any, float], Interval | Withheld | None]:
    module, _, name = method.function.rpartition(".")
    function: Callable[..., Any] = getattr(import_module(f"fourfold.inference.{module}"), name)
    return function


def proportion(metric: Metric, table: Any, z: float) -> Interval:
    return Interval(*wilson(*_sides(metric, table), z), "wilson")


def exact_proportion(metric: Metric, table: Any, z: float, shrink: float = 1) -> Interval:
    """Clopper–Pearson's, as if there were `shrink` times fewer cases."""
    hits, trials = (Fraction(side) / Fraction(shrink) for side in _sides(metric, table))
    whole = max(round(trials), 1)
    low, _ = clopper_pearson(math.floor(hits / trials * whole), whole, z)
    _, high = clopper_pearson(math.ceil(hits / trials * whole), whole, z)
    return Interval(low, high, "clopper-pearson")


def weighted_proportion(metric: Metric, weights: Any, squares: Any, z: float) -> Interval:
    hits, trials = _sides(metric, weights)
    most = math.inf
    if isinstance(weights, Cells):
        most = two_class.largest_effective_size(metric, hits, trials, weights, squares)
    return Interval(*weighted_wilson(hits, trials, *_sides(metric, squares), z, most), "wilson-weighted")


def paired(metric: Metric, pairs: Pairs, z: float) -> Interval:
    both, only_a, only_b, neither = map(int, pairs)
    return Interval(*newcombe_paired(both, only_a, only_b, neither, z), "newcombe-paired")


def _sides(metric: Metric, table: Any) -> tuple[float, float]:
    quotient = as_quotient(metric.formula)
    assert quotient, "a proportion is a quotient"
    values = table.values
    return quotient[0].value(values, EXACT), quotient[1].value(values, EXACT)
